"""What all exercises have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from treelab.arrays import Floats
from treelab.frozen import frozen
from treelab.labs.code.answers import written
from treelab.labs.code.cases import TABLES, Case
from treelab.labs.code.program import Program
from treelab.labs.code.spec import Drawing, Fault, Name, Settings
from treelab.labs.kit.plane import Plane

Answer = TypeVar("Answer")

ON_SCREEN = "The table in the picture"


@frozen
class Canvas(Generic[Answer]):
    """What a picture is made from."""

    settings: Settings
    plane: Plane
    program: Program
    ask: Callable[[Case], tuple[Answer, Fault | None]]  # calls the function, and judges it

    @property
    def case(self) -> Case:
        """The training rows."""
        training = self.plane.study.training
        return Case(ON_SCREEN, training.X, training.y.astype(np.float64))

    @property
    def test(self) -> Case:
        """The test rows, of which there may be none."""
        test, empty = self.plane.study.test, self.case.X[:0]
        return Case("", test.X, test.y.astype(np.float64)) if test else Case("", empty, empty[:, 0])


class Exercise(ABC, Generic[Answer]):
    """One function for the student to write."""

    name: ClassVar[Name]
    uses: ClassVar[tuple[Name, ...]] = ()  # the earlier functions that it runs on
    has_one_predictor: ClassVar[bool] = False  # whether its picture has
    advice: ClassVar[str]  # for a wrong answer that no usual mistake explains

    def cases(self) -> Iterable[Case]:
        """Return what it is checked on."""
        return filter(self.accepts, TABLES)

    def accepts(self, case: Case) -> bool:
        """Return whether a case keeps the promises of the function's docstring."""
        return True

    @abstractmethod
    def arguments(self, case: Case) -> dict[str, Any]:
        """Return the arguments that are data, by name and in order."""

    @abstractmethod
    def answer(self, program: Program, case: Case) -> Answer:
        """Call the student's function. Raise BadAnswer if it returns the wrong kind of thing."""

    @abstractmethod
    def fault(self, answer: Answer, case: Case) -> Fault | None:
        """Return how an answer differs from the reference's, if it is any worse."""

    def hint_for_error(self, error: BaseException, case: Case) -> str:
        """Return the usual cause of an exception, if it has one."""
        return ""

    @abstractmethod
    def draw(self, canvas: Canvas[Answer]) -> Drawing:
        """Return the picture of what the function returns for the table on screen."""

    def call(self, program: Program, case: Case) -> object:
        """Return what the student's function returns for a case."""
        return program.call(self.name, *self.arguments(case).values())


def agree(ours: float | Floats, theirs: float | Floats, slack: float = 1e-9) -> bool:
    """Return whether numbers differ only as another order of arithmetic would make them."""
    return bool(np.all(np.abs(ours - theirs) <= 1e-7 * np.abs(theirs) + slack))


def slack_for(y: Floats) -> float:
    """Return how far rounding can move a sum of squares, even one worked out in a single pass."""
    return 1e-12 * float((y * y).sum()) + 1e-300


def matching(answer: Any, mistakes: Mapping[str, Any], slack: float = 1e-9) -> tuple[str, ...]:
    """Return the hints whose wrong answers are the one given."""
    return tuple(hint for hint, wrong in mistakes.items() if agree(answer, wrong, slack))


def differs(yours: float, reference: float, where: str = "") -> str:
    """Return a sentence that sets two numbers side by side."""
    opening = f"{where} yours" if where else "Yours"
    digits = (written(yours), written(reference))
    mine, right = digits if digits[0] != digits[1] else (float(yours), float(reference))
    return f"{opening} gives {mine}, and the reference gives {right}."


def first_difference(yours: Floats, reference: Floats, of: str = "") -> str:
    """Return that sentence for the first row at which two arrays differ."""
    row = next(i for i in range(len(yours)) if not agree(yours[i], reference[i]))
    return differs(yours[row], reference[row], f"For row {row}{of},")
