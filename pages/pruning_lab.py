"""How large should a tree be?"""

import streamlit as st

from cautious.charts import pruning as charts
from cautious.phrases import counted
from cautious.ui import links, navigation, text, widgets
from cautious.ui.pruning_lab import pruning_views

navigation.require_app()
links.replace_query(links.upload_query())
with st.sidebar:
    key, problem, code_for = pruning_views.choose_problem()
    alpha = st.slider(
        "Alpha",
        0.0,
        0.5,
        problem.tuning.alpha,
        0.01,
        key=f"lab-alpha-{key}",
        persist_state="session",
        help="Jump ignores plateaus up to this share of the widest.",
    )
with st.container(), st.spinner("Growing the trees…"):
    trees = problem.chosen(alpha)
sizes, design, code = (
    {name: tree.n_leaves for name, tree in trees.items()},
    problem.design,
    code_for(alpha),
)

with st.container(gap="xsmall"):
    truth = (
        ""
        if design is None
        else f" The truth needs {design.true_leaves}."
        if design.true_leaves
        else " No tree fits the true border."
    )
    text.lead(
        f"Plateau keeps {counted(sizes['Plateau'], 'leaf', 'leaves')}, Jump {sizes['Jump']} and "
        f"cross-validation {sizes['CV']}.{truth}"
    )
    text.say(
        "Charge C errors for each leaf, and the best tree shrinks as C grows. Plateau takes the "
        "size that lasts longest. Jump takes the size after the largest drop. Neither needs "
        "held-out rows. After Servane Gey's note on the slope heuristics.",
        quiet=True,
    )

text.heading(
    "Leaves against the penalty",
    "Click a step's dot to see its tree. Cross-validation (CV) prunes a deeper tree, so its size "
    "may lie off the stairs.",
)
stairs = charts.staircase_chart(problem.grown.path, alpha, sizes)
points = widgets.chart(stairs, on_select="rerun", selection_mode="points")["selection"]["points"]
picked = [int(point["y"]) for point in points if point["y"] in problem.grown.path.leaves]

options = {"Picked step": problem.grown.with_leaves(picked[0])} | trees if picked else trees
with st.container(horizontal=True, vertical_alignment="center"):
    name = st.segmented_control(
        "Tree",
        list(options),
        default="Picked step" if picked else "Jump",
        required=True,
        key=widgets.scoped("lab-tree", picked),
        label_visibility="collapsed",
    )
    risk = problem.excess_risk(options[name])
    leaves = counted(options[name].n_leaves, "leaf", "leaves")
    text.say(
        f"{leaves}." if risk is None else f"{leaves}, with an excess risk of {risk:.1%}.",
        f"Go left when a test holds. Counts are {problem.sides[0]} | {problem.sides[1]}.",
    )
widgets.chart(charts.cart_chart(problem, options[name]))

if design is not None:
    text.heading(
        "The sample and each tree's regions",
        "A good tree's shading follows the dashed true border.",
    )
    widgets.chart(charts.regions_chart(problem, design, options))
    pruning_views.design_studies(key, len(problem.y), alpha)
else:
    pruning_views.holdout_studies(key, problem, alpha)
with st.expander("Python"):
    widgets.python_code(code)
