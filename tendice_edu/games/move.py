"""What the moves of every game have in common."""


class AnyMove:
    """A move. Take one from `game.legal_moves(seat)`, and give it to `game.play`."""

    __slots__ = ()

    @property
    def kind(self) -> str:
        """What the move does, in a word: "bid", "remove", "guess"."""
        return type(self).__name__.lower()
