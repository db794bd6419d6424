"""The Pruning lab page."""
