"""What has been read and fitted, kept within bounds."""

from cautious.analysis.fits import Fits
from cautious.analysis.memo import Memo
from cautious.analysis.settings import Fit
from cautious.data.dataset import Dataset, build_dataset
from cautious.reading.recipe import Recipe
from cautious.reading.source import Source
from cautious.reading.table import Table, load_table


class Store:
    """Keys are digests of whole files, never samples of them."""

    def __init__(self, tables: int = 2, datasets: int = 3, fits: int = 4) -> None:
        self._tables, self._datasets, self._fits = Memo(tables), Memo(datasets), Memo(fits)

    def table(self, source: Source, recipe: Recipe) -> Table:
        key = source.digest, recipe.reading, recipe.kinds
        return self._tables.get(key, lambda: load_table(source, recipe.reading, dict(recipe.kinds)))

    def dataset(self, source: Source, recipe: Recipe) -> Dataset:
        key = source.digest, recipe
        return self._datasets.get(
            key, lambda: build_dataset(source, self.table(source, recipe), recipe)
        )

    def fits(self, dataset: Dataset, fit: Fit) -> Fits:
        return self._fits.get(
            (dataset.digest, fit.learner_key), lambda: Fits(dataset.training, fit)
        )
