"""CART for two classes: the pruning sequence, the slope heuristics and their studies."""
