"""What a student's code prints and displays, and what it is given when it asks for input."""

import io
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Literal, TypeAlias

from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.panel.images import Image
from treelab.panel.model_pictures import ModelPicture
from treelab.panel.plots import Chart
from treelab.panel.tables import TableHead

MAX_CHARACTERS = 200_000
EAGER_ECHOES = 200
SECONDS_BETWEEN_ECHOES = 0.1


@frozen
class Printed:
    """Text that was printed between two displays."""

    text: str
    kind: Literal["text"] = "text"


Part: TypeAlias = Printed | TableHead | ModelPicture | Chart | Image


class TooMuchOutput(BaseException):
    """Not an Exception, so that a student's own `except` does not keep an endless loop going."""


class NeedsInput(BaseException):
    """Python cannot wait for the page, so the run ends, and starts again with the answer."""


class Output(io.StringIO):
    """Collects what is printed, and echoes it often enough that Stop loses little."""

    def __init__(self, echo: Callable[[str], object]) -> None:
        super().__init__()
        self._echo, self._unsent, self._n_sent, self._due = echo, list[str](), 0, 0.0
        self.displayed: list[tuple[int, Part]] = []  # each after so many characters

    def write(self, text: str) -> int:
        kept = text[: MAX_CHARACTERS - self.tell()]
        n_written = super().write(kept)
        self._unsent += [kept] * bool(kept)
        if "\n" in kept and (self._n_sent < EAGER_ECHOES or monotonic() > self._due):
            self._echo("".join(self._unsent))
            self._unsent, self._n_sent = [], self._n_sent + 1
            self._due = monotonic() + SECONDS_BETWEEN_ECHOES
        if n_written < len(text):
            raise TooMuchOutput
        return len(text)

    def close(self) -> None:
        """Stay open, since the page has yet to read it."""

    def display(self, part: Part) -> None:
        """Put something after what has been printed so far."""
        self.displayed.append((self.tell(), part))

    def parts(self) -> list[Part]:
        """Return the text and the displays in their order."""
        text, start, parts = self.getvalue(), 0, list[Part]()
        for end, part in self.displayed:
            parts += [Printed(text[start:end]), part]
            start = end
        parts.append(Printed(text[start:]))
        return [part for part in parts if not isinstance(part, Printed) or part.text]


class Keyboard(io.TextIOBase):
    """Standard input: the lines typed so far, or None if there is nobody to type any."""

    def __init__(self, typed: Sequence[str] | None, output: Output) -> None:
        self._lines, self._output = None if typed is None else iter(typed), output

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        if self._lines is None:
            raise InputError("Only the Python panel can ask for input. Put the value in the code.")
        if (line := next(self._lines, None)) is None:
            raise NeedsInput
        self._output.write(f"{line}\n")
        return f"{line}\n"

    read = readline
