from cautious.ui import state
from tests.ui.harness import own_visit, run, widget


def test_edits_locks_and_typed_rows_outlast_a_column_that_is_left_out():
    visit = own_visit(3)
    desk = visit.desks[state.OWN]
    app = run("what_if", visit, **{"what-if-detail": "Reach a goal"})
    widget(app.number_input, "visits").set_value(2.5).run()
    assert widget(app.number_input, "visits").proto.format == "%.1f"
    widget(app.multiselect, "Locked features").select("visits").run()
    run("predict", visit, **{"new-cases": "Type rows"})
    desk.typed_rows[2] = desk.typed_rows[2].assign(visits=99)

    desk.settings = desk.settings.changed(
        recipe=desk.settings.recipe.with_column("site", use=False)
    )
    app = run("what_if", visit, **{"what-if-detail": "Reach a goal"})
    assert widget(app.number_input, "visits").value == 2.5
    assert widget(app.multiselect, "Locked features").value == ["visits"]
    run("predict", visit, **{"new-cases": "Type rows"})
    assert desk.typed_rows[2].visits.tolist() == [99]
