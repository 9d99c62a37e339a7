"""A student's functions, each in a namespace of its own that starts with all that came before."""

import builtins
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np

from treelab.arrays import Floats
from treelab.labs.code.answers import BadAnswer, as_tree
from treelab.labs.code.compiling import TURN_LIMIT, TurnLimit, compiled, names_in
from treelab.labs.code.solutions import Node, leaves
from treelab.labs.code.sources import solution
from treelab.labs.code.spec import NAMES, Name

EDITOR_FILE = "<your code>"


class Program:
    """The functions up to the one in the editor. Any that the student lacks is the reference's."""

    def __init__(self, name: Name, sources: Mapping[str, str]) -> None:
        self.name, self.limit = name, TurnLimit()
        earlier = NAMES[: NAMES.index(name)]
        self.sources = {each: sources[each] for each in (*earlier, name) if each in sources}
        if name == "impurity":  # code that works out its own sums of squares would ignore it
            for each in ("best_cut", "best_split"):
                if "sum_of_squares" not in names_in(self.sources.get(each, "")):
                    self.sources.pop(each, None)
        self._files = {EDITOR_FILE if n == name else f"<your {n}>": n for n in self.sources}
        self._namespaces: dict[Name, dict[str, Any]] = {}
        self._shared = {"__name__": "__main__", "np": np, "Node": Node, "leaves": leaves}

    def load(self, name: Name) -> None:
        """Run one step's code. A name that it reuses changes nothing for other steps."""
        file = next((file for file, each in self._files.items() if each == name), "<reference>")
        namespace = self._namespaces[name] = {**self._shared, TURN_LIMIT: self.limit}
        namespace.pop(name, None)
        exec(compiled(self.sources.get(name, solution(name)), file), namespace)
        if not callable(namespace.get(name)):
            opening = solution(name).partition(":")[0]
            hint = f"Keep the line “{' '.join(opening.split())}:”, at the left margin."
            raise BadAnswer(f"There is no function called {name}.", hint)
        helpers = {key: each for key, each in namespace.items() if not hasattr(builtins, key)}
        self._shared = helpers | self._shared | {name: namespace[name]}

    def function(self, name: Name) -> Callable[..., Any]:
        """Return one of the functions."""
        return self._namespaces[name][name]

    def call(self, name: Name, *arguments: object, may_change: object = None) -> object:
        """Call a function with copies of some arrays and trees, which it must leave as they are."""
        copies = [deepcopy(a) if isinstance(a, np.ndarray | Node) else a for a in arguments]
        returned = self.function(name)(*copies)
        for argument, copy in zip(arguments, copies, strict=True):
            if argument is not may_change and not _is_same(argument, copy):
                kind = "the tree" if isinstance(argument, Node) else "an array"
                hint = "Its caller still needs that. Write y = y - m, not y -= m; np.sort(x), not "
                hint = f"{hint}x.sort()." if kind == "an array" else "Only read its nodes."
                raise BadAnswer(f"{name} changed {kind} that it was given.", hint)
        return returned

    def grown(self, X: Floats, y: Floats, depth: int) -> Node:
        """Return the tree that `grow` makes."""
        return as_tree(self.call("grow", X, y, depth), X.shape[1])

    @contextmanager
    def replacing(self, name: Name, **functions: Callable[..., Any]) -> Iterator[None]:
        """Have one step's code call other functions in place of the earlier ones."""
        namespace = self._namespaces[name]
        before = {each: namespace[each] for each in functions}
        namespace.update(functions)
        try:
            yield
        finally:
            namespace.update(before)

    def lines_of(self, error: BaseException) -> dict[str, int]:
        """Return the line that each of the student's functions had reached, the innermost last."""
        if isinstance(error, SyntaxError) and error.filename in self._files:
            return {self._files[error.filename]: error.lineno or 1}
        frames = traceback.walk_tb(error.__traceback__)
        places = [(self._files.get(frame.f_code.co_filename), line) for frame, line in frames]
        own = [(name, line) for name, line in places if name]
        if isinstance(error, RecursionError):  # where it ran out matters less than what repeats
            own = [place for place, _ in Counter(own).most_common(1)]
        return dict(own)

    def first_line(self) -> int:
        """Return the line at which the function in the editor is defined."""
        function = self._namespaces.get(self.name, {}).get(self.name)
        return getattr(getattr(function, "__code__", None), "co_firstlineno", 1)

    @contextmanager
    def watching_returns(self) -> Iterator[list[tuple[object, int]]]:
        """Yield a list of all that the code in the editor returns, each with its line."""
        returns: list[tuple[object, int]] = []

        def watch(frame: FrameType, event: str, value: object) -> None:
            if event == "return" and frame.f_code.co_filename == EDITOR_FILE:
                returns.append((value, frame.f_lineno))

        before = sys.getprofile()
        sys.setprofile(watch)
        try:
            yield returns
        finally:
            sys.setprofile(before)


def _is_same(original: object, copy: Any) -> bool:
    if isinstance(original, np.ndarray):
        return original.shape == copy.shape and original.tobytes() == copy.tobytes()
    if isinstance(original, Node) and isinstance(copy, Node):
        own = ("value", "impurity", "column", "threshold")
        return all(vars(copy).get(each) is vars(original)[each] for each in own) and all(
            _is_same(getattr(original, side), getattr(copy, side)) for side in ("left", "right")
        )
    return original is copy
