"""Word puzzles: two to four dice words and a word count. Find the idea."""
