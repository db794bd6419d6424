"""A bounded cache that visitors can share."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.filled = False
        self.value: Any = None


class Memo:
    """Keeps the results used most recently. Work that is interrupted or fails leaves nothing.

    Two threads that ask for one key compute it once; the second waits.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        try:
            with slot.lock:
                if not slot.filled:
                    slot.value, slot.filled = compute(), True
                return slot.value
        finally:
            with self._lock:
                if not slot.filled and self._slots.get(key) is slot:
                    del self._slots[key]
                while len(self._slots) > self._size:
                    self._slots.popitem(last=False)
