"""What each visitor has loaded and chosen.

Samples and all that is fitted on them are shared. A visitor's own data lives only in their
`Visit`, which visits.py lets go once their tab has closed.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, is_dataclass, replace
from itertools import count
from typing import Any, TypeVar

import streamlit as st

from cautious.analysis.analysis import Analysis, sample_settings
from cautious.analysis.approved import ApprovedModel, Predictor
from cautious.analysis.settings import Settings
from cautious.analysis.store import Store
from cautious.data.dataset import Dataset
from cautious.data.samples import SAMPLES, sample_key, sample_source
from cautious.errors import InputError
from cautious.learners.catalogue import RECOMMENDED_LEARNER
from cautious.phrases import quoted
from cautious.reading.recipe import Recipe
from cautious.reading.source import Source

T = TypeVar("T")
# The key of the newest upload's desk, and the address's word for any upload.
OWN, UPLOAD = "own", "upload"
# A visit keeps this many uploads, and as many that wait for an answer.
MOST_UPLOADS = 4
SHARED = Store(tables=8, datasets=24, fits=20)
_NOT_CARRIED = ("folds", "seed", "cost", "tree", "learner")


class EndOfPage(Exception):
    """Raised where a page has nothing more to show."""


@dataclass
class _Keeper:
    _kept: dict[type, Any] = field(default_factory=dict, kw_only=True)

    def kept(self, kind: type[T]) -> T:
        """A page's own state: one instance of its class, made with no arguments when first used."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        return self._kept[kind]


@dataclass
class Desk(_Keeper):
    """One data set, or one approved model, and the work on it."""

    source: Source
    settings: Settings
    model: ApprovedModel | None = None

    @property
    def row(self) -> int | None:
        """The chosen row, counted from 1 in the file."""
        return self.settings.row

    @row.setter
    def row(self, number: int | None) -> None:
        self.settings = replace(self.settings, row=number)


@dataclass
class Draft:
    """A file or a recipe that replaces nothing until it gives a usable data set.

    `follows_sidebar`: it brings no model settings of its own. `reread`: its columns may have
    changed under the user's choices.
    """

    source: Source
    settings: Settings
    checked: bool = False
    problem: str | None = None
    has_table: bool = True
    follows_sidebar: bool = False
    reread: bool = False


@dataclass
class Visit(_Keeper):
    """`desks` are in the order of their last use."""

    desks: dict[str, Desk] = field(default_factory=dict)
    current: str = "concrete"
    draft: Draft | None = None
    # Drafts that were left for other data, by their file's digest.
    set_aside: dict[str, Draft] = field(default_factory=dict)
    store: Store = field(default_factory=Store)
    notices: list[str] = field(default_factory=list)
    # The address names an upload that the visit does not have.
    lost_upload: bool = False
    # The values of widgets that matter only to their page, by key.
    controls: dict[str, Any] = field(default_factory=dict)

    @property
    def model(self) -> ApprovedModel | None:
        """The approved model in use."""
        return self.desks[self.current].model if self.current in self.desks else None

    @property
    def uploads(self) -> list[str]:
        """The keys of the desks that hold no sample, the last used last."""
        return [key for key in list(self.desks) if key not in SAMPLES]

    @property
    def size(self) -> int:
        """The bytes of the files that only this visit holds."""
        return sum(len(file.content) for file in set(_files_in(self)) if not _is_shared(file))

    def branched(self) -> "Visit":
        """The same data and settings for another tab, whose changes then stay its own."""
        desks = {
            key: Desk(each.source, each.settings, each.model) for key, each in self.desks.items()
        }
        return Visit(desks, self.current, store=self.store)

    def empty(self) -> None:
        """Let go of everything, whoever still holds the visit."""
        vars(self).update(vars(Visit()))


def _files_in(held: object, depth: int = 8) -> Iterator[Source]:
    """Also those in the state that pages keep."""
    if isinstance(held, Source):
        yield held
    elif depth and (isinstance(held, dict | list) or is_dataclass(held)):
        parts = held if isinstance(held, dict | list) else getattr(held, "__dict__", {})
        for each in list(parts.values() if isinstance(parts, dict) else parts):
            yield from _files_in(each, depth - 1)


