"""Keeping the last few results of slow work, so that a change of view need not refit."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from treelab.jobs import Job
from treelab.models.estimator import Estimator

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def cached(
    keep: int,
) -> Callable[[Callable[Arguments, Job[Value]]], Callable[Arguments, Job[Value]]]:
    """Return `functools.lru_cache` for jobs. One that was cancelled leaves nothing behind.

    A model among the arguments counts by its settings.
    """

    def decorate(function: Callable[Arguments, Job[Value]]) -> Callable[Arguments, Job[Value]]:
        results: dict[Hashable, Value] = {}  # the least recently used first

        @wraps(function)
        def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Job[Value]:
            key = (*kwargs, *map(_hashable, (*args, *kwargs.values())))
            if key not in results:
                yield 0.0  # so that any result on offer is drawn before the work is begun
            result = results.pop(key) if key in results else (yield from function(*args, **kwargs))
            results[key] = result
            if len(results) > keep:
                del results[next(iter(results))]
            return result

        return remembering

    return decorate


def interned(keep: int) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
    """Return `functools.lru_cache`, which also finds any older value that is still in use.

    So the results that are cached for such a value are found again, and not made twice.
    """

    def decorate(function: Callable[..., Value]) -> Callable[..., Value]:
        in_use = WeakValueDictionary[Hashable, Value]()

        @lru_cache(keep)
        @wraps(function)
        def finding(*args: Hashable) -> Value:
            found = in_use.get(args)
            return in_use.setdefault(args, function(*args)) if found is None else found

        return finding

    return decorate


def _hashable(argument: object) -> Hashable:
    return repr(argument) if isinstance(argument, Estimator) else argument
