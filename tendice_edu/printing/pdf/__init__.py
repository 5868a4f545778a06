"""Turning placed content into a PDF."""
