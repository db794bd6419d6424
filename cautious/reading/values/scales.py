"""Order from words: the common English rating scales."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

# Lowest first. Words between the same two commas are one step.
_LADDERS = (
    "never, almost never|very rarely|hardly ever, rarely|seldom, occasionally, sometimes,"
    "about half the time, often|frequently, very often|very frequently, usually|most of the time,"
    "almost always, always|all the time",
    "never, yearly|annually|once a year, a few times a year, monthly|once a month,"
    "a few times a month, weekly|once a week, a few times a week|several times a week,"
    "daily|every day|once a day, several times a day",
    "none|not at all|none at all, very little, not much|not very|a little|little|slightly,"
    "some|somewhat, a moderate amount|moderately, quite a bit|much|quite, a lot|very|very much,"
    "a great deal|extremely",
    "definitely not, probably not, maybe|might or might not|possibly|not sure,"
    "probably|probably yes, definitely|definitely yes",
    "none|absent|no|normal|healthy, minimal, mild|minor|slight, moderate, moderately severe,"
    "serious|major, severe, very severe, critical|extreme, fatal",
    "no|n|false|negative|fail|failed, maybe, yes|y|true|positive|pass|passed|present",
    "absent, present",
    "beginner|novice|basic, intermediate, advanced, expert",
    "bronze, silver, gold, platinum",
    "underweight, normal|normal weight|healthy, overweight, obese",
    "xs, s, m, l, xl, xxl",
    "i, ii, iii, iv, v, vi, vii, viii, ix, x",
    "one|first, two|second, three|third, four|fourth, five|fifth, six, seven, eight, nine, ten",
    "rare, medium rare, medium, medium well, well|well done",
)
_GRADES = "f, e, d-, d, d+, c-, c, c+, b-, b, b+, a-, a, a+|a*"
# Words on one axis, which "very" and the like push away from 0.
_AXES: tuple[dict[str, float], ...] = (
    {"none": -9, "no": -9, "zero": -9, "lowest": -5, "minimal": -5, "negligible": -5, "low": -1}
    | {"lower": -1, "higher": 1, "high": 1, "highest": 5, "severe": 4, "critical": 6}
    | {"extreme": 6, "urgent": 6, "medium low": -0.5, "medium high": 0.5, "elevated": 0.5},
    {"worst": -6, "terrible": -5, "awful": -5, "poor": -1, "bad": -1, "below average": -0.5}
    | {"fair": -0.1, "ok": 0, "okay": 0, "acceptable": 0.1, "satisfactory": 0.2, "good": 1}
    | {"above average": 0.5, "great": 4, "excellent": 5, "outstanding": 6, "best": 7},
    {"tiny": -5, "small": -1, "large": 1, "big": 1, "huge": 5},
    {"worse": -1, "same": 0, "about the same": 0, "better": 1},
    {"cold": -1, "cool": -0.3, "mild": 0, "warm": 0.3, "hot": 1},
    {"easy": -1, "hard": 1, "difficult": 1},
    {"weak": -1, "strong": 1},
    {"negative": -1, "positive": 1},
    {"oppose": -1, "support": 1, "favor": 1, "favour": 1},
)
_STRENGTHS = {
    **{"not at all": -3, "not": -1, "not very": -0.5, "not so": -0.5, "not too": -0.5},
    **{"slightly": 0.4, "a little": 0.4, "somewhat": 0.6, "tend to": 0.6, "rather": 0.6},
    **{"fairly": 0.65, "moderately": 0.7, "mostly": 0.8, "quite": 0.9, "": 1},
    **{"very": 2, "v": 2, "much": 2, "strongly": 2, "highly": 2, "extra": 2},
    **{"extremely": 3, "completely": 3, "totally": 3, "definitely": 3},
}
_MIDDLE = re.compile(
    r"neutral|neither .*|undecided|medium|med|mid|middle|moderate|average|normal|intermediate"
)
_RATED = re.compile(
    r"agree|important|likely|satisfied|happy|useful|helpful|confident|interested|familiar|safe"
    r"|comfortable|concerned|effective|acceptable|favou?rable|approve|like|relevant|clear|true"
    r"|worried|probable|certain|healthy|friendly|aware|appropriate|willing|easy|difficult"
)

Scale = Callable[[str], float | None]


def positions_on_scale(labels: Sequence[str]) -> list[float] | None:
    """Each label's place on the first scale that holds them all, each at a step of its own."""
    words = [re.sub(r"[\s_]+|(?<=\w)-(?=\w)", " ", label.casefold()).split() for label in labels]
    shared = set.intersection(*map(set, words))
    # "low risk" and "high risk" are "low" and "high".
    for ignored in (set(), shared):
        phrases = [" ".join(word for word in each if word not in ignored) for each in words]
        # "Stage A" and "Type A" are no school grades.
        for scale in _scales(phrases, graded=len(labels) > 2 and ignored <= {"grade"}):
            places = [place for phrase in phrases if (place := scale(phrase)) is not None]
            if len(set(places)) == len(labels):
                return None if _has_loose_middle(phrases) else places
    return None


def _has_loose_middle(phrases: list[str]) -> bool:
    """Between "not at all" and "very", surveys put "neutral" on either side of "slightly"."""
    starts = ("not at all ", "neutral", ("slightly ", "somewhat ", "a little "))
    one_sided = len({phrase.rpartition(" ")[2] for phrase in phrases}) == 2
    one_sided &= sum(phrase.startswith("not ") for phrase in phrases) == 1
    return one_sided and all(any(p.startswith(start) for p in phrases) for start in starts)


def _scales(phrases: list[str], graded: bool) -> Iterator[Scale]:
    for ladder in [*_LADDERS, _GRADES] if graded else _LADDERS:
        steps = enumerate(step.strip().split("|") for step in ladder.split(","))
        yield {word: float(place) for place, step in steps for word in step}.get
    for axis in _AXES:
        yield partial(_on_axis, axis)
    last_words = {
        re.sub("^(un|dis|in|im|ir)(?!portant|terested)", "", p.rpartition(" ")[2]) for p in phrases
    }
    for word in sorted(filter(_RATED.fullmatch, last_words)):
        yield partial(
            _on_axis, {word: 1, **{no + word: -1 for no in ("un", "dis", "in", "im", "ir")}}
        )
    if len(phrases) == 2:
        plain = min(phrases, key=len)
        yield {plain: 1.0, **{no + plain: 0.0 for no in ("non", "non ", "not ", "no ")}}.get


def _on_axis(axis: dict[str, float], phrase: str) -> float | None:
    if _MIDDLE.fullmatch(phrase):
        return 0
    for modifier, strength in _STRENGTHS.items():
        for start in (modifier, modifier.replace(" ", "")):
            if phrase.startswith(start) and (word := phrase[len(start) :].strip()) in axis:
                return strength * axis[word]
    return None
