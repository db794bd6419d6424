"""A released import path, which the pages' Python snippets print."""

from cautious.studies.comparison import compare

__all__ = ["compare"]
