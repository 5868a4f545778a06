"""The rules of a removal by brute force. It shares no code with the package."""

from itertools import combinations


def reaches(dice, operation):
    """Return the goal that these dice are a removal for, or None."""
    if len(dice) < 2 or (operation in ("multiply", "divide") and list(dice).count(1) > 1):
        return None
    total, *others = sorted(dice, reverse=True)
    for die in others:
        if operation == "add":
            total += die
        elif operation == "subtract":
            total -= die
        elif operation == "multiply":
            total *= die
        elif total % die:
            return None
        else:
            total //= die
    return total if total >= 0 else None


def subsets(dice):
    """Return each distinct set of two or more values: most dice first, then larger values first."""
    pool = sorted(dice, reverse=True)
    found = {subset for size in range(2, len(pool) + 1) for subset in combinations(pool, size)}
    return sorted(found, key=lambda subset: (len(subset), subset), reverse=True)


def all_removals(dice, operation, goal):
    return [subset for subset in subsets(dice) if reaches(subset, operation) == goal]
