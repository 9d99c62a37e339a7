"""Which rows of a fixed table are kept for testing."""

from treelab.data.table import Table
from treelab.errors import InputError
from treelab.frozen import frozen
from treelab.labs.kit.settings import DataSettings

MIN_TRAINING_ROWS = 2


@frozen
class Holdout:
    """A share of the rows; or all but `n_train` of them, at random or after the first."""

    share: float = 0.0
    n_train: int | None = None
    shuffle: bool = True

    @classmethod
    def of(cls, settings: DataSettings) -> "Holdout":
        """Return what the settings `holdout` and `train` say."""
        if not settings.train:
            return cls(settings.holdout / 100)
        first, _, n_train = settings.train.rpartition("-")
        return cls(0, int(n_train), not first)

    def check(self, n_rows: int) -> None:
        """Refuse a number of training rows that a table of this size cannot give."""
        if self.n_train is not None and not MIN_TRAINING_ROWS <= self.n_train < n_rows:
            raise InputError(
                f"Training needs at least {MIN_TRAINING_ROWS} rows and testing at least one, so "
                f"{self.n_train:,} of this table's {n_rows:,} cannot be the training rows."
            )

    def split(self, table: Table, seed: int) -> tuple[Table, Table]:
        """Return the training rows and the test rows, of which there may be none."""
        if self.n_train is None:
            return table.split(self.share, seed)
        from treelab.models.holdout import train_test_split

        self.check(len(table))
        training, test = train_test_split(
            table, train_size=self.n_train, shuffle=self.shuffle, random_state=seed
        )
        return training, test

    def code(self, seed: int | str) -> str:
        """Return the expression that does `split` on `table`."""
        if self.n_train is None:
            return f"table.split({self.share:g}, seed={seed})"
        how = f"random_state={seed}" if self.shuffle else "shuffle=False"
        return f"train_test_split(table, train_size={self.n_train}, {how})"
