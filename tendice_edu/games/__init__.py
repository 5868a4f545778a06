"""The games' rules, and the match that plays any of them."""
