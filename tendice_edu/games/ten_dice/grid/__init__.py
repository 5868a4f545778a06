"""The cooperative mode of 10 Dice, for a table or for one learner and the computer."""
