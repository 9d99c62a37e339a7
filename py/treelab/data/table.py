"""A table of named columns, each of numbers or of text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy as shallow_copy
from typing import Any, Literal

import numpy as np

from treelab import chance
from treelab.arrays import Array, Counts, Indices
from treelab.checks import check_choice, check_number, check_whole
from treelab.data.columns import is_text, level_order, named_columns, typed_column
from treelab.data.copies import NOTE_OPENING, Repeats, find_repeats, in_order_met, ranks_of
from treelab.data.days import Days, as_dates, holds_dates, in_days
from treelab.errors import InputError

Kind = Literal["number", "date", "text"]


class Table:
    """Columns of equal length: floats with NaN for missing, or text with None.

    `response` names the column that a bundled data set is meant to predict. `dates` names the
    numeric columns that count days since 1970. `ordered` gives the levels of each ordered
    category, lowest first. `notes` say where the data came from, or what was decided while
    reading them. `origins`, once that is settled, numbers the rows so that copies of one case
    share a number; it follows the rows through any selection.
    """

    def __init__(
        self,
        columns: Mapping[str, Any],
        *,
        response: str | None = None,
        dates: Iterable[str] = (),
        ordered: Mapping[str, tuple[str, ...]] | None = None,
        notes: Iterable[str] = (),
        origins: Indices | None = None,
    ) -> None:
        typed = {name: typed_column(values, name) for name, values in columns.items()}
        self._columns = {name: in_days(values) for name, values in typed.items()}
        lengths = {len(values): name for name, values in self._columns.items()}
        if len(lengths) > 1:
            found = ", ".join(f"{name!r} has {length}" for length, name in lengths.items())
            raise InputError(f"Columns must have the same number of rows, but {found}.")
        dates = {*dates, *(name for name, values in typed.items() if holds_dates(values))}
        self.response = response if response in self._columns else None
        self.dates = frozenset(name for name in dates if name in typed and not is_text(typed[name]))
        self.ordered: dict[str, tuple[str, ...]] = {}
        for name, values in typed.items():
            levels = is_text(values) and (level_order(columns[name]) or (ordered or {}).get(name))
            if levels and set(values) <= {*levels, None}:
                self.ordered[name] = levels
        self.notes, self.origins = list(notes), origins

    @classmethod
    def of(cls, X: Any) -> "Table":
        """Return an array, a list of rows, a dict of columns or any library's frame as a table."""
        return X if isinstance(X, Table) else cls(named_columns(X))

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return len(self), len(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values()), ()))

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __getitem__(self, key: Any) -> Any:
        """Return a column by name; or a table of some rows, or of a list of named columns."""
        if isinstance(key, str):
            if key not in self._columns:
                raise InputError(f"There is no column {key!r}. {suggest(key, self._columns)}")
            return self._columns[key].view(Days) if key in self.dates else self._columns[key]
        if isinstance(key, int | np.integer):
            key = [key]
        is_list = isinstance(key, list) or getattr(key, "ndim", 0) == 1
        if is_list and len(key) and all(isinstance(name, str) for name in key):
            return self._only([str(name) for name in key])
        try:
            rows = self._with({name: values[key] for name, values in self._columns.items()})
        except IndexError as problem:
            raise InputError(
                f"This table of {len(self):,} rows cannot be indexed so ({problem}). Give names or "
                "rows, as in X['age'] or X[:10]. For X[:, 0], use np.asarray(X)."
            ) from None
        rows.origins = None if self.origins is None else self.origins[key]
        return rows

    def __iter__(self) -> Iterator[Any]:
        """Yield each row's cells, with dates as dates."""
        columns = (
            as_dates(self[name]) if name in self.dates else self[name] for name in self.columns
        )
        return zip(*columns, strict=True)

    @property
    def _fields(self) -> list[str]:
        """The names of a row's cells, where pandas looks for them in a sequence of rows."""
        return self.columns

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """Return (rows, columns) floats, or objects if any column is text. Dates are days."""
        if copy is False:
            raise InputError("A Table cannot become an array without a copy.")
        matrix = np.column_stack(list(self._columns.values())) if self.columns else np.empty((0, 0))
        return np.asarray(matrix, dtype)

    def __setitem__(self, name: str, values: Any) -> None:
        """Change or add a column of this table. A single value goes in every row."""
        if not isinstance(name, str):
            raise InputError('Only whole columns can be assigned, as in table["name"] = values.')
        column = [values] * len(self) if np.ndim(values) == 0 else values
        if self.columns and len(column) != len(self):
            raise InputError(f"The table has {len(self)} rows, but {name!r} has {len(column)}.")
        changed = self._with(self._columns)
        changed.dates -= {name}  # the new values say for themselves whether they are dates
        vars(self).update(vars(changed.replace({name: shallow_copy(column)})))

    def kind_of(self, name: str) -> Kind:
        """Return what a column holds."""
        return "text" if is_text(self[name]) else "date" if name in self.dates else "number"

    def head(self, n: int = 5) -> "Table":
        """Return the first n rows."""
        return self[: check_whole("n", n, 0)]

    def describe(self) -> "Table":
        """Return a row for each column: counts, then quartiles or the commonest level."""
        from treelab.data.table_text import summary_of

        return Table(summary_of(self))

    def drop(self, *names: str | Iterable[str], columns: str | Iterable[str] = ()) -> "Table":
        """Return the table without these columns."""
        lists = ([each] if isinstance(each, str) else each for each in (*names, columns))
        dropped = {name: self[name] for each in lists for name in each}
        return self._only([name for name in self._columns if name not in dropped])

    def replace(self, columns: Mapping[str, Any]) -> "Table":
        """Return the table with these columns changed or added."""
        return self._with({**self._columns, **columns})

    def repeats(self, copies: bool | None = None) -> Repeats:
        """Return the identical rows. With no `response`, the last column stands for it."""
        response = self.response or self.columns[-1]
        predictors = [values for name, values in self._columns.items() if name != response]
        # numpy sorts numbers of two bytes by radix, which is many times as fast.
        kind = np.uint16 if len(self) <= 2**16 else np.intp
        ranks = [ranks_of(values).astype(kind) for values in predictors]
        return find_repeats(predictors, ranks, ranks_of(self[response]), copies)

    def mark_copies(self, copies: bool | None = None) -> "Table":
        """Return the table with its identical rows settled as copies, or as separate cases.

        None decides by the evidence. Folds, bags and `split` then keep a row's copies together.
        """
        repeats = self.repeats(check_choice("copies", copies, (None, True, False)))
        marked = self._only(self.columns)
        marked.origins = repeats.groups
        marked.notes = [note for note in self.notes if not note.startswith(NOTE_OPENING)]
        marked.notes += [repeats.note] if repeats.count else []
        return marked

    def split(self, test_share: float, seed: int = 1) -> tuple["Table", "Table"]:
        """Return the rows dealt at random into a training table and a test table.

        The copies of a row go to the same side, and count as one row in the share.
        """
        if self.origins is None:
            return self.mark_copies().split(test_share, seed)
        places = holdout_order(self.origins, check_whole("seed", seed, 0))
        n_cases = int(places.max(initial=-1)) + 1
        is_test = places < int(check_number("test_share", test_share, 0, 0.9) * n_cases)
        return self[~is_test], self[is_test]

    def resample(self, number: int = 1, seed: int = 1) -> Counts:
        """Return the copies of each row in a numbered bootstrap resample, for `sample_weight`."""
        key = chance.key(check_whole("seed", seed, 0), "resample", check_whole("number", number, 0))
        return chance.bootstrap(key, len(self))[0]

    def _only(self, names: list[str]) -> "Table":
        """Return a table of some of the columns, which need no second check."""
        table = shallow_copy(self)
        table._columns = {name: np.asarray(self[name]) for name in names}
        table.response = self.response if self.response in table else None
        table.dates = self.dates.intersection(names)
        table.ordered = {name: self.ordered[name] for name in names if name in self.ordered}
        table.notes = list(self.notes)
        return table

    def _with(self, columns: Mapping[str, Array]) -> "Table":
        return Table(
            columns,
            response=self.response,
            dates=self.dates,
            ordered=self.ordered,
            notes=self.notes,
            origins=self.origins,
        )

    def __str__(self) -> str:
        from treelab.data.table_text import table_text

        return table_text(self)

    def __repr__(self) -> str:
        shown = ", ".join(f"{name} ({self.kind_of(name)})" for name in self.columns[:20])
        more = f" and {self.shape[1] - 20} more" if self.shape[1] > 20 else ""
        return f"<Table of {len(self)} rows: {shown}{more}>"


Sequence.register(Table)  # of rows, so that `pandas.DataFrame(table)` keeps names and kinds


def holdout_order(origins: Indices, seed: int) -> Indices:
    """Return each row's place in the random order in which cases are held out, from 0."""
    cases = in_order_met(origins)
    order = chance.shuffled(chance.key(seed, "split"), int(cases.max(initial=-1)) + 1)[0]
    return order.argsort()[cases]


def suggest(name: object, known: Iterable[str]) -> str:
    """Return a sentence that offers the nearest of the known names, or lists them."""
    from difflib import get_close_matches

    by_lower = {option.lower(): option for option in known}
    if nearest := get_close_matches(str(name).lower(), by_lower, n=1):
        return f"Did you mean {by_lower[nearest[0]]!r}?"
    options = list(by_lower.values())
    return f"Choose from {', '.join(options[:30])}{' and more' if len(options) > 30 else ''}."
