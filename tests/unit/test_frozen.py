"""`frozen` does what `dataclass(frozen=True)` does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace
from itertools import combinations, product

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
    with pytest.raises(FrozenInstanceError):
        del cut.column


def leaf_class(decorate):
    @decorate
    class Leaf:
        node: int
        value: float = 0.0
        rows: list = field(default_factory=list)

        def __post_init__(self):
            if self.node < 0:
                raise ValueError("No such node.")

    return Leaf


def outcome(cls, args, kwargs):
    try:
        return vars(cls(*args, **kwargs))
    except (TypeError, ValueError) as error:
        return type(error)


def test_arguments_are_taken_and_refused_as_frozen_dataclasses_do():
    ours, theirs = leaf_class(frozen), leaf_class(dataclass(frozen=True))
    names = ["node", "value", "rows", "other"]
    for first, n_args, n_names in product((1, -1), range(5), range(5)):
        for named in combinations(names, n_names):
            call = range(first, first + n_args), dict.fromkeys(named, 7)
            assert outcome(ours, *call) == outcome(theirs, *call), call


def test_each_instance_gets_its_own_default_from_a_factory():
    leaf = leaf_class(frozen)
    assert leaf(0).rows is not leaf(0).rows


def test_a_refusal_names_the_argument():
    with pytest.raises(TypeError, match=r"Leaf was given 1 by position and \['colour'\] by name"):
        leaf_class(frozen)(0, colour="red")
