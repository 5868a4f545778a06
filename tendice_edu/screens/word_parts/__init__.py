"""The parts that the 10 Dice screens share."""
