"""From a file and flags to a source and its settings."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from cautious.analysis.analysis import Analysis
from cautious.analysis.settings import Caution, Fit, Settings
from cautious.analysis.store import Store
from cautious.analysis.workspace import load
from cautious.errors import InputError
from cautious.reading.recipe import Classes, Reading, Recipe
from cautious.reading.source import Source
from cautious.reading.typed_lists import parse_numbers


def load_file(path: str, options: Namespace, store: Store) -> tuple[Source, Settings]:
    """Flags override a workspace's settings."""
    source, saved = load(Source.from_path(path), store)
    settings = with_model_flags(saved or Settings(), options)
    recipe = replace(
        settings.recipe,
        reading=replace(settings.recipe.reading, **_given(options, *Reading.__dataclass_fields__)),
    )
    if (
        options.target is not None
        and saved
        and store.table(source, recipe).column(options.target).name
        != store.dataset(source, saved.recipe).target.name
    ):
        recipe = replace(recipe, classes=Classes())
    recipe = replace(
        recipe, **_given(options, "target", "weight", "weight_kind", "group", "group_identical")
    )
    for names, use in ((options.drop, False), (options.keep, True)):
        for name in names:
            recipe = recipe.with_column(store.table(source, recipe).column(name).name, use=use)
    for name, kind in options.kind:
        recipe = recipe.with_column(store.table(source, recipe).column(name).name, kind=kind)
    return source, replace(settings, recipe=_with_classes(recipe, options))


def with_model_flags(settings: Settings, options: Namespace) -> Settings:
    return settings.changed(
        **_given(options, *Fit.__dataclass_fields__, *Caution.__dataclass_fields__)
    )


def open_analysis(path: str, options: Namespace) -> Analysis:
    store = Store()
    return Analysis(*load_file(path, options, store), store)


def _given(options: Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name, None)) is not None}


def _with_classes(recipe: Recipe, options: Namespace) -> Recipe:
    if options.cut is not None and options.cut_at is not None:
        raise InputError("Give --cut or --cut-at, not both.")
    if _given(options, "cut", "cut_at"):
        cut_at = None if options.cut_at is None else parse_numbers(options.cut_at)
        return replace(
            recipe, classes=Classes(cut=options.cut, cut_at=cut_at, names=options.classes)
        )
    return recipe if options.classes is None else replace(recipe, classes=Classes(options.classes))
