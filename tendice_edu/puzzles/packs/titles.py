"""The ready-made packs, with their titles marked for translation. Each list begins with the easiest."""

from tendice_edu.locales import N_

TOPICS = {
    "first-sums": N_("First sums"),
    "number-bonds-10": N_("Number bonds to 10"),
    "taking-away": N_("Taking away"),
    "number-bonds-20": N_("Number bonds to 20"),
    "adding": N_("Adding three or more numbers"),
    "tables-2-5-10": N_("The 2, 5 and 10 times tables"),
    "subtracting": N_("Subtracting in steps"),
    "number-bonds-100": N_("Number bonds to 100"),
    "tables-3-4-8": N_("The 3, 4 and 8 times tables"),
    "dice-pool-warm-up": N_("Warm up for Dice Pool"),
    "multiplying": N_("Multiplying three or more numbers"),
    "tables-6-7-9": N_("The 6, 7 and 9 times tables"),
    "dividing": N_("Dividing"),
    "tables-11-12": N_("The 11 and 12 times tables"),
    "factor-pairs": N_("Factor pairs"),
    "combine-first": N_("First brackets"),
    "every-way": N_("Find every way"),
    "clear-the-pool": N_("Challenge: clear the pool"),
    "make-24": N_("Make 24"),
    "lifeguard-challenge": N_("Challenge: head lifeguard"),
    "combine-challenge": N_("Challenge: use every die"),
}
SINGLE_TABLES = {
    "table-2": N_("The 2 times table"),
    "table-3": N_("The 3 times table"),
    "table-4": N_("The 4 times table"),
    "table-5": N_("The 5 times table"),
    "table-6": N_("The 6 times table"),
    "table-7": N_("The 7 times table"),
    "table-8": N_("The 8 times table"),
    "table-9": N_("The 9 times table"),
    "table-10": N_("The 10 times table"),
    "table-11": N_("The 11 times table"),
    "table-12": N_("The 12 times table"),
}
TITLES = TOPICS | SINGLE_TABLES
