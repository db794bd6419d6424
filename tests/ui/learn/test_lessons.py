import pytest

from cautious.ui.learn.contents import LESSONS
from tests.ui.harness import run


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_ignores_nonsense_in_its_link(lesson):
    query = {"lesson": lesson, "lower1": "nan", "cases": "-4", "first": "9", "caution": "x"}
    assert not run("learn", query=query).error
