"""A released import path, which the pages' Python snippets print."""

from cautious.studies.pruning import simulated_problem, split_problem

__all__ = ["simulated_problem", "split_problem"]
