"""The tables and data sets that were read last."""

from cautious.data.building import build_dataset, keeping_named_codes
from cautious.data.dataset import Dataset
from cautious.memo import Memo
from cautious.reading.recipe import Recipe
from cautious.reading.source import Source
from cautious.reading.table import Table, load_table


class DatasetCache:
    """Keys are digests of whole files, never samples of them."""

    def __init__(self, tables: int = 2, datasets: int = 3) -> None:
        self._tables, self._datasets = Memo(tables), Memo(datasets)

    def table(self, source: Source, recipe: Recipe) -> Table:
        key = source.digest, recipe.for_table
        return self._tables.get(key, lambda: load_table(source, recipe))

    def dataset(self, source: Source, recipe: Recipe) -> Dataset:
        def build() -> Dataset:
            kept = keeping_named_codes(self.table(source, recipe), recipe)
            return build_dataset(source, self.table(source, kept), kept)

        return self._datasets.get((source.digest, recipe), build)
