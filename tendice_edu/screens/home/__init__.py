"""The tiles of every activity."""
