from tests.ui.harness import button, checked, own_visit, run, said, widget


def test_adopting_explains_the_leader_and_confirms():
    app = run("compare", query={"data": "concrete", "folds": "2"})
    widget(app.multiselect, "Methods").set_value(["Log/U", "C/N"]).run()
    assert "Ordinal logistic (utility) cannot be adopted: it is only a yardstick" in said(app)
    button(app, "Adopt Naive credal (nested)").click().run()
    assert "Naive credal (nested) is in use" in checked(app).success[0].value


def test_a_study_offers_the_loaded_table_and_owns_up_to_the_cost():
    app = run("compare", own_visit(3, cost="custom"), compare="Several data sets")
    for label in ("Remove all", "Add the loaded table"):
        button(app, label).click().run()
    assert any("in 3 classes" in each.value for each in app.markdown)
    assert "uses the 0/1 cost" in app.warning[0].value
