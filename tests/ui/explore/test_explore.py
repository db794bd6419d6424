import json

from tests.ui.harness import run, said


def test_it_opens_on_a_set_with_all_three_pictures():
    app = run()
    assert "the data cannot decide between them" in said(app)
    names = [json.loads(chart.proto.spec)["layout"]["meta"] for chart in app.get("plotly_chart")]
    assert names[:3] == ["p-box", "dominance graph", "dichotomy tree"]
