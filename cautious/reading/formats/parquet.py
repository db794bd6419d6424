"""Parquet, whose columns already have types."""

import pyarrow as pa
from pyarrow import parquet

from cautious.errors import InputError
from cautious.reading import limits
from cautious.reading.cells import Cells, unique_names
from cautious.reading.recipe import Reading


def read_parquet(content: bytes, keep_typed: bool) -> Cells:
    """Numbers stay numbers, and an ordered category keeps its order."""
    try:
        file = parquet.ParquetFile(pa.BufferReader(content))
        about = file.metadata
        limits.check_shape(about.num_rows, len(file.schema_arrow))
        groups = map(about.row_group, range(about.num_row_groups))
        limits.check_unpacked_size(sum(group.total_byte_size for group in groups))
        table = file.read()
        table.validate(full=True)
        cells = Cells(unique_names(table.column_names)[0], [], Reading())
        for name, column in zip(cells.names, table.columns, strict=True):
            if pa.types.is_dictionary(column.type) and column.type.ordered and len(column):
                categories = column.combine_chunks().dictionary.cast(pa.string())
                cells.declared[name] = tuple(categories.to_pylist())
            if name.startswith("__index_level_"):
                cells.left_out[name] = "row names"
            cells.columns.append(_plain(column))
            if keep_typed:
                cells.originals.append(column.to_pandas(integer_object_nulls=True))
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError("The Parquet file is damaged or cut short.") from error
    if not len(table):
        raise InputError("The file has a header but no rows of data.")
    return cells


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_float64(column.type):
        return column
    try:
        return column.cast(pa.string()).fill_null("")
    except pa.ArrowException:
        texts = ["" if cell is None else str(cell) for cell in column.to_pylist()]
        return pa.chunked_array([texts], pa.string())
