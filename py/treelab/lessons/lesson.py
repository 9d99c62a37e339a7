"""A lesson, its steps and their questions, as `reading` gives them."""

import re
from typing import Literal, TypeAlias

from treelab.frozen import frozen
from treelab.lessons.text import facts_in

Kind: TypeAlias = Literal["number", "word", "text"]


@frozen
class Question:
    """Something to choose, a number or a word to find, or some free text to write."""

    id: str
    ask: str
    choices: list[str]
    # With choices, one of them once any facts are filled in. Without, a fact's name or a number.
    answer: str | float | None
    explanation: str
    tolerance: float | None
    points: float
    sets: dict[str, str]  # keys that take effect with the student's answer
    reveal: list[str]  # panels that arrive with it
    kind: Kind | None  # what is typed, where no answer says so
    depends: list[str] | None  # the settings that the answer rests on, where they are given
    line: int

    @property
    def answer_facts(self) -> list[str]:
        """The facts that decide the right answer."""
        if not isinstance(self.answer, str) or self.answer in self.choices:
            return []
        return facts_in(self.answer) if self.choices else [self.answer]


@frozen
class Step:
    """One screen of a lesson."""

    keys: dict[str, str]  # of its link: every setting that its words rely on
    text: str
    show: list[str]  # panels, the one to touch first; all of them if there are none
    controls: list[str] | None  # keys of those in sight, and perhaps "actions"
    questions: list[Question]
    line: int

    @property
    def action(self) -> str:
        """The bold words or the heading that it opens with, which say what to do."""
        found = re.match(r"\s*(?:\*\*([^*{}]+)\*\*|#+ ([^*{}\n]+)$)", self.text, re.MULTILINE)
        return " ".join(re.sub(r"\[\[|\]\]", "", found[1] or found[2]).split()) if found else ""

    def keys_for(self, seed: int | None, question: Question | None = None) -> dict[str, str]:
        """Return its keys with a student's seed, and what its questions set as far as one."""
        asked = self.questions[: self.questions.index(question) + 1] if question else []
        keys = self.keys | ({} if seed is None else {"seed": str(seed)})
        return keys | {key: value for each in asked for key, value in each.sets.items()}


@frozen
class Lesson:
    """A title and some steps."""

    title: str
    score: str | None  # short sentences that stay in sight; by default those of each step's lab
    steps: list[Step]
    glossary: dict[str, str]  # terms of its own, with their meanings
    is_personal: bool  # each student's ID picks their seed
    is_marked: bool  # the page gives no feedback
    is_published: bool  # its answers have been taken out

    @property
    def questions(self) -> list[Question]:
        """Those of all its steps."""
        return [question for step in self.steps for question in step.questions]

    @property
    def holds_answers(self) -> bool:
        """Whether reading its file would give anything away."""
        return any(each.answer is not None or each.explanation for each in self.questions)

    def texts(self, step: Step) -> dict[str, str]:
        """Return, by name, all that is filled in with facts at a step."""
        texts = {"step": step.text, "score": self.score or ""}
        for question in step.questions:
            texts[f"{question.id} ask"] = question.ask
            if question.choices and isinstance(answer := question.answer, str):
                is_plain = answer in question.choices
                texts[f"{question.id} answer"] = (
                    re.sub(r"[{}]", r"\\\g<0>", answer) if is_plain else answer
                )
            texts[f"{question.id} explanation"] = question.explanation
        return texts
