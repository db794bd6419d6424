"""Published figures, and the runs that the scripts under benchmarks/ have stored."""

import pandas as pd

from cautious.paths import STORED_RUNS
from cautious.studies.study import Study

COMMANDS = {
    "paper": "python -m benchmarks.paper FOLDER",
    "strong": "python -m benchmarks.strong FOLDER",
    "pruning": "python -m benchmarks.pruning",
}
# Table 2 of Gey's note.
PUBLISHED_SPAM = pd.DataFrame(
    {"error": [0.216, 0.114, 0.097], "leaves": [2, 7.3, 7]}, index=["Plateau", "Jump", "CV"]
)


def stored(name: str) -> pd.DataFrame:
    return pd.read_csv(STORED_RUNS / f"{name}.csv")


def stored_study(name: str) -> Study:
    return Study(stored(name), {})


def published(score: str) -> pd.DataFrame:
    """The paper's Table 5 ("u65", in %) or Table 6 ("size")."""
    table = stored("published").set_index("dataset").filter(like=f"{score} ")
    return table.rename(columns=lambda name: name.removeprefix(f"{score} "))


def beside_published(score: str) -> pd.DataFrame:
    """Each cell as "measured (published)", with a last row of means."""
    theirs = published(score)
    measured = stored_study("paper").table("u65" if score == "u65" else "mean_size")
    ours = measured.loc[theirs.index, theirs.columns] * (100 if score == "u65" else 1)
    pattern = "{:.1f}" if score == "u65" else "{:.2f}"
    left, right = (
        pd.concat([t, t.mean().to_frame("mean").T]).map(pattern.format) for t in (ours, theirs)
    )
    return left + " (" + right + ")"
