"""From a file to a data set: source -> cells -> table -> dataset, steered by a recipe."""