@dataclass
class Tab:
    """One load of a browser tab: how it found its visit, and what it has drawn since."""

    # The key to its visit, and the address that it was opened with.
    key: str = ""
    link: dict[str, str] | None = None
    link_was_read: bool = False
    has_arrived: bool = False
    # The browser has said whether it had a visit. If so, that was either resumed or lost.
    is_answered: bool = False
    is_resumed: bool = False
    lost_visit: bool = False
    is_blank: bool = False
    is_forgotten: bool = False
    echo: str = ""
    has_finished_a_run: bool = False
    page: str = ""
    wanted_page: str | None = None
    page_of: dict[str, str] = field(default_factory=dict)
    # By a number box's key: the value that it shows, and why it refused a text in its place.
    refusals: dict[str, tuple[str, str]] = field(default_factory=dict)
    drawn_in_run: Counter[str] = field(default_factory=Counter)

    def begin_run(self, page: str) -> None:
        if page != self.page:
            self.refusals.clear()
        self.page = page
        self.drawn_in_run.clear()

    def is_new(self, key: str) -> bool:
        """On another page the same key is a new widget, which the browser starts at its default."""
        moved, self.page_of[key] = self.page_of.get(key) != self.page, self.page
        return moved


@dataclass
class _Server:
    opening: Draft | ApprovedModel | None = None


_server = _Server()


def start_with(opening: Draft | ApprovedModel) -> None:
    """Every visitor opens on this, as given on the command line."""
    _server.opening = opening


def is_opening_file(source: Source) -> bool:
    return _server.opening is not None and source is _server.opening.source


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = own = Visit()
        if isinstance(_server.opening, Draft):
            own.draft = replace(_server.opening)
        elif _server.opening:
            use_model(_server.opening)
    return st.session_state["visit"]


def tab() -> Tab:
    if "tab" not in st.session_state:
        st.session_state["tab"] = Tab()
    return st.session_state["tab"]


def numbered(key: str) -> str:
    """A key for a widget that one run may draw several times."""
    tab().drawn_in_run[key] += 1
    return f"{key}-{tab().drawn_in_run[key]}"


def notify(notice: str) -> None:
    """Plain text that stays in view, wherever the page is scrolled, until the next action."""
    visit().notices.append(notice)


def desk(key: str | None = None) -> Desk:
    desks, key = visit().desks, key or visit().current
    if key not in desks:
        desks[key] = Desk(sample_source(key), sample_settings(key))
    return desks[key]


def _is_shared(source: Source) -> bool:
    return bool(sample_key(source)) or is_opening_file(source)


def store_for(source: Source) -> Store:
    return SHARED if _is_shared(source) else visit().store


def analysis() -> Analysis:
    """The current data set under the current settings."""
    own = desk()
    if own.model:
        raise InputError("This needs training rows, and the approved model in use holds none.")
    result = Analysis(own.source, own.settings, store_for(own.source))
    own.settings = result.settings
    visit().notices += result.resets
    return result


def predictor() -> Predictor:
    """The approved model in use, or else the analysis."""
    own = desk()
    return own.model.changed(scenarios=own.settings.scenarios) if own.model else analysis()


def use_model(model: ApprovedModel) -> None:
    set_draft_aside()
    if (key := model.source.digest) not in visit().desks:
        _make_room()
        visit().desks[key] = Desk(model.source, model.settings, model)
    _use(key)


def leave_model() -> None:
    """Back to the data last used. The model stays under Data set."""
    switch_to(_last_with_rows())


def _last_with_rows() -> str:
    own = visit()
    keys = [own.current, *reversed(own.desks), Visit.current]
    return next(key for key in keys if desk(key).model is None)


def row(current: Analysis) -> int:
    """The chosen row's position in the data set; at first, one that shows the point."""
    own = desk()
    position = current.telling_row() if own.row is None else current.dataset.position_of(own.row)
    wanted, own.row = own.row, current.dataset.row_number(position)
    if wanted not in (None, own.row):
        why = "is not in the table" if wanted > len(current.dataset.table) else "is left out"
        notify(f"Row {wanted:,} {why}, so this is row {own.row:,}.")
    return position


def choose_row(number: int | None) -> None:
    desk().row = number


def change(**changes: Any) -> None:
    """Change fields of the settings. A value that cannot be used becomes a notice."""
    try:
        desk().settings = desk().settings.changed(**changes)
    except InputError as error:
        visit().notices.append(str(error))


