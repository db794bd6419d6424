"""CART for two classes: the pruning sequence and the slope heuristics."""
