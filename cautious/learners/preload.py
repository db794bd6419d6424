"""The one door to scikit-learn for code that runs on a server's threads.

Two threads that enter a package through different modules can deadlock on Python's import locks.
For the same reason, our own packages' `__init__` files import nothing.
"""

from importlib import import_module


def load_scikit_learn() -> None:
    import_module("cautious.learners.blend")
    import_module("cautious.learners.own_model")
