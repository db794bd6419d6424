"""Comparisons, the pruning lab's designs, the lessons' examples, and stored runs."""
