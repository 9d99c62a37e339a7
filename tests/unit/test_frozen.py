"""`frozen` does what `dataclass(frozen=True)` does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace
from itertools import product

import pytest

from treelab.frozen import frozen


def family(decorate):
    @decorate
    class Cut:
        column: int
        threshold: float = 0.5
        note: str = field(default="", compare=False, repr=False)

    @decorate
    class Split(Cut):
        gain: float = 0.0

    return [Cut(0), Cut(0, note="a"), Cut(1), Cut(0, 2.0), Split(0), Split(0, gain=1.0), (0, 0.5)]


def test_instances_compare_hash_and_print_as_frozen_dataclasses_do():
    pairs = list(zip(family(frozen), family(dataclass(frozen=True)), strict=True))
    for (ours, theirs), (our_other, their_other) in product(pairs, pairs):
        assert (ours == our_other) is (theirs == their_other)
        assert (hash(ours), repr(ours)) == (hash(theirs), repr(theirs))


def test_an_instance_is_replaced_and_never_changed():
    cut, *_ = family(frozen)
    assert replace(cut, column=3).column == 3
    with pytest.raises(FrozenInstanceError):
        cut.column = 3
