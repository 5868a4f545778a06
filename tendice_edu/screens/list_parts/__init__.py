"""What every screen that takes a word list or a class list shares."""
