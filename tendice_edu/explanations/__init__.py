"""Strategies, worked steps, hints and the diagnosis of mistakes."""
