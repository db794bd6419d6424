from driver import expect


def test_the_answer_comes_before_its_record_which_can_be_stopped_and_taken_up_again(visit):
    visitor = visit("?data=concrete&folds=100&row=1")
    page, stop = visitor.page, visitor.page.get_by_role("button", name="Stop", exact=True)
    page.get_by_role("combobox", name="Learner").click()
    page.get_by_role("option", name="Calibrated blend").click()
    expect(visitor.main).to_contain_text("Fitting the other folds")
    expect(visitor.main).to_contain_text("Calibrated blend, fitted without this row")
    stop.click()
    visitor.sees("You stopped this: Fitting the other folds")
    assert visitor.kept()
    page.get_by_role("button", name="Carry on").click()
    stop.click()
    visitor.sees("You stopped this")