def switch_to(key: str) -> None:
    """To a desk, or back to a draft that was set aside.

    Each data set keeps its own recipe, costs, tree and scenarios; the rest comes along. The
    learner does so only between samples that start with the same one.
    """
    own = visit()
    waiting = own.set_aside.pop(key, None)
    set_draft_aside()
    if waiting:
        own.draft, tab().wanted_page = waiting, "data"
        return
    settings = carried_into(desk(key).settings)
    if {key, own.current} <= SAMPLES.keys() and (
        sample_settings(key).fit.learner == sample_settings(own.current).fit.learner
    ):
        settings = settings.changed(learner=desk().settings.fit.learner)
    if desk(key).model is None:
        desk(key).settings = settings
    _use(key)


def _use(key: str) -> None:
    own = visit()
    own.desks[key] = own.desks.pop(key)
    own.current, own.draft = key, None
    accept_loss()


def accept_loss() -> None:
    """The visitor was told that their upload is gone, and has moved on."""
    if visit().lost_upload:
        visit().lost_upload = tab().lost_visit = False


def set_draft_aside() -> None:
    """It stays under Data set, unless no table could be read from it."""
    own = visit()
    draft, own.draft = own.draft, None
    if draft and draft.has_table:
        own.set_aside[draft.source.digest] = draft
        if len(own.set_aside) > MOST_UPLOADS:
            _tell_dropped(own.set_aside.pop(next(iter(own.set_aside))).source)


def _make_room() -> None:
    own = visit()
    if len(own.uploads) >= MOST_UPLOADS:
        _tell_dropped(own.desks.pop(own.uploads[0]).source)


def _tell_dropped(source: Source) -> None:
    notify(f"{quoted(source.name)} was dropped: a visit keeps the {MOST_UPLOADS} last used files.")


def carried_into(settings: Settings) -> Settings:
    now = desk(_last_with_rows()).settings
    changes = {
        name: section.value(option)
        for section in (now.fit, now.decision)
        for name, option in section.declared().items()
        if option.is_scalar and name not in _NOT_CARRIED
    }
    if "custom" not in (now.decision.cost, settings.decision.cost):
        changes["cost"] = now.decision.cost
    if "hand" not in (now.fit.tree, settings.fit.tree):
        changes["tree"] = now.fit.tree
    return settings.changed(**changes)


def being_edited() -> Draft:
    """What the Data page shows: the draft, or else the current data set."""
    return visit().draft or Draft(desk().source, desk().settings, checked=True)


def edit_recipe(edit: Callable[[Recipe], Recipe], reread: bool = False) -> None:
    base = being_edited()
    try:
        settings = replace(base.settings, recipe=edit(base.settings.recipe))
        visit().draft = Draft(
            base.source, settings, follows_sidebar=base.follows_sidebar, reread=reread
        )
    except InputError as error:
        visit().notices.append(str(error))


def settle_draft() -> None:
    """Put a draft to use if it can be; otherwise note why not."""
    own = visit()
    if (draft := own.draft) is None or draft.checked:
        return
    with st.spinner("Reading the data…"):
        try:
            dataset = _read(draft)
        except InputError as error:
            draft.checked, draft.problem = True, str(error)
            return
        draft.checked = True
        if dataset.order_is_certain and own.draft is draft:
            _adopt(draft)


def _read(draft: Draft) -> Dataset:
    store, recipe, draft.has_table = store_for(draft.source), draft.settings.recipe, False
    store.table(draft.source, recipe)
    draft.has_table = True
    try:
        return store.dataset(draft.source, recipe)
    except InputError:
        if not draft.reread or recipe == Recipe(recipe.reading):
            raise
    visit().notices.append(
        "Read this way, the table no longer fits your choices, so they were reset."
    )
    draft.settings = replace(draft.settings, recipe=Recipe(recipe.reading))
    return _read(draft)


def _adopt(draft: Draft) -> None:
    own = visit()
    key = next((key for key, each in own.desks.items() if each.source is draft.source), None)
    if key is not None:
        own.desks[key].settings = replace(own.desks[key].settings, recipe=draft.settings.recipe)
    else:
        settings = draft.settings
        if draft.follows_sidebar:
            settings = carried_into(settings).changed(learner=RECOMMENDED_LEARNER)
        _add_upload(Desk(draft.source, settings))
    own.set_aside.pop(draft.source.digest, None)
    _use(key or OWN)


def _add_upload(new: Desk) -> None:
    own = visit()
    if earlier := own.uploads:
        name = quoted(own.desks[earlier[-1]].source.name)
        notify(f"Your work on {name} is kept, under Data set.")
    _make_room()
    free = next(key for number in count(1) if (key := f"earlier-{number}") not in own.desks)
    own.desks = {free if key == OWN else key: each for key, each in own.desks.items()} | {OWN: new}
