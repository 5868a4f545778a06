"""The computer's guesses and ideas."""
