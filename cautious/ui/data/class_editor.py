"""The Data page's controls for the target and its classes."""

from dataclasses import replace
from typing import Any

import streamlit as st

from cautious.analysis.findings import with_merges
from cautious.data.dataset import Dataset
from cautious.data.target import DEFAULT_CLASSES, median_cut, value_labels
from cautious.phrases import shorten
from cautious.reading import limits
from cautious.reading.recipe import Classes, Recipe
from cautious.reading.table import Table
from cautious.reading.typed_lists import labels_text, numbers_text, parse_labels, parse_numbers
from cautious.ui import state, widgets

_WAYS = {"values": "Each value", "quantiles": "Equal sizes", "typed": "At my values"}


def _set_classes(**fields: Any) -> None:
    """Names and merges belong to the classes they were made for, so they start afresh."""
    state.edit_recipe(lambda recipe: replace(recipe, classes=Classes(**fields)))


def target_picker(table: Table, target: str) -> None:
    def choose(name: str) -> None:
        state.edit_recipe(lambda recipe: replace(recipe, target=name, classes=Classes()))

    titles = {name: name for name in table.columns}
    widgets.pick(
        "Target",
        "target",
        titles,
        target,
        choose,
        help="The column to predict. Its classes must have an order.",
    )


def order_picker(label: str, labels: list[str], known: bool, apply: Any) -> None:
    """Labels are picked one by one, and the order counts once all are in."""
    key = widgets.scoped(label, labels, known)

    def changed() -> None:
        if len(st.session_state[key]) == len(labels):
            apply(tuple(st.session_state[key]))

    chosen = st.multiselect(
        label,
        labels,
        labels if known else [],
        key=key,
        on_change=changed,
        select_all=False,
        wrap=True,
        placeholder="Pick the lowest first",
        help="Clear it, then pick every label from the lowest to the highest.",
    )
    if 0 < len(chosen) < len(labels):
        st.caption(f"{len(labels) - len(chosen)} more to pick before this order is used.")


def classes_editor(table: Table, target: str, recipe: Recipe, dataset: Dataset | None) -> None:
    if not table.columns[target].has_labels:
        _cuts(table, target, recipe.classes, dataset)
    if dataset is not None and dataset.target.cuts is None:
        levels = list(dataset.target.levels)
        order_picker(
            "Class order, lowest first",
            levels,
            dataset.order_is_certain,
            lambda order: _set_classes(order=order),
        )
        if dataset.order_is_certain:
            st.button(
                "Reverse the order",
                on_click=_set_classes,
                kwargs={"order": tuple(levels[::-1]), "merges": recipe.classes.merges},
                icon=":material/swap_horiz:",
            )
    _merges(recipe, dataset)


def _cuts(table: Table, target: str, choice: Classes, dataset: Dataset | None) -> None:
    column = table.columns[target]
    cuts = dataset.target.cuts if dataset else choice.cut_at
    way = (
        "typed" if choice.cut_at else "quantiles" if choice.cut or cuts or not dataset else "values"
    )

    def choose(new: str) -> None:
        if new == "values":
            _set_classes(order=value_labels(column))
        elif new == "typed":
            _set_classes(cut_at=cuts or median_cut(column), names=choice.names)
        else:
            _set_classes(cut=DEFAULT_CLASSES)

    ways = {key: title for key, title in _WAYS.items() if key != "values" or value_labels(column)}
    widgets.pick(
        "Classes from numbers",
        "cut-way",
        ways,
        way if way in ways else "quantiles",
        choose,
        st.segmented_control,
        required=True,
        help="A value equal to a cut goes to the lower class.",
    )
    if way == "quantiles":
        widgets.bound(
            st.number_input,
            "Number of classes",
            "cut-count",
            choice.cut or DEFAULT_CLASSES,
            lambda count: _set_classes(cut=count),
            min_value=2,
            max_value=limits.CLASSES,
            help="Ties can leave fewer, or unequal ones.",
        )
    elif way == "typed":

        def recut(typed: str) -> None:
            def edit(recipe: Recipe) -> Recipe:
                new = parse_numbers(typed)
                names = choice.names if len(new) == len(choice.cut_at or ()) else None
                merges = choice.merges if names else ()
                return replace(recipe, classes=Classes(cut_at=new, names=names, merges=merges))

            state.edit_recipe(edit)

        widgets.bound(
            st.text_input,
            "Cut at",
            "cut-at",
            numbers_text(choice.cut_at),
            recut,
            help="Like 20, 30, 40. With decimal commas, part them by semicolons.",
        )
    if way != "values":

        def rename(typed: str) -> None:
            names = tuple(" ".join(name.split()) for name in parse_labels(typed))
            old = dataset.target.levels if dataset else ()
            new = dict(zip(old, names, strict=True)) if len(old) == len(names) > 0 else None
            merges = tuple(tuple(new[name] for name in run) for run in choice.merges if new)
            _set_classes(cut=choice.cut, cut_at=choice.cut_at, names=names or None, merges=merges)

        widgets.bound(
            st.text_input,
            "Class names, lowest first",
            "class-names",
            labels_text(choice.names),
            rename,
            placeholder="low, medium, high",
            help="One for each class, parted by commas. Empty for the ranges.",
        )


def _merges(recipe: Recipe, dataset: Dataset | None) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if dataset is not None and dataset.order_is_certain and len(dataset.classes) > 2:
            names = [shorten(name, 26) for name in dataset.classes]
            pairs = {
                rank: f"{names[rank]}  and  {names[rank + 1]}" for rank in range(len(names) - 1)
            }

            def merge(rank: int) -> None:
                state.edit_recipe(lambda now: with_merges(now, dataset, ((rank, rank + 1),)))

            widgets.pick(
                "Merge two neighbours",
                "merge",
                pairs,
                None,
                merge,
                index=None,
                placeholder="Choose a pair",
                help="The cure for a class with too few rows.",
            )
        if recipe.classes.merges:
            unmerged = replace(recipe.classes, merges=())
            st.button(
                "Undo merges",
                on_click=state.edit_recipe,
                args=(lambda now: replace(now, classes=unmerged),),
            )
