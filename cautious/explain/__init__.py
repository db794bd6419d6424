"""Why a prediction came out as it did, and what would change it."""
