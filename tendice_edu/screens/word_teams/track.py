"""Draws the track, and the buttons with which the teams claim."""

from collections.abc import Sequence

from tendice_edu import markup as h
from tendice_edu.art.words import cup, pawn
from tendice_edu.games.ten_dice.teams.state import TRACK, team_name
from tendice_edu.games.ten_dice.teams.view import View
from tendice_edu.locales import _, listing
from tendice_edu.screens.word_parts.talk import names_of
from tendice_edu.screens.word_teams.wording import dice_text
from tendice_edu.ui.session import Handler, Ui

# One at each end of a keyboard.
CLAIM_KEYS = ("a", "l")


def draw_track(seen: View) -> h.Element:
    return h.div(".td-w-track")[(_lane(seen, team) for team in (0, 1))]


def _lane(seen: View, team: int) -> h.Element:
    done = seen.steps[team]
    label = _("{team}: step {step} of {steps}").format(team=team_name(team), step=done, steps=len(TRACK))
    # The pawn stands on the last step that it has made, and each step ahead shows the dice that it needs.
    steps = (
        h.i(class_={"td-w-done": step <= done, "td-w-here": step == done})[
            pawn(team) if step == done else step > done and str(TRACK[step - 1]),
            step == len(TRACK) and h.span(".td-w-cup")[cup()],
        ]
        for step in range(len(TRACK) + 1)
    )
    return h.div(class_=f"td-w-lane td-w-team-{team}")[
        h.p[
            h.strong[team_name(team)], h.small[listing([names_of(seen)[seat] for seat in seen.members(team)])]
        ],
        h.div(".td-w-steps", role="img", aria_label=label)[steps],
    ]


def claim_button(ui: Ui, seen: View, team: int, claim: Handler, here: Sequence[int]) -> h.Element:
    """`here` are the people at this device. A team with none of them has a sign in place of its button."""
    kind, needs = f"td-w-claim td-w-team-{team}", dice_text(seen.dice_needed(team))
    free, is_barred = seen.may_claim(team), seen.barred == team
    heading: h.Node = [pawn(team), h.span[team_name(team)]]
    if not set(here) & set(seen.members(team)):
        return h.div(class_=f"{kind} td-w-away")[heading, is_barred and h.strong[_("Wait…")], h.small[needs]]
    waits = is_barred or not (seen.are_bots(free) or set(here) & set(free))
    label = _("Wait…") if waits else _("I have an idea!")
    if not waits and seen.are_bots(free):
        label = _("Ask {name} for an idea").format(name=names_of(seen)[free[0]])
    key = CLAIM_KEYS[team]
    face: h.Node = [heading, h.strong[label], h.small[needs, " ", h.kbd(aria_hidden="true")[key.upper()]]]
    return ui.button(
        face, claim, team, kind=kind, disabled=waits, data_key=key, aria_keyshortcuts=key.upper()
    )
