"""The guesses that could change the answer, each with the change of recipe that flips it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cautious.data import roles
from cautious.data.building import may_be_ordered
from cautious.data.dataset import Dataset
from cautious.phrases import counted, names, quoted
from cautious.reading.layout.pairs import HALVES
from cautious.reading.layout.questions import UNTICKED
from cautious.reading.recipe import Guess, Recipe
from cautious.reading.values.columns import Column

Flip = Callable[[Recipe], Recipe]
# A guess about the rows or the classes bears on every answer, so it outweighs any feature's.
_EVERY_ANSWER = 2.0


@dataclass(frozen=True)
class Doubt:
    """`weight` is how closely the column goes with the target: 0 if no more than by chance."""

    sentence: str
    action: str
    flip: Flip
    weight: float = _EVERY_ANSWER


def doubts(dataset: Dataset, chosen: Recipe) -> list[Doubt]:
    """The weightiest first. What the user has `chosen` is no guess."""
    table, target = dataset.table, dataset.table.columns[dataset.target.name]
    found = [*_of_rows(dataset, chosen), *_of_target(dataset, target, chosen)]
    of_columns = {
        name: own
        for name, column in table.columns.items()
        if (own := list(_of_column(dataset, column, chosen)))
    }
    weights = table.relations.strengths(target.name, of_columns)
    for name, own in of_columns.items():
        found += [replace(doubt, weight=weights.get(name, 0.0)) for doubt in own]
    return sorted(found, key=lambda doubt: -doubt.weight)


def _of_rows(dataset: Dataset, chosen: Recipe) -> Iterator[Doubt]:
    made, filled = dataset.table.possible - {*chosen.reading.without}, dataset.recipe
    if "previews" in made:
        sentence = "The survey's previews, tests and spam are skipped."
        yield Doubt(sentence, "Keep these rows", _without("previews"))
    if "hidden" in made:
        sentence = "Rows or columns that the sheet hides are used like the rest."
        yield Doubt(sentence, "Leave them out", _without("hidden"))
    if filled.group and chosen.group is None:
        sentence = f"{quoted(filled.group)} is taken for a subject, whose rows stay together."
        yield Doubt(sentence, "It is no subject", partial(replace, group=""))
    if subject := dataset.possible_subject:
        sentence = f"{quoted(subject)} may be a subject that has several rows."
        yield Doubt(sentence, "Keep its rows together", partial(replace, group=subject))
    if filled.weight and chosen.weight is None:
        sentence = f"{quoted(filled.weight)} is taken for the weight of each row."
        yield Doubt(sentence, "It is no weight", partial(replace, weight=""))
    for name in dataset.class_leaks if len(dataset.features) > 1 else ():
        sentence = f"{quoted(name)} alone gives the target away, and may not be known beforehand."
        yield Doubt(sentence, "Leave it out", _with_column(name, use=False))


def _of_target(dataset: Dataset, column: Column, chosen: Recipe) -> Iterator[Doubt]:
    if chosen.classes.order is None and not chosen.classes.merges:
        yield from _of_codes(column, "set aside, as no answer", "Keep these rows")
    yield from _of_spelling(column)


def _of_column(dataset: Dataset, column: Column, chosen: Recipe) -> Iterator[Doubt]:
    name, title = column.name, quoted(column.name)
    reason = dataset.left_out.get(name)
    if reason in (roles.ID, roles.SERIAL, roles.NAMES, roles.DATE, roles.COUNTER):
        yield Doubt(f"{title} is left out: {reason}.", "Use it", _with_column(name, use=True))
    if reason == roles.WEIGHT and not dataset.recipe.weight:
        sentence = f"{title} {reason}, and is not used."
        yield Doubt(sentence, "Weigh the rows by it", partial(replace, weight=name))
    if name not in dataset.kinds:
        return
    if chosen.column(name).order is None:
        yield from _of_codes(column, "read as missing", "Keep as a value")
    yield from _of_spelling(column)
    if may_be_ordered(column, chosen):
        sentence = f"{title} is used without an order, but may run {_run(column)}."
        yield Doubt(sentence, "Use that order", _with_column(name, kind="ordinal"))
    if "order" in column.guesses and chosen.column(name).order is None:
        sentence = f"{title} is taken as ordered, {_run(column)}."
        yield Doubt(sentence, "It has no order", _with_column(name, kind="nominal"))
    if "postcode" in column.guesses:
        sentence = f"{title} is read as codes, like {quoted(column.labels[0])}."
        yield Doubt(sentence, "Read as numbers", _with_column(name, kind="numeric"))
    if "" in dict(column.aliases):
        sentence = f"{title} is read as a tick box, where an empty cell is “no”."
        yield Doubt(sentence, "Empty is unknown", _with_values(name, [UNTICKED], True))
    if name.endswith(HALVES[0]) and "pairs" in dataset.table.possible:
        sentence = f"{quoted(name.removesuffix(HALVES[0]))} is read as two numbers."
        yield Doubt(sentence, "Keep pairs whole", _without("pairs"))


def _of_codes(column: Column, fate: str, action: str) -> Iterator[Doubt]:
    if codes := [code for code in column.codes if code.source == "a guess" and code.count]:
        texts, count = [code.text for code in codes], sum(code.count for code in codes)
        cells = f"{counted(count, 'cell')} of {names(texts, 'or', 3)}"
        sentence = f"In {quoted(column.name)}, {cells} {'is' if count == 1 else 'are'} {fate}."
        yield Doubt(sentence, action, _with_values(column.name, texts, False))


def _of_spelling(column: Column) -> Iterator[Doubt]:
    title = quoted(column.name)
    if "decimal" in column.guesses:
        mark, other = ("comma", ".") if column.notation.comma else ("point", ",")
        action = f"It is the {'point' if other == '.' else 'comma'}"
        sentence = f"In {title}, the decimal mark is taken to be the {mark}."
        yield Doubt(sentence, action, _with_reading(decimal=other))
    if "day first" in column.guesses:
        sentence = f"In {title}, the day is taken to come before the month."
        yield Doubt(sentence, "The month is first", _with_reading(day_first=False))


def _run(column: Column) -> str:
    return f"from {quoted(column.labels[0])} to {quoted(column.labels[-1])}"


def _with_column(name: str, **changes: Any) -> Flip:
    return lambda recipe: recipe.with_column(name, **changes)


def _with_reading(**changes: Any) -> Flip:
    return lambda recipe: replace(recipe, reading=replace(recipe.reading, **changes))


def _without(guess: Guess) -> Flip:
    return lambda recipe: recipe.with_guess(guess, False)


def _with_values(name: str, values: list[str], are_missing: bool) -> Flip:
    def flip(recipe: Recipe) -> Recipe:
        for value in values:
            recipe = recipe.with_missing(name, value, are_missing)
        return recipe

    return flip
