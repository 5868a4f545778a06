"""Word puzzles: find the idea that joins some dice words, or the word that has a meaning."""
