"""Credal sets, costs and decision rules. Arrays only; classes are ranks 0..m-1."""
