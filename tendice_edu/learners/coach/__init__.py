"""Choosing each learner's next puzzle."""
