"""What can be seen to be wrong with a lesson, without running it."""

from collections.abc import Collection, Iterable, Iterator

from treelab.data.table import suggest
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.lab import Lab
from treelab.labs.kit.links import values_at, values_of
from treelab.lessons.lesson import Lesson, Question, Step
from treelab.lessons.reading import glossary, keys_of
from treelab.lessons.text import facts_in, links_in, terms_in
from treelab.teaching.steps import fact_types, panels_in, settings_in

MAX_FAULTS_TOLD = 5


@frozen
class Fault:
    """Something for the lesson's author to mend."""

    where: str
    line: int
    what: str
    is_fatal: bool = True  # whether the lesson cannot be opened with it

    def __str__(self) -> str:
        return f"{self.where}: {self.what} (line {self.line})"


def at_question(question: Question, what: str, is_fatal: bool = True) -> Fault:
    """Return a fault of a question."""
    return Fault(f"Question “{question.id}”", question.line, what, is_fatal)


def faults_of(lesson: Lesson) -> list[Fault]:
    """Return every unknown key, fact, panel, control and term, and every broken link."""
    if not lesson.steps:
        return [Fault("The lesson", 1, "It has no [[step]].")]
    terms = [form for term, entry in glossary().items() for form in (term, *entry.get("forms", ()))]
    known_terms = {term.lower() for term in (*terms, *lesson.glossary)}
    steps = enumerate(lesson.steps, 1)
    return [fault for each in steps for fault in _of_step(lesson, *each, known_terms)]


def slips_of(lesson: Lesson) -> list[Fault]:
    """Return the faults that a lesson can be opened with, or raise an error if it has others."""
    faults = faults_of(lesson)
    if fatal := [str(fault) for fault in faults if fault.is_fatal]:
        more = [f"There are {n:,} more."] if (n := len(fatal) - MAX_FAULTS_TOLD) > 0 else []
        raise InputError("\n".join(fatal[:MAX_FAULTS_TOLD] + more))
    return faults


def _of_step(lesson: Lesson, number: int, step: Step, terms: set[str]) -> Iterator[Fault]:
    def fault(what: str, is_fatal: bool = True) -> Fault:
        return Fault(f"Step {number}", step.line, what, is_fatal)

    if "lesson" in step.keys:
        yield fault("Its link leads to a lesson. In Share, use “Copy as a lesson step”.")
        return
    try:
        lab = Lab(step.keys["lab"]) if "lab" in step.keys else values_at({})[0]
    except InputError as problem:
        yield fault(str(problem))
        return
    yield from map(fault, _bad_keys(lab, step.keys))
    if step.keys.get("data") == "own" and (file := step.keys.get("file")):
        yield fault(f"Students lack the table of “data=own”. Write “data={file}” instead.", False)
    texts = [step.text, lesson.score or ""]
    yield from map(fault, _unknown_facts(lab, texts))
    controls = [*settings_in(lab), "actions"]
    slips = [
        *_unknown(step.show, panels_in(lab), f"panel of the lab {lab.name}"),
        *_unknown(step.controls or (), controls, f"control of the lab {lab.name}"),
        *_unknown_terms(texts, terms),
        *_broken_links(texts),
    ]
    yield from (fault(slip, is_fatal=False) for slip in slips)
    for question in step.questions:
        yield from _of_question(lab, step, question, terms)


def _of_question(lab: Lab, step: Step, question: Question, terms: set[str]) -> Iterator[Fault]:
    texts = [question.ask, question.explanation]
    what = "choice, and no fact" if question.choices else "fact"
    fatal = [
        *_bad_keys(lab, question.sets),
        *_unknown_facts(lab, texts),
        *_unknown(
            [fact for fact in question.answer_facts if fact not in fact_types(lab)],
            question.choices + list(fact_types(lab)),
            f"{what} of the lab {lab.name}",
        ),
    ]
    if question.sets.get("lab", lab.name) != lab.name:
        fatal.append("Its “sets” names another lab. Give that lab a step of its own.")
    if question.answer_facts and step.keys.get("data") == "own":
        fatal.append("Its answer rests on “data=own”, a table that only one browser holds.")
    if lab.name == "code" and {"verdict", "n_passed"} & set(question.answer_facts):
        fatal.append("Its answer rests on the student's own code, which marking never runs.")
    yield from (at_question(question, each) for each in fatal)
    slips = [
        *_unknown(question.reveal, panels_in(lab), f"panel of the lab {lab.name}"),
        *_unknown(question.depends or (), settings_in(lab), f"setting of the lab {lab.name}"),
        *_unknown_terms(texts, terms),
        *_broken_links(texts),
    ]
    yield from (at_question(question, each, is_fatal=False) for each in slips)


def _bad_keys(lab: Lab, keys: dict[str, str]) -> Iterator[str]:
    for key, value in keys.items():
        try:
            if key == "step":
                values_at({"lab": lab.name, key: value})
            else:
                values_of(lab, {key: value})
        except InputError as problem:
            yield str(problem)


def _broken_links(texts: list[str]) -> Iterator[str]:
    for link in (link for text in texts for link in links_in(text)):
        try:
            if "lesson" not in (keys := keys_of(link)):
                values_at(keys)
        except InputError as problem:
            yield f"Its link to “{link[:60]}” is broken. {problem}"


def _unknown_facts(lab: Lab, texts: list[str]) -> Iterator[str]:
    used = [fact for text in texts for fact in facts_in(text)]
    return _unknown(used, fact_types(lab), f"fact of the lab {lab.name}")


def _unknown_terms(texts: list[str], terms: set[str]) -> Iterator[str]:
    used = [term for text in texts for term in terms_in(text)]
    return _unknown(used, sorted(terms), "term of the glossary")


def _unknown(used: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    unknown = [name for name in dict.fromkeys(used) if name not in known]
    for name in unknown[:MAX_FAULTS_TOLD]:
        yield f"“{name[:60]}” is no {what}. {suggest(name[:60], known)}"
