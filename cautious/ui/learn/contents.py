"""The Learn page's screens, by the name that each has in a link."""

from cautious.ui.learn import decisions, intervals, scoring

LESSONS = {
    "caution": ("1 What s means", intervals.caution),
    "p-box": ("2 A p-box", intervals.p_box),
    "tree": ("3 A dichotomy tree", intervals.tree),
    "dominance": ("4 From margins to a set", decisions.dominance),
    "scoring": ("5 Scoring caution", scoring.scoring),
    "ignorance": ("6 Ignorance is not noise", scoring.ignorance),
    "scrub": ("Scrub s live", decisions.scrub),
}
