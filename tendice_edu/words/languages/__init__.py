"""Spelling, articles and word families."""
