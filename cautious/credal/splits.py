"""Splits, and the shapes of tree that arrange them."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from cautious.errors import InputError

Structure: TypeAlias = int | tuple["Structure", "Structure"]


class Split(NamedTuple):
    """The binary problem: classes first..cut (side A) against cut+1..last (side B)."""

    first: int
    cut: int
    last: int

    @property
    def left(self) -> tuple[int, int]:
        return self.first, self.cut

    @property
    def right(self) -> tuple[int, int]:
        return self.cut + 1, self.last

    @property
    def span(self) -> tuple[int, int]:
        return self.first, self.last


def splits_of_range(first: int, last: int) -> tuple[Split, ...]:
    """Every way to cut a range of classes. For all classes, these are Frank & Hall's splits."""
    return tuple(Split(first, cut, last) for cut in range(first, last))


def grow_structure(first: int, last: int, choose_cut: Callable[[int, int], int]) -> Structure:
    """The tree in which `choose_cut(first, last)` cuts each node, asked in preorder."""
    if first == last:
        return first
    cut = choose_cut(first, last) if last - first > 1 else first
    return grow_structure(first, cut, choose_cut), grow_structure(cut + 1, last, choose_cut)


def balanced(n_classes: int) -> Structure:
    """Every node is cut in the middle."""
    return grow_structure(0, n_classes - 1, lambda first, last: (first + last) // 2)


def chain(n_classes: int) -> Structure:
    """The lowest class splits off first."""
    return grow_structure(0, n_classes - 1, lambda first, last: first)


def splits_of_tree(structure: Structure) -> tuple[Split, ...]:
    """A tree's nodes in preorder."""
    problem = InputError(
        f"A tree is nested pairs of the ranks in order, like ((0, 1), 2); got {structure!r}."
    )

    def walk(node: Structure, first: int) -> list[Split]:
        if isinstance(node, int | np.integer) and node == first:
            return []
        if not isinstance(node, tuple | list) or len(node) != 2:
            raise problem
        left = walk(node[0], first)
        cut = first + len(left)
        right = walk(node[1], cut + 1)
        return [Split(first, cut, cut + 1 + len(right)), *left, *right]

    splits = walk(structure, 0)
    if not splits:
        raise problem
    return tuple(splits)
