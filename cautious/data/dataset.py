"""A table under a recipe: features, an ordered target, weights and groups."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cautious.aliases import Bools, Floats, Ints
from cautious.data import roles, sharing
from cautious.data.target import Target
from cautious.features.leaks import class_leaks, line_leaks
from cautious.features.schema import Schema
from cautious.features.subjects import find_subjects
from cautious.features.training import Cases, Feature, Training
from cautious.phrases import shorten
from cautious.reading.recipe import Recipe
from cautious.reading.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    """`rows` are the table's rows that have a class. `recipe` has its roles filled in.

    `possible_subject` is a column that may name a repeated subject, of which the user has not said.
    `other_targets` are about as likely as a guessed target.
    """

    digest: str
    table: Table
    recipe: Recipe
    target: Target
    training: Training
    rows: Ints
    left_out: dict[str, str]
    notices: tuple[str, ...]
    schema: Schema
    possible_subject: str | None = None
    other_targets: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.classes

    @property
    def features(self) -> tuple[Feature, ...]:
        return self.training.features.columns

    @property
    def order_is_certain(self) -> bool:
        return self.target.order_source is not None

    @cached_property
    def class_weights(self) -> Floats:
        return np.bincount(self.training.ranks, self.training.weights, len(self.classes)).astype(
            float
        )

    @cached_property
    def cases(self) -> Cases:
        """With the copies of a row, and the rows of a group, as one subject."""
        return self.training.cases(find_subjects(self.training))

    @cached_property
    def kinds(self) -> dict[str, str]:
        return {
            f.name: "numeric" if f.categories is None else "ordinal" if f.ordered else "nominal"
            for f in self.features
        }

    def row_number(self, position: int) -> int:
        """A row's number in the file, from 1 below the header."""
        return int(self.rows[position]) + 1

    def position_of(self, number: int) -> int:
        """The position of the file's row with this number, or of the next one that has a class."""
        return min(int(np.searchsorted(self.rows, number - 1)), len(self) - 1)

    def title(self, name: str) -> str:
        """A column's short name, or its own name shortened."""
        return column_title(name, self.recipe, self.table)

    def full_name(self, name: str) -> str:
        question = self.table.questions.get(name, name)
        return name if question in ("", name) else f"{name}: {question}"

    @property
    def titles(self) -> tuple[str, ...]:
        """One for each feature, all different."""
        return self.schema.titles

    @cached_property
    def class_leaks(self) -> list[str]:
        """The features that alone give the class away, unless they are known beforehand."""
        leaks = class_leaks(self.training)
        return [name for name in leaks if not self.recipe.column(name).known_before]

    def line_leaks(self, line: str) -> list[str]:
        """The features that alone give the side of a line away, unless known beforehand."""
        leaks = line_leaks(self.training, self.classes.index(line))
        return [name for name in leaks if not self.recipe.column(name).known_before]

    @cached_property
    def subject_counts(self) -> sharing.SubjectCounts:
        return sharing.SubjectCounts(self.training.copies, self.cases.subjects)

    def names_people(self, name: str) -> bool:
        """Whether a column is a subject, an ID or free text, none of whose cells may be shared."""
        reason = roles.reason_to_leave_out(self.table.columns[name], self.table, self.rows)
        is_subject = name in (self.recipe.group, self.possible_subject)
        return is_subject or name in self.table.left_out or reason in roles.PERSONAL

    def shared_schema(self) -> Schema:
        """Without the stray cells that a schema can quote."""
        target, *fields = (
            sharing.without_stray_cells(field, self.table.columns[field.name])
            for field in (self.schema.target.field, *self.schema.fields)
        )
        return replace(
            self.schema, fields=tuple(fields), target=replace(self.schema.target, field=target)
        )

    def shared_notices(self) -> list[str]:
        """The notices, quoting only what a model of this data set holds anyway."""
        schema = self.shared_schema()
        public = [*self.table.columns, *self.table.sheets, *self.target.levels, sharing.OTHER]
        for field in (*schema.fields, schema.target.field):
            public += [field.title, *field.missing, *(field.feature.categories or ())]
        return sharing.without_cells(self.notices, public)

    @cached_property
    def rare_categories(self) -> dict[int, Bools]:
        """By a feature's position, the categories that could be someone's name."""
        found = {
            at: sharing.rare_categories(
                field,
                self.training.features.values[:, at],
                self.subject_counts,
                self.names_people(field.name),
            )
            for at, field in enumerate(self.schema.fields)
            if field.feature.categories is not None and not self.recipe.pool_rare
        }
        return {at: rare for at, rare in found.items() if rare.any()}


def column_title(name: str, recipe: Recipe, table: Table) -> str:
    return recipe.column(name).short_name or shorten(table.titles.get(name, name))
