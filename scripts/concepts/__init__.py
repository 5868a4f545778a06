"""The steps of build_concepts.py."""
