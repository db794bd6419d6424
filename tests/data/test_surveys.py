import numpy as np
import pytest

from cautious import Classes, Reading, Recipe
from cautious.analysis.store import Store
from cautious.data.new_rows import read_new_rows
from cautious.reading.source import Source

RISKS = ["low", "medium", "high"]


def table(header, row):
    lines = [header, *(row(n) for n in range(30))]
    return Source("survey.csv", "\n".join(lines).encode())


def dataset(source, recipe=None):
    return Store().dataset(source, recipe or Recipe())


def ticks(n, *options):
    return ",".join(each if n % len(options) == at else "" for at, each in enumerate(options))


MONKEY = table(
    "Respondent ID,Own?,,How often?,,\n,Bike,Car,Never,Sometimes,Often",
    lambda n: (
        f"{n},{'Bike' * (n % 2)},{'Car' * (n % 5 > 2)},{ticks(n, 'Never', 'Sometimes', 'Often')}"
    ),
)
FORMS = table(
    "Timestamp,Which do you own?,How great is the risk?,Email Address",
    lambda n: (
        f'2024/03/{n + 1} 9:00,"{["Bike", "Car", "Bike, Car", ""][n % 4]}",{RISKS[n % 3]},a@b.c'
    ),
)


@pytest.mark.parametrize(("source", "question"), [(MONKEY, "Own?"), (FORMS, "Which do you own?")])
def test_each_tick_box_is_a_feature_in_old_rows_and_in_one_new_row(source, question):
    data = dataset(source)
    assert list(data.kinds) == [f"{question} - Bike", f"{question} - Car"]
    assert {feature.categories for feature in data.features} == {("no", "yes")}
    assert (len(data), len(data.classes), data.order_is_certain) == (30, 3, True)
    lines = source.content.splitlines()
    for row in range(4):
        new = read_new_rows(Source("new", b"\n".join([*lines[:-30], lines[row - 30]])), data.schema)
        np.testing.assert_array_equal(new.features.values[0], data.training.features.values[row])
        assert new.ranks.tolist() == [data.training.ranks[row]]


def test_joining_can_be_undone():
    as_is = Store().table(MONKEY, Recipe(Reading(without=("questions",))))
    assert "How often? - Often" in as_is.columns


@pytest.mark.parametrize(
    ("names", "cells"),
    [
        ("lastpage,seed,interviewtime,G1Q2Time", lambda n: f"{n % 3},{n * 977},{n}.5,{n}.25"),
        ("redcap_event_name,visit_complete", lambda n: f"{'ab'[n % 2]}_arm_1,{n % 3}"),
        ("ResponseId,RecordedDate,Progress,Q3_Click Count", lambda n: f"R{n},,{n},{n % 4}"),
        ("form", lambda n: "2"),
        ("remarks", lambda n: "call back" if n % 9 == 0 else "late" if n == 4 else ""),
        ("wt", lambda n: f"{0.55 + n / 30}"),
    ],
)
def test_bookkeeping_is_neither_feature_nor_target(names, cells):
    data = dataset(table(f"age,risk,{names}", lambda n: f"{n % 7},{RISKS[n % 3]},{cells(n)}"))
    assert (data.target.name, list(data.kinds), len(data)) == ("risk", ["age"], 30)
    assert "The target is “risk”, the last column that can be one." in data.notices


ASKED = table("age,y", lambda n: f"{n % 7},{[*RISKS, 'Don’t know', 'low'][n % 5]}")


def test_rows_are_set_aside_by_class_unless_the_order_names_it():
    assert (dataset(ASKED).classes, len(dataset(ASKED))) == (tuple(RISKS), 24)
    assert len(dataset(ASKED, Recipe(classes=Classes(("Don't know", *RISKS))))) == 30
    ordered = Recipe(classes=Classes(tuple(RISKS)))
    assert dataset(ASKED, ordered.with_missing("y", "medium", True)).classes == ("low", "high")


def test_a_missing_code_holds_for_new_rows_and_a_mistyped_one_is_pointed_out():
    data = dataset(ASKED, Recipe(missing=("55",)))
    assert np.isnan(data.schema.case({"age": 55}).values[0, 0])
    assert "No cell holds the missing code “55”." in data.notices


@pytest.mark.parametrize("separator", ",\t")
def test_a_stray_quote_loses_no_row(separator):
    notes = {3: '"great', 20: 'a 5" pipe'}
    data = dataset(
        table(
            separator.join("xny"),
            lambda n: separator.join([str(n % 7), notes.get(n, "plain"), RISKS[n % 3]]),
        )
    )
    assert (len(data), "Row 5 has a stray" in data.notices[0]) == (30, True)


def test_single_quotes_postcodes_and_months():
    data = dataset(
        table("'area','month','y'", lambda n: f"0{n % 3}123,Jan-2{n % 3},'{RISKS[n % 3]}'")
    )
    assert (data.features[0].categories[0], data.classes) == ("00123", tuple(RISKS))
    assert str(data.table.columns["month"].data[2].date()) == "2022-01-01"
