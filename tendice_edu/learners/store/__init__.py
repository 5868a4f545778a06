"""Who the learners are, and their records on disk."""
