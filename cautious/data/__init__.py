"""From typed columns to a data set: target, roles, new rows and samples."""
