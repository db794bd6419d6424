"""Putting a study's data sets together, with each one's target and classes in view."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.analysis.store import Store
from cautious.data.samples import SAMPLES, sample_key
from cautious.errors import InputError
from cautious.phrases import quoted, shorten
from cautious.reading import limits
from cautious.reading.cells import unique_names
from cautious.reading.source import Source
from cautious.studies import statements
from cautious.studies.entries import Entry, Preview
from cautious.studies.outlines import twins
from cautious.ui import state, text, widgets

_MOST_BYTES = 2 * limits.FILE_BYTES


@dataclass
class _Shelf:
    """`uploads` counts them, so that the uploader starts empty after each."""

    entries: dict[str, Entry] = field(
        default_factory=lambda: {key: Entry.of_sample(key) for key in SAMPLES}
    )
    previews: dict[tuple[Entry, int], Preview] = field(default_factory=dict)
    uploads: int = 0

    def add(self, entry: Entry) -> None:
        held = sum(len(each.source.content) for each in (*self.entries.values(), entry))
        if held > _MOST_BYTES:
            raise InputError(f"A study here holds {_MOST_BYTES // limits.MEGABYTE} MB of files.")
        self.entries[unique_names([*self.entries, entry.source.stem])[0][-1]] = entry

    def read(self, n_classes: int) -> dict[str, tuple[Entry, Preview]]:
        keys = {name: (entry, n_classes) for name, entry in self.entries.items()}
        self.previews = {key: self.previews[key] for key in keys.values() if key in self.previews}
        with widgets.progress("Reading the data sets") as update:
            for done, key in enumerate(keys.values()):
                update(done, len(keys))
                if key not in self.previews:
                    store = state.SHARED if sample_key(key[0].source) else Store()
                    self.previews[key] = key[0].preview(n_classes, store)
        return {name: (key[0], self.previews[key]) for name, key in keys.items()}


def picker(analysis: Analysis) -> dict[str, tuple[Entry, Preview]]:
    """By name, all that are in the study, readable or not."""
    shelf = state.visit().kept(_Shelf)
    text.heading("Data sets", "Check each one's target and classes before you run.")
    listing = st.container(gap="xsmall")
    _offers(shelf, analysis)
    _uploader(shelf)
    n_classes = widgets.remembered(
        st.number_input,
        "Classes for numeric targets",
        "study-classes",
        5,
        min_value=2,
        max_value=limits.CLASSES,
        width=220,
        help="Of equal size; the paper tries 5, 7 and 9. A data set's own cuts are kept.",
    )
    with listing:
        read = shelf.read(n_classes)
        for name, (entry, preview) in read.items():
            _card(shelf, name, entry, preview)
        outlines = {name: each.outline for name, (_, each) in read.items() if each.outline}
        for group in twins(outlines):
            st.warning(text.literal(statements.in_twice(group)))
    return read


def _adding(shelf: _Shelf, name: str, make: Callable[[], Entry]) -> None:
    try:
        shelf.add(make())
    except InputError as error:
        state.notify(f"{quoted(name)} was not added. {error}")


def _offers(shelf: _Shelf, analysis: Analysis) -> None:
    recipe = analysis.settings.recipe
    if not sample_key(analysis.source):
        recipe = replace(recipe, target=analysis.dataset.target.name)
    loaded = Entry(analysis.source, recipe, analysis.source.name)
    held = [(each.source, each.recipe) for each in shelf.entries.values()]
    sources = {sample_key(source) for source, _ in held}
    absent = {key: sample.title for key, sample in SAMPLES.items() if key not in sources}
    with st.container(horizontal=True, gap="xsmall"):
        if (loaded.source, loaded.recipe) not in held:
            st.button(
                text.literal(f"Add the loaded table, {shorten(loaded.source.stem, 30)}"),
                icon=":material/add:",
                on_click=_adding,
                args=(shelf, loaded.file_name, lambda: loaded),
                help="As it is set up on the Data page.",
            )
        if absent:
            with st.popover("Add a sample"):
                for key, title in absent.items():
                    st.button(
                        title, on_click=_adding, args=(shelf, key, partial(Entry.of_sample, key))
                    )
        if shelf.entries:
            st.button("Remove all", on_click=shelf.entries.clear)


def _uploader(shelf: _Shelf) -> None:
    key = f"study-files-{shelf.uploads}"

    def take() -> None:
        for file in st.session_state[key]:
            _adding(shelf, file.name, partial(Entry.of_file, Source(file.name, file.getvalue())))
        shelf.uploads += 1

    st.file_uploader(
        "Add your own tables or workspaces",
        key=key,
        on_change=take,
        accept_multiple_files=True,
        help="To leave columns out or merge classes, set a table up on the Data page first.",
    )


def _card(shelf: _Shelf, name: str, entry: Entry, preview: Preview) -> None:
    def change(new: Entry) -> None:
        shelf.entries[name] = new

    def remove() -> None:
        shelf.entries.pop(name, None)

    key = widgets.scoped("study-set", name, entry.source.digest)
    is_guess = entry.recipe.target is None and not sample_key(entry.source)
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=key):
        about = text.literal(str(preview.outline or preview.problem))
        if preview.problem:
            about = f":red[**Left out.**] {about}"
        elif is_guess:
            about += " :orange[**The target is a guess.**]"
        st.markdown(f"**{text.literal(name)}** &ensp; {about}", width="stretch")
        if preview.columns:
            with st.popover("Correct", key=f"{key}-correct"):
                _corrections(key, entry, preview, change)
        st.button(
            "Remove",
            key=f"{key}-remove",
            type="tertiary",
            on_click=remove,
        )


def _corrections(key: str, entry: Entry, preview: Preview, change: Callable[[Entry], None]) -> None:
    widgets.pick(
        "Target",
        f"{key}-target",
        {column: shorten(column, 60) for column in preview.columns},
        preview.target,
        lambda column: change(entry.with_target(column)),
        help="The column to predict.",
    )
    if preview.levels:
        known = preview.levels if preview.outline else ()
        widgets.pick(
            "Classes, lowest first",
            f"{key}-order",
            {level: shorten(level, 60) for level in preview.levels},
            list(known if entry.order is None else entry.order),
            lambda order: change(replace(entry, order=tuple(order))),
            st.multiselect,
            wrap=True,
            select_all=False,
            help="To change the order, clear the box and pick them again.",
        )
