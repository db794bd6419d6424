import pytest

from cautious import Settings
from cautious.reading.source import Source
from cautious.ui import state
from tests.ui.harness import own_visit, run, widget


@pytest.mark.parametrize(
    "content", [b"", b"\x00\x01", b"a,b\n", b"a,b\n1,2\n3,4,5\n", b"a,b\n" + b"1,2\n2,2\n" * 9]
)
def test_a_bad_upload_gets_one_message_and_changes_nothing(content):
    visit = own_visit(3, s=7.0)
    before = visit.desks[state.OWN].settings
    visit.draft = state.Draft(Source("bad.csv", content), Settings())
    assert len(run("data", visit).error) == 1
    assert (visit.desks[state.OWN].source.name, visit.desks[state.OWN].settings) == (
        "own.csv",
        before,
    )


def test_an_upload_takes_the_sidebar_as_it_is_and_keeps_the_work_before_it():
    visit = own_visit(3, s=7.0)
    first = visit.desks[state.OWN]
    visit.draft = state.Draft(
        Source("new.csv", first.source.content), Settings(), follows_sidebar=True
    )
    app = run("data", visit)
    assert visit.desks[state.OWN].settings.decision.s == 7
    widget(app.selectbox, "Data set").select("earlier-1").run()
    assert visit.desks[visit.current] is first
