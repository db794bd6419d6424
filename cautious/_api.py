"""Where each public name lives."""

from cautious.analysis.analysis import Analysis
from cautious.analysis.approved import ApprovedModel
from cautious.analysis.class_choices import CostTable, HandTree
from cautious.analysis.settings import Caution, Checks, Fit, Policy, Scenario, Settings
from cautious.cart.classifier import PrunedTreeClassifier
from cautious.cart.path import PruningPath
from cautious.credal.admissibility import e_admissibility
from cautious.credal.pbox import PBox
from cautious.credal.rules import interval_dominance, maximality, minimax
from cautious.credal.tree import DichotomyTree
from cautious.errors import InputError
from cautious.evaluation.scorers import u65_score, u65_scorer, u80_score, u80_scorer
from cautious.evaluation.sweep import sweep_s
from cautious.evaluation.triage_estimator import Triage
from cautious.evaluation.wrapped import predict_set
from cautious.learners.additive.learner import Additive
from cautious.learners.calibrated import Calibrated
from cautious.learners.credal_tree import CredalTree
from cautious.learners.naive import NaiveCredal
from cautious.models.estimators import FrankHallClassifier, NestedDichotomyClassifier
from cautious.models.logistic import ProportionalOdds
from cautious.reading.recipe import Classes, ColumnChoice, Reading, Recipe
from cautious.reading.table import read_table
from cautious.studies.comparison import compare
