"""A released import path, which the pages' Python snippets print."""

from cautious.studies.comparison import compare, study

__all__ = ["compare", "study"]
