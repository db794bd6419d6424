"""The additive learner: a curve for each feature, a surface for a few pairs, and their doubt."""
