import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import ordinal_table
from scipy import sparse

from cautious import FrankHallClassifier, InputError

X, RANKS = ordinal_table(90, 3)
ORDER = ["low", "mid", "high"]
LABELS = np.array(ORDER)[RANKS]


@pytest.mark.parametrize("convert", [pl.from_pandas, pa.Table.from_pandas])
def test_other_frames_are_read_by_name_as_pandas_is(convert):
    model = FrankHallClassifier().fit(convert(X), RANKS)
    expected = FrankHallClassifier().fit(X, RANKS).predict_proba(X)
    np.testing.assert_array_equal(model.predict_proba(convert(X)), expected)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(convert(X[["visits", "dose", "site"]]))


ENUM = pl.Series("y", LABELS, pl.Enum(ORDER))
FRAME = pd.DataFrame({"y": pd.Categorical(LABELS, ORDER, ordered=True)})


@pytest.mark.parametrize("y", [ENUM, ENUM.to_frame(), FRAME, pa.table(FRAME), pa.table(FRAME)["y"]])
def test_a_declared_order_is_kept(y):
    assert FrankHallClassifier().fit(X, y).classes_.tolist() == ORDER


def test_an_enum_feature_is_ordered():
    (feature,) = FrankHallClassifier().fit(ENUM.to_frame(), RANKS).columns_
    assert (list(feature.categories), feature.ordered) == (ORDER, True)


@pytest.mark.parametrize(
    "y", [RANKS / 2, pd.cut(pd.Series(RANKS), 3), np.asarray(pd.cut(RANKS, 3))], ids=range(3)
)
def test_fractions_and_intervals_are_labels(y):
    expected = (FrankHallClassifier().fit(X, RANKS).predict(X) == RANKS).mean()
    assert FrankHallClassifier().fit(X, y).score(X, y) == expected


def test_sparse_input_within_the_limits():
    dense = X[["dose", "visits"]].fillna(0).to_numpy()
    model = FrankHallClassifier().fit(sparse.csr_array(dense), RANKS)
    expected = FrankHallClassifier().fit(dense, RANKS).predict_proba(dense)
    np.testing.assert_array_equal(model.predict_proba(sparse.coo_matrix(dense)), expected)
    with pytest.raises(InputError, match="50,000,000 cells"):
        model.fit(sparse.csr_array((100_000, 1000)), np.arange(100_000) % 2)
