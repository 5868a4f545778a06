"""The steps of build_families.py."""
