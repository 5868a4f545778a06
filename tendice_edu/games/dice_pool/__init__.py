"""Dice Pool: its components, rules, views and bots."""
