"""Choosing how to show each thing that a student's code displays."""

from collections.abc import Iterator
from contextlib import contextmanager

from treelab.models.estimator import Estimator
from treelab.models.tree import DecisionTree
from treelab.panel import plots
from treelab.panel.images import figures_collected, image_of, is_artist, open_figures
from treelab.panel.model_pictures import ModelPicture, is_fitted, model_picture, remembering_data
from treelab.panel.output import Output, Part
from treelab.panel.tables import table_head

MAX_DISPLAYS = 30


class Displays:
    """Adds pictures and tables to a run's output. Where nothing can be drawn, it prints."""

    def __init__(self, output: Output, can_draw: bool) -> None:
        self._output, self._can_draw, self._is_full = output, can_draw, False

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Take what `plot` and matplotlib draw meanwhile."""
        token = plots.SCREEN.set(self.show)
        try:
            with remembering_data(self._can_draw), figures_collected(self.show):
                yield
        finally:
            plots.SCREEN.reset(token)

    def show(self, *values: object) -> None:
        """Show each value: as a table or a picture if it is one, and otherwise as text."""
        for value in values:
            if value is None:
                continue
            if not self._can_draw:
                is_tree = isinstance(value, DecisionTree) and is_fitted(value)
                if not (is_tree or isinstance(value, plots.Chart | ModelPicture)):
                    print(repr(value))
            elif len(self._output.displayed) >= MAX_DISPLAYS:
                if not self._is_full:
                    print(f"Only the first {MAX_DISPLAYS} pictures and tables are shown.")
                self._is_full = True
            elif part := _part_of(value):
                self._output.display(part)
            else:
                print(repr(value))

    def finish(self, last_value: object) -> None:
        """Show the value of the last line, and the figures that matplotlib has yet to show."""
        if not is_artist(last_value):
            self.show(last_value)
        self.show(*open_figures())


def _part_of(value: object) -> Part | None:
    if isinstance(value, type):  # it has its instances' methods, but nothing to call them on
        return None
    if isinstance(value, plots.Chart | ModelPicture):
        return value
    if isinstance(value, Estimator):
        return model_picture(value)
    return table_head(value) or image_of(value)
