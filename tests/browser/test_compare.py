import numpy as np
import pandas as pd
from helpers import ordinal_table


def test_a_study_is_checked_corrected_run_and_downloaded(visit, tmp_path):
    for seed, name in enumerate(("first", "second")):
        X, ranks = ordinal_table(90, 3, seed)
        table = X.assign(pet=np.array(["ox", "ant", "dog"])[ranks], mark=X.dose.rank())
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    visitor = visit("compare?folds=2")
    visitor.tick("Several data sets")
    visitor.click("Remove all")
    visitor.upload(tmp_path / "first.csv")
    visitor.sees("Target “mark”, in 5 classes")
    visitor.click("Correct")
    visitor.page.get_by_role("combobox", name="Target").click()
    visitor.click("pet", "option")
    visitor.sees("Put the classes of “pet” in order")
    visitor.page.get_by_role("combobox", name="Classes, lowest first").click()
    for level in ("ant", "dog", "ox"):
        visitor.click(level, "option")
    visitor.sees("Target “pet”, in 3 classes: ant")
    visitor.headline.first.click()
    visitor.go("Predict")
    visitor.go("Compare")
    visitor.upload(tmp_path / "second.csv")
    visitor.click("Compare them")
    visitor.choose("Learner", "Pruned trees")
    visitor.sees("Settings: s = 2; cost: every mistake the same (0/1); 2 folds; seed 0.")
    scores = pd.read_csv(visitor.download("Scores", tmp_path))
    assert scores.groupby("dataset").target.first().to_dict() == {"first": "pet", "second": "mark"}
