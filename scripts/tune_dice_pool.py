"""Find the pile and the rolls of Dice Pool's usual topics. Usage: python scripts/tune_dice_pool.py

Run it after changing how the dice and decks are made, or the `learner` bot. It takes a few minutes.
"""

import json
from dataclasses import replace

from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS
from tendice_edu.games.dice_pool.tables import AIM, TUNING_FILE, USUAL_TABLES, Topic, tuned, untuned

GAMES = 400
NEAR_ENOUGH = 0.07
ON_TABLES = ((MULTIPLY, DIVIDE), (MULTIPLY,), (DIVIDE,))


def best(topic):
    """One card is worth some 25 points, so another number of rolls serves as a half step."""
    first, tried = untuned(topic), []
    for change in (0, 1, -1) if topic.tables else (0,):
        tried.append(tuned(replace(first, rolls=max(2, first.rolls + change)) if change else first, GAMES))
        if abs(tried[-1][1] - AIM) <= NEAR_ENOUGH:
            break
    components, rate = min(tried, key=lambda each: abs(each[1] - AIM))
    print(f"{topic.key}: {components.pile} cards, {components.rolls} rolls, {rate:.0%} won", flush=True)
    return {"pile": components.pile, "rolls": components.rolls}


def main():
    topics = [Topic(tables, operations) for operations in ON_TABLES for tables in USUAL_TABLES]
    topics += [Topic((), (operation,)) for operation in OPERATIONS]
    lines = [f'  "{topic.key}": {json.dumps(best(topic))}' for topic in topics]
    TUNING_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
