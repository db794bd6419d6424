"""Keeping the numerical libraries' own threads out of the way."""

from functools import cache
from typing import Any, Literal

Pool = Literal["blas", "openmp"]


def one_thread(pool: Pool) -> Any:
    """On models this small, threads gain little alone and stall badly on a busy server.

    The limit on "blas" holds for the whole process, and that on "openmp" for this thread.
    """
    return _controller(pool).limit(limits=1)


@cache
def _controller(pool: Pool) -> Any:
    """It finds only the libraries that are loaded, and NumPy and SciPy each bring their own."""
    import scipy.linalg  # noqa: F401
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api=pool)
