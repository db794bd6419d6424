"""Models: a learner under a decomposition, the scikit-learn estimators, and the baselines."""
