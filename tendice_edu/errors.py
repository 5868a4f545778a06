"""The errors that users can cause. Each message names the cause and the cure."""


class TenDiceError(Exception):
    """Bad input, or a request that cannot be met."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback.
        return [str(self)]


class IllegalMove(TenDiceError):
    """A move that breaks a rule. `reason` is a short fixed word for that rule."""

    def __init__(self, message: str, reason: str = "illegal") -> None:
        super().__init__(message)
        self.reason = reason


class FileError(TenDiceError):
    """A file that cannot be read, understood or written."""


DAMAGE = (TenDiceError, LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)
"""What reading a stored document raises when its values have been changed."""
