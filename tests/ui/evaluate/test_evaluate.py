from tests.ui.harness import button, checked, run


def test_adopting_the_best_s():
    app = run("evaluate", query={"data": "red_wine"})
    label = button(app, "Adopt").label
    checked(button(app, "Adopt").click().run())
    assert f"(u65 {app.metric[0].value})" in label
