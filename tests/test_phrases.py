import pytest

from cautious.phrases import percent


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"),
        (0.0001, "under 0.1%"),
        (0.004, "0.4%"),
        (0.692, "69%"),
        (0.9987, "99.9%"),
        (0.9999, "over 99.9%"),
        (1 - 1e-15, "100%"),
    ],
)
def test_nearly_always_is_not_rounded_to_always(share, text):
    assert percent(share) == text
