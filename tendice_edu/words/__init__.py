"""10 Dice: word lists, the referee, the games and the computer partner."""
