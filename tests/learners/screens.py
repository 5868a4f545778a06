"""Screens in a bare session, as a host opens them."""

import html
import re
from functools import partial

import tendice_edu as td
from tendice_edu.ui.session import Session
from tendice_edu.workspace import Workspace
from tests.puzzles.brute_force import places_of, right_answer


class Visit:
    def __init__(self, opener, *given, workspace=None, link=None, bookmark="", **named):
        self._again = partial(Visit, opener, *given, workspace=workspace, link=link, **named)
        self.session = Session(
            lambda ui: opener(ui, *given, **named), workspace or Workspace.of_user(), link, bookmark
        )
        assert not self.session.failures, self.session.failures

    @property
    def text(self):
        page = self.session.page
        return html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", "", page["notices"] + page["html"]))

    @property
    def puzzle(self):
        return td.from_code(re.search(r'td-pz" data-id="([^"]+)"', self.session.page["html"])[1])

    def offers(self, action):
        return action in self.session.ui.offers

    def tap(self, *actions, **fields):
        for action in actions:
            assert self.offers(action), (action, self.text)
            self.session.receive({"action": action, "step": self.session.page["step"], "fields": fields})
            assert not self.session.failures, self.session.failures
        return self

    def reloaded(self):
        """Return the page after a restart, which keeps only the bookmark."""
        return self._again(bookmark=self.session.page["bookmark"])

    def solve(self):
        puzzle, gone = self.puzzle, []
        if puzzle.kind == "combine":
            return self.tap("check", calculation=puzzle.answer[-1].expression)
        answers = right_answer(puzzle.to_dict())
        if puzzle.kind == "missing":
            face = sum(answers[0][1]) - sum(filter(None, puzzle.dice))
            return self.tap("check", face=str(face))
        for card, dice in answers if puzzle.kind in ("every", "clear") else answers[:1]:
            places = places_of(puzzle.dice, dice, gone)[-1]
            gone += places if puzzle.kind == "clear" else ()
            cards = [f"pick_card:{card}"] * (len(puzzle.cards) > 1)
            self.tap(*cards, *(f"pick:{place}" for place in places), "check")
        return self

    def slip(self):
        return self.tap("pick:0", "check", "put_back")
