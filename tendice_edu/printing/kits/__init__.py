"""The parts for playing at a table."""
