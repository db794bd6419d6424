from cautious import Classes, Recipe
from cautious.ui import state
from tests.ui.harness import own_visit, run, widget


def test_another_encoding_keeps_the_choices_and_another_header_resets_them_aloud():
    visit = own_visit(3, recipe=Recipe().with_column("site", short_name="Where"))
    recipe = visit.desks[state.OWN].settings.recipe
    app = run("data", visit)
    widget(app.selectbox, "Encoding").select("latin-1").run()
    assert visit.desks[state.OWN].settings.recipe.columns == recipe.columns
    widget(app.number_input, "Header row").set_value(2).run()
    assert "they were reset" in app.warning[0].value


def test_merges_outlast_new_names():
    classes = Classes(cut=3, names=("a", "b", "c"), merges=(("a", "b"),))
    visit = own_visit(13, recipe=Recipe(classes=classes))
    widget(run("data", visit).text_input, "Class names, lowest first").set_value("A, B, C").run()
    assert visit.desks[state.OWN].settings.recipe.classes.merges == (("A", "B"),)
