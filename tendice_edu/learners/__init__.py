"""Each learner's progress file, the ratings derived from it, the coach, and the reports."""
