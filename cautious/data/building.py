"""Applying a recipe to a table, with a notice of each guess."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from cautious.aliases import Floats, Ints
from cautious.data import roles, sharing
from cautious.data.dataset import Dataset, column_title
from cautious.data.row_groups import with_groups, with_subject
from cautious.data.target import Target, checked_cuts, make_target
from cautious.data.target_column import likely_targets, target_notices
from cautious.data.weights import row_weights
from cautious.errors import InputError
from cautious.features.field import Field
from cautious.features.schema import Schema, TargetField
from cautious.features.training import Feature, Features, Training, are_survey_weights
from cautious.phrases import counted, listed, names, quoted
from cautious.reading import limits
from cautious.reading.cells import unique_names
from cautious.reading.labels import arrange, code_key
from cautious.reading.recipe import GUESSES, ColumnChoice, Recipe
from cautious.reading.source import Source
from cautious.reading.table import Table, check_finite
from cautious.reading.values.columns import FEW_VALUES, Column

_MOST_COLUMN_NOTICES = 25


def build_dataset(source: Source, table: Table, recipe: Recipe) -> Dataset:
    """Apply a recipe. An unknown class order is no error here: see `order_is_certain`."""
    if len(table.columns) < 2:
        raise InputError("The file has only one column, so no features. Is the separator right?")
    notices = [*_pinned_notices(table, recipe), *table.notices, *_idle_codes(table, recipe)]
    recipe, other_targets = _with_roles(table, recipe, notices)
    column = table.column(recipe.target or "")
    check_finite(column)
    has_class = column.data.notna().to_numpy()
    recipe, weights = row_weights(table, recipe, has_class, notices)
    target = make_target(column, recipe.classes, weights)
    rows = np.flatnonzero(weights)
    if (
        count := weights.sum() if recipe.weight_kind == "counts" else len(rows)
    ) < limits.FEWEST_ROWS:
        raise InputError(
            f"Too few rows: {count:.0f} with a class in {quoted(column.name)}, where "
            f"{limits.FEWEST_ROWS} are needed."
        )
    if not has_class.all():
        notices.append(
            f"Set aside {counted((~has_class).sum(), 'row')} with no {quoted(column.name)}."
        )
    notices += [*column.notices, *target.notices]

    target_field = _target_field(table, recipe, target, rows)
    ranks = target_field.ranks(column.data)[0][rows]
    used, left_out = _choose_features(table, recipe, rows)
    recipe, possible_subject = with_subject(table, recipe, used, rows, ranks, notices)
    used = [each for each in used if each.name != recipe.group]
    left_out.pop(recipe.group or "", None)
    notices += _feature_notices(recipe, used, left_out)

    values = np.empty((len(rows), len(used)), order="F")
    fields, titles = [], unique_names(column_title(each.name, recipe, table) for each in used)[0]
    for index, (each, title) in enumerate(zip(used, titles, strict=True)):
        check_finite(each)
        field = _field(each, _feature(each, recipe.column(each.name)), title, table, recipe)
        values[:, index] = field.encode(each.data).values[rows]
        fields.append(_with_range(field, values[:, index]))
    schema = _schema(table, tuple(fields), target_field)
    training = Training(
        Features(values, schema.features),
        ranks,
        weights[rows],
        len(target.classes),
        None,
        are_survey_weights(weights),
    )
    recipe, training = with_groups(table, recipe, training, rows, notices)
    # These change no number, so they must not cost a refit.
    choices = [replace(choice, short_name=None, known_before=False) for choice in recipe.columns]
    essence = replace(recipe, columns=tuple(c for c in choices if c != ColumnChoice(c.name)))
    digest = hashlib.sha256(f"{source.digest}{essence!r}".encode()).hexdigest()
    unpooled = replace(recipe, pool_rare=False)
    dataset = Dataset(
        digest, table, unpooled, target, training, rows, left_out, (), schema, possible_subject
    )
    notices += [
        f"{quoted(name)} alone gives the target away. If it is not known beforehand, leave it out."
        for name in dataset.class_leaks[:5]
    ]
    dataset = replace(dataset, notices=tuple(notices), other_targets=other_targets)
    return _pooled(dataset) if recipe.pool_rare else dataset


def _pooled(dataset: Dataset) -> Dataset:
    fields, values = list(dataset.schema.fields), dataset.training.features.values
    for at, rare in dataset.rare_categories.items():
        fields[at], values[:, at] = sharing.pooled(
            fields[at], values[:, at], rare, dataset.subject_counts
        )
    schema = replace(dataset.schema, fields=tuple(fields))
    pools = listed(
        f"{counted(rare.sum(), 'value')} of {quoted(fields[at].name)}"
        for at, rare in dataset.rare_categories.items()
    )
    notice = f"Pooled as {quoted(sharing.OTHER)}, since each could be someone's name: {pools}."
    return replace(
        dataset,
        recipe=replace(dataset.recipe, pool_rare=True),
        schema=schema,
        training=replace(dataset.training, features=Features(values, schema.features)),
        notices=(*dataset.notices, notice) if pools else dataset.notices,
    )


def keeping_named_codes(table: Table, recipe: Recipe) -> Recipe:
    """A value that the user puts in an order is no missing code, whatever it looks like."""
    if "codes" not in table.possible:
        return recipe
    orders = {choice.name: choice.order for choice in recipe.columns if choice.order}
    if recipe.classes.order:
        orders[str(_with_roles(table, recipe, [])[0].target)] = recipe.classes.order
    for name, order in orders.items():
        column, named = table.column(name), set(map(code_key, order))
        for code in column.codes:
            if code.source == "a guess" and code_key(code.text) in named:
                recipe = recipe.with_missing(name, code.text, False)
    return recipe


def _field(column: Column, feature: Feature, title: str, table: Table, recipe: Recipe) -> Field:
    kind = "ordinal" if feature.ordered else column.kind
    question = table.questions.get(column.name, "")
    found = [code.text for code in column.codes if code.source not in ("offered", "usual")]
    # What the user calls missing is so in new rows too, even if no old row held it.
    missing = tuple(dict.fromkeys([*found, *recipe.said_of(column.name)[0]]))
    return Field(feature, kind, title, question, column.notation, missing, column.aliases)


def _with_range(field: Field, values: Floats) -> Field:
    if (categories := field.feature.categories) is not None:
        seen = set(pd.unique(values).tolist())
        return replace(field, unseen=tuple(c for at, c in enumerate(categories) if at not in seen))
    span = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    return field if np.isnan(span[0]) else replace(field, span=span)


def _target_field(table: Table, recipe: Recipe, target: Target, rows: Ints) -> TargetField:
    column = table.columns[target.name]
    feature = Feature(target.name, target.levels if column.has_labels else None)
    field = _field(column, feature, column_title(target.name, recipe, table), table, recipe)
    if not column.has_labels:
        field = _with_range(field, column.numbers()[rows])
    return TargetField(field, target.classes, target.levels, target.rank_of_level, target.cuts)


def _schema(table: Table, fields: tuple[Field, ...], target: TargetField) -> Schema:
    encoding = table.reading.encoding
    return Schema(
        fields,
        target,
        tuple(table.columns),
        table.reading.header_row == 0,
        None if not encoding or encoding.lower().startswith("utf") else encoding,
    )


def _with_roles(table: Table, recipe: Recipe, notices: list[str]) -> tuple[Recipe, tuple[str, ...]]:
    """The recipe with its roles decided and its names as in the file; other likely targets."""

    def spelled(name: str | None) -> str | None:
        return table.column(name).name if name else name

    columns = tuple(
        replace(choice, name=table.column(choice.name).name) for choice in recipe.columns
    )
    target, weight, group = spelled(recipe.target), spelled(recipe.weight), spelled(recipe.group)
    current = spelled(recipe.current) or None
    if weight is None:
        weight = roles.guess_weight(table, target) or ""
    others: list[str] = []
    if not target:
        dropped = {choice.name for choice in columns if choice.use is False}
        taken = {weight, group or "", current or "", *dropped}
        target, *others = likely_targets(table, taken, recipe.classes)
        notices += target_notices(table, target, others)
    if target in (weight, group):
        raise InputError(f"{quoted(target)} is the target, so it cannot weigh or group the rows.")
    if role := current and {weight: "weight", group: "group", target: "target"}.get(current):
        raise InputError(
            f"{quoted(current or '')} is the {role}, so it cannot be today's call too."
        )
    recipe = replace(recipe, target=target, weight=weight, group=group, current=current)
    return replace(recipe, columns=columns), tuple(others)


def _pinned_notices(table: Table, recipe: Recipe) -> list[str]:
    if not recipe.pinned:
        return []
    notices = [
        "This workspace keeps the target, classes, columns and kinds that an earlier release "
        "gave it. Newer guesses are only offered, on the Data page. Its numbers may have moved "
        "where a misreading has been mended since."
    ]
    notices += [
        f"Offered: {text[0].lower()}{text[1:]}."
        for guess, text in GUESSES.items()
        if guess in table.possible and guess in recipe.reading.without
    ]
    return notices


def _idle_codes(table: Table, recipe: Recipe) -> list[str]:
    """A missing code that no cell holds may be mistyped."""

    def idle(values: tuple[str, ...], columns: Iterable[Column]) -> list[str]:
        held = {code_key(text) for column in columns for text in column.missing_cells}
        return [value for value in values if code_key(value) not in held]

    found = {"No cell": idle(recipe.missing, table.columns.values())} | {
        f"No cell of {quoted(choice.name)}": idle(choice.missing, [table.column(choice.name)])
        for choice in recipe.columns
        if choice.missing
    }
    return [
        f"{where} holds the missing code {names(values, 'or')}."
        for where, values in found.items()
        if values
    ]


def _choose_features(
    table: Table, recipe: Recipe, rows: Ints
) -> tuple[list[Column], dict[str, str]]:
    free = [
        c
        for name, c in table.columns.items()
        if name not in (recipe.target, recipe.weight, recipe.group, recipe.current)
    ]
    guessed = {
        column.name: reason
        for column in free
        if recipe.column(column.name).use is None
        and (reason := roles.reason_to_leave_out(column, table, rows))
    }
    allowed = [column for column in free if recipe.column(column.name).use is not False]
    if len(guessed) == len(allowed):  # A column that only looks like a serial is the feature, then.
        guessed = {
            name: reason
            for name, reason in guessed.items()
            if reason not in (roles.COUNTER, roles.NAMES, roles.SERIAL)
        }
    used = [column for column in allowed if column.name not in guessed]
    if not used:
        raise InputError(f"No column is left to predict from. {_left_out_notice(guessed)}".strip())
    return used, guessed


def _left_out_notice(guessed: dict[str, str]) -> str:
    reasons = listed((f"{quoted(name)} ({why})" for name, why in guessed.items()), most=12)
    return f"Left out: {reasons}." if guessed else ""


def _feature_notices(recipe: Recipe, used: list[Column], guessed: dict[str, str]) -> list[str]:
    notices = [_left_out_notice(guessed)] if guessed else []
    if not recipe.weight:
        notices += [
            f"To weigh the rows by {quoted(name)}, choose it as the weight column."
            for name, reason in guessed.items()
            if reason == roles.WEIGHT
        ][:1]
    if offered := [column.name for column in used if may_be_ordered(column, recipe)]:
        notices.append(
            f"Offered: take {names(offered, most=5)} as ordered, by the codes or letters of the "
            "labels. As those may be mere codes, the labels are used without an order."
        )
    own = [notice for column in used for notice in column.notices]
    notices += own[:_MOST_COLUMN_NOTICES]
    if len(own) > _MOST_COLUMN_NOTICES:
        notices.append(f"And {len(own) - _MOST_COLUMN_NOTICES:,} more notices on other columns.")
    return notices


def may_be_ordered(column: Column, recipe: Recipe) -> bool:
    """Whether a column is used without the order that its codes or letters suggest."""
    choice, order = recipe.column(column.name), column.order
    if column.kind != "nominal" or choice.kind or choice.order or order is None:
        return False
    is_coded = bool(column.aliases) or not order.is_sure
    return is_coded and 2 < len(order.labels) <= FEW_VALUES


def _feature(column: Column, choice: ColumnChoice) -> Feature:
    if not column.has_labels:
        cuts = tuple(checked_cuts(choice.cuts, column.name).tolist()) if choice.cuts else None
        return Feature(column.name, cuts=cuts)
    if choice.order is not None:
        order = arrange(column.labels, column.without_codes(choice.order), column.name)
        return Feature(column.name, tuple(order), True)
    return Feature(column.name, tuple(column.labels), column.kind == "ordinal")
