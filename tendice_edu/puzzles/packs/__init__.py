"""Ready-made puzzles, ours and a teacher's."""
