"""New rows for the Predict page: from a file, or typed in."""

from typing import Any

import pandas as pd
import streamlit as st

from cautious.analysis.analysis import Analysis
from cautious.data.new_rows import NewRows, read_new_rows, typed_rows
from cautious.reading.reader import sheet_names
from cautious.ui import state, text, uploads, widgets

_MOST_TYPED_COLUMNS = 100


def from_file(analysis: Analysis) -> NewRows | None:
    desk, uploader_key = state.desk(), widgets.scoped("new-rows", id(state.desk()))
    uploads.uploader(
        "File of new rows",
        uploader_key,
        lambda file: setattr(desk, "new_rows", file),
        f"{uploads.FORMATS}. Columns match by name, in any order.",
    )
    if (source := desk.new_rows) is None:
        return None
    uploads.kept_files(uploader_key, [source.name], lambda: setattr(desk, "new_rows", None))
    key = widgets.scoped("new-sheet", source.digest)
    sheets = sheet_names(source)
    sheet = (
        st.selectbox(
            "Sheet",
            sheets,
            None,
            key=key,
            placeholder="the first table",
            width=320,
            persist_state="session",
        )
        if len(sheets) > 1
        else None
    )
    # In the visitor's own store: new rows are private even when the model is a sample's.
    with st.spinner("Reading the new rows…"):
        return state.visit().new_rows.get(
            (source.digest, analysis.dataset.digest, sheet),
            lambda: read_new_rows(source, analysis.dataset, sheet),
        )


def _with_columns_of(example: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """Typed rows, once the features have changed. A new or retyped column starts empty."""
    numeric = set(example.select_dtypes("number"))
    same = [name for name in rows if (name in numeric) == (rows[name].dtype.kind in "fiu")]
    kinds = {name: float if name in numeric else str for name in example}
    return rows[same].reindex(columns=example.columns).astype(kinds)


def typed(analysis: Analysis) -> NewRows | None:
    dataset, desk = analysis.dataset, state.desk()
    features = dataset.features[:_MOST_TYPED_COLUMNS]
    config: dict[str, Any] = {}
    for feature, title in zip(features, dataset.titles, strict=False):
        about = text.literal(dataset.full_name(feature.name))
        if feature.categories is not None:
            config[feature.name] = st.column_config.SelectboxColumn(
                title, help=about, options=feature.categories
            )
        elif dataset.table.columns[feature.name].kind == "date":
            config[feature.name] = st.column_config.TextColumn(
                title, help=f"{about}, like 2024-12-31"
            )
        else:
            config[feature.name] = st.column_config.NumberColumn(title, help=about)
    first = dataset.table.frame()[list(config)].iloc[dataset.rows[:1]].reset_index(drop=True)
    example = first.astype(dict.fromkeys(first.select_dtypes(exclude="number"), str))
    key = widgets.scoped("typed", analysis.source.digest, example.dtypes.to_dict())
    # The editor forgets its edits on a page switch, so it restarts from the rows last seen.
    if desk.typed_rows is None:
        desk.typed_rows = [key, example, example]
    elif desk.typed_rows[0] != key:
        kept = _with_columns_of(example, desk.typed_rows[2])
        desk.typed_rows = [key, kept, kept]
    elif key not in st.session_state:
        desk.typed_rows[1] = desk.typed_rows[2]
    st.caption(
        "The first row is an example to overwrite. Add rows at the bottom, or paste them. An "
        "empty cell is unknown."
    )
    rows = st.data_editor(
        desk.typed_rows[1],
        key=key,
        num_rows="dynamic",
        column_config=config,
        hide_index=True,
        placeholder="",
    )
    desk.typed_rows[2] = rows = rows.reset_index(drop=True)
    return typed_rows(rows, dataset) if len(rows) else None
