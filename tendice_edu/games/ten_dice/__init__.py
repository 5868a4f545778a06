"""10 Dice: the grid, the race between teams, and what they share."""
