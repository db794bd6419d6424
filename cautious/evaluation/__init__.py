"""Scores, cross-validation, the sweep over s, and tests between methods."""
