"""Puzzles: their kinds, grading, generation, codes and packs."""
