"""The student's own splits, as the link spells them.

The key `cuts` holds moves in the order made, joined by commas. A move has five parts joined by
`_`: the splits on show before it, its turn, its node, its predictor's number, and its rule.

    0_1_root_0_4.5     as split 1, cut the root where predictor 0 < 4.5
    5_3_LR_2_in0.m     with 5 splits made, replace the third: level 0 and blanks go left
"""

from treelab.data.schema import Schema
from treelab.engine.category_sets import MISSING_CODE
from treelab.engine.contest import Candidate
from treelab.labs.grow.spec import Settings
from treelab.lessons.numbers import counted
from treelab.models.rules import exact
from treelab.models.steering import Growth, HandCut

ROOT = "root"


def rule_of(candidate: Candidate) -> str:
    """Return the last two parts of the move that makes a candidate split."""
    codes = ".".join("m" if c == MISSING_CODE else str(c) for c in candidate.left_levels)
    return f"{candidate.column}_{f'in{codes}' if codes else exact(candidate.threshold)}"


class Moves:
    """The moves in a link. A move replaces any earlier ones at its node and below.

    One whose turn is beyond `splits` waits, and has no effect on the tree.
    """

    def __init__(self, settings: Settings, schema: Schema) -> None:
        self._texts = [move for move in settings.cuts.split(",") if move]
        self._standing: dict[int, HandCut] = {}  # by position among the moves
        self._misfits: list[int] = []
        for number, move in enumerate(self._texts):
            try:
                cut = _read(move, schema)
            except (ValueError, IndexError):
                self._misfits.append(number)
                continue
            kept = {n: c for n, c in self._standing.items() if not c.path.startswith(cut.path)}
            self._standing = kept | {number: cut}
        due = {n: cut for n, cut in self._standing.items() if cut.turn <= settings.splits}
        self._standing, self._n_waiting = due, len(self._standing) - len(due)
        self.cuts = tuple(self._standing.values())

    def failed(self, growth: Growth) -> list[int]:
        """Return the positions of the moves that could not be made."""
        unmade = [n for n, cut in self._standing.items() if cut.path not in growth.by_hand]
        return sorted(self._misfits + unmade)

    def splits_to_show(self, wanted: int, growth: Growth) -> int:
        """Return how many splits to make. Greedy does not take the turn of a cut just refused."""
        last = len(self._texts) - 1
        if last in self._standing and last in self.failed(growth):
            before = int(self._texts[last].split("_")[0])
            wanted = before if wanted == self._standing[last].turn > before else wanted
        return min(wanted, len(growth.order))

    def notes(self, growth: Growth) -> list[str]:
        """Return a sentence for each way in which moves were not made."""
        notes = []
        if len(self.failed(growth)) > len(self._misfits):
            notes.append(
                "A cut by hand was not made: it leaves one side empty, or its node is gone."
            )
        if self._misfits:
            notes.append("A cut in the link does not fit these predictors, and was skipped.")
        if self._n_waiting:
            cuts = counted(self._n_waiting, "cut")
            notes.append(
                f"Raise Splits to bring back {cuts} by hand, or press Step to grow greedily."
            )
        return notes


def _read(move: str, schema: Schema) -> HandCut:
    _, turn, node, column, rule = move.split("_")
    name, levels = schema.names[int(column)], schema.levels[int(column)]
    left: float | tuple[str | None, ...]
    if levels:
        codes = rule.partition("in")[2].split(".")
        left = tuple(None if code == "m" else levels[int(code)] for code in codes)
    else:
        left = float(rule)
    return HandCut(node.removeprefix(ROOT), name, left, int(turn))
