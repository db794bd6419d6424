"""How a long fit says how far it is, and how it is stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


@contextmanager
def watching(listener: Callable[[float], None]) -> Iterator[None]:
    """Fits in this block call `listener` on this thread, with the share done of the step in hand.

    A step is one `fit` or one `prepare`. Whatever the listener raises stops it.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(share: float) -> None:
    """For learners: tell whoever is watching."""
    if (listener := _listener.get()) is not None:
        listener(share)
