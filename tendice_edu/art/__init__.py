"""Dice, cards and boards as SVG, drawn once for screen and paper, from plain values."""
