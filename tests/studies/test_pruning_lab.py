"""Following a drawn tree by hand gives its leaf counts."""

import html
import operator
import re

import numpy as np
import pandas as pd
import pytest

from cautious import Analysis, ColumnChoice, Recipe
from cautious.charts.pruning import cart_chart, drawn_tips
from cautious.studies.pruning import simulated_problem, split_problem


def holds(question, problem):
    """As a reader would: from the words and the cells alone."""
    at = max(
        (at for at, title in enumerate(problem.titles) if question.startswith(f"{title} ")),
        key=lambda at: len(problem.titles[at]),
    )
    feature, values = problem.training.features.columns[at], problem.training.features.values[:, at]
    words, unknown = question.removeprefix(f"{problem.titles[at]} "), np.isnan(values)
    if words in ("is known", "is unknown"):
        return unknown == (words == "is unknown")
    sign, limit, gaps = re.fullmatch("(≤|is not) (.+?)( or unknown)?", words).groups()
    limit = feature.categories.index(limit) if feature.categories else float(limit)
    return np.where(
        unknown, bool(gaps), (operator.le if sign == "≤" else operator.ne)(values, limit)
    )


def check(problem):
    grown = problem.grown
    for tree in (*problem.chosen(0.01).values(), grown.with_leaves(grown.path.leaves[0])):
        lines = iter(problem.as_text(tree).splitlines())

        def follow(rows, lines=lines):
            line = re.sub("^ *(yes: |no: )?", "", next(lines))
            if line.endswith("?"):
                left = holds(line[:-1], problem)
                return follow(rows & left) + follow(rows & ~left)
            counts = [int(each.replace(",", "")) for each in line.split(": ")[-1].split(" | ")]
            assert counts == np.bincount(problem.y[rows], minlength=2).tolist()
            return 1

        assert follow(np.ones(len(problem.y), bool)) == tree.n_leaves
        nodes, (_, tests, _) = problem.nodes(tree), cart_chart(problem, tree)["data"]
        depth = max(nodes[key].depth for key in drawn_tips(nodes))
        drawn = [node for node in nodes.values() if node.test and node.depth < depth]
        for node, box in zip(drawn, tests["text"], strict=True):
            assert node.question.endswith(html.unescape(" ".join(box.split("<br>")[1:])))


@pytest.mark.parametrize(
    ("sample", "cut"),
    [("maternal_health", 0), ("maternal_health", 1), ("heart", 0), ("concrete", 2)],
)
def test_on_the_samples(sample, cut):
    check(split_problem(Analysis.sample(sample).dataset, cut))


def test_on_a_design():
    check(simulated_problem("checkerboard", 0.7, 2000, 0))


def test_on_gaps_orders_own_cuts_and_awkward_scales(analyse):
    rng = np.random.default_rng(0)
    latent = rng.normal(size=(900, 5))
    table = pd.DataFrame(
        {
            "tiny": 1e-9 * latent[:, 0],
            "huge": (1.7e9 + 50 * latent[:, 1]).round(),
            "grade": np.array(["low", "medium", "high"])[np.digitize(latent[:, 2], [-0.5, 0.5])],
            "site": np.array(["north", "south", "east"])[np.digitize(latent[:, 3], [-0.5, 0.5])],
            "dose": latent[:, 4].round(2),
        }
    ).mask(rng.random((900, 5)) < 0.15)
    table["y"] = (latent.sum(axis=1) + 3 * table.tiny.isna() > 0).astype(int)
    recipe = Recipe(columns=(ColumnChoice("dose", cuts=(-0.5, 0.25)),))
    check(split_problem(analyse(table, recipe).dataset, 0))


def test_the_truth_at_h_0_needs_no_tree():
    assert "one leaf" in simulated_problem("checkerboard", 0, 100, 0).truth_sentence
    assert simulated_problem("checkerboard", 0.05, 100, 0).truth_sentence == "The truth needs 9."
