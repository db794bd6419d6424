"""What has been read and fitted, kept within bounds."""

from cautious.aliases import Ints
from cautious.analysis.fits import Fits
from cautious.analysis.memo import Memo
from cautious.analysis.settings import Fit
from cautious.data.dataset import Dataset, build_dataset, keeping_named_codes
from cautious.features.subjects import find_subjects
from cautious.reading.recipe import Recipe
from cautious.reading.source import Source
from cautious.reading.table import Table, load_table


class Store:
    """Keys are digests of whole files, never samples of them."""

    def __init__(self, tables: int = 2, datasets: int = 3, fits: int = 6) -> None:
        self._tables, self._datasets, self._fits = Memo(tables), Memo(datasets), Memo(fits)
        self._subjects = Memo(datasets)

    def table(self, source: Source, recipe: Recipe) -> Table:
        key = source.digest, recipe.for_table
        return self._tables.get(key, lambda: load_table(source, recipe))

    def dataset(self, source: Source, recipe: Recipe) -> Dataset:
        def build() -> Dataset:
            kept = keeping_named_codes(self.table(source, recipe), recipe)
            return build_dataset(source, self.table(source, kept), kept)

        return self._datasets.get((source.digest, recipe), build)

    def subjects(self, dataset: Dataset) -> Ints | None:
        return self._subjects.get(dataset.digest, lambda: find_subjects(dataset.training))

    def fits(self, dataset: Dataset, fit: Fit, by_subject: bool = False) -> Fits:
        """With `by_subject`, no fold parts the copies of a row."""
        subjects = self.subjects(dataset) if by_subject else None
        if subjects is dataset.training.groups:
            subjects = None
        key = dataset.digest, fit.learner_key, subjects is None
        return self._fits.get(key, lambda: Fits(dataset.training, fit, subjects))
