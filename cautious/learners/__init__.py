"""Learners: each gives an interval for any split of the classes, any row and any s."""
