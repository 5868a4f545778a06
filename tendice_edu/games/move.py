"""What the moves of every game have in common."""


class AnyMove:
    """A move. Take one from `game.legal_moves(seat)`, and give it to `game.play`.

    >>> import tendice_edu as td
    >>> move = td.new_game("dice-pool", players=1, seed=1).legal_moves(0)[0]
    >>> move.kind, move.taken
    ('remove', (6, 2, 1))
    """

    __slots__ = ()

    @property
    def kind(self) -> str:
        """What the move does, in a word: "bid", "remove", "guess"."""
        return type(self).__name__.lower()
