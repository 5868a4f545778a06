"""A puzzle as a short code."""
