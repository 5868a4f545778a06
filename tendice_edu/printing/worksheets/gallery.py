"""The drawings of one document. Each is sent to typst once, however often it is printed."""

from tendice_edu.arithmetic.notation import card_text
from tendice_edu.arithmetic.operations import Card
from tendice_edu.art.cards import card_face
from tendice_edu.art.dice import paper_dice
from tendice_edu.art.svg import drawing
from tendice_edu.locales import _, listing
from tendice_edu.printing.pdf.renderer import picture
from tendice_edu.puzzles.puzzle import Puzzle


class Gallery:
    """Each method returns a place in `pictures`."""

    def __init__(self) -> None:
        self.pictures: list[dict[str, str | None]] = []
        self._places: dict[str, int] = {}
        self._cards: dict[Card, int] = {}

    def add(self, svg: str, description: str) -> int:
        if svg not in self._places:
            self._places[svg] = len(self.pictures)
            self.pictures.append(picture(svg, description))
        return self._places[svg]

    def card(self, card: Card) -> int:
        if card not in self._cards:
            self._cards[card] = self.add(card_face(card, paper=True), card_text(card))
        return self._cards[card]

    def strip(self, puzzle: Puzzle) -> int:
        """Draw a puzzle's dice in one row."""
        dice = paper_dice(
            ((die, 112 * place, 0) for place, die in enumerate(puzzle.dice)), numerals=puzzle.numerals
        )
        return self.add(drawing(112 * len(puzzle.dice), 100, dice), dice_text(puzzle))


def dice_text(puzzle: Puzzle) -> str:
    """Return the text alternative of a puzzle's dice."""
    values = [_("a hidden die") if die is None else die for die in puzzle.dice]
    return _("Dice: {values}").format(values=listing(values))
