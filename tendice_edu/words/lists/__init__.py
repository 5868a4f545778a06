"""Making sense of a teacher’s list: its separators, headings, columns and languages."""
