"""Whether an idea is allowed, and whether a guess matches it."""
