"""The steps of build_spelling.py."""
