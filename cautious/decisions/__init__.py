"""The rules that turn a prediction into a set, and triage."""
