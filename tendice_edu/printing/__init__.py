"""Worksheets, answer keys and table kits, as PDFs made with typst."""
