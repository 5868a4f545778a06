"""The competitive mode of 10 Dice: two teams race along a track."""
