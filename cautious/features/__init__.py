"""The schema and its encoder, and what learners make of rows: bins, folds and matrices."""
