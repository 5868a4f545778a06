"""Solving a puzzle: a learner's working, and the worked solution."""
