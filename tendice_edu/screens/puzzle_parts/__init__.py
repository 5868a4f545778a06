"""What the screens for dice puzzles share."""
