"""A bounded cache that visitors can share."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache, cached

T = TypeVar("T")


class Memo:
    """Keeps the results used most recently. Threads that ask for one key compute it once."""

    def __init__(self, size: int) -> None:
        remember = cached(LRUCache(size), lambda key, _: key, condition=threading.Condition())
        self._get: Callable[..., Any] = remember(lambda _, compute: compute())

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        return self._get(key, compute)
