"""Draws the track, and the buttons with which the teams claim."""

from tendice_edu import markup as h
from tendice_edu.art.words import cup, pawn
from tendice_edu.games.ten_dice.teams.state import TRACK, team_name
from tendice_edu.games.ten_dice.teams.view import View
from tendice_edu.locales import _, listing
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
        h.p[h.strong[team_name(team)], h.small[listing(seen.teams[team])]],
        h.div(".td-w-steps", role="img", aria_label=label)[steps],
    ]


def claim_button(ui: Ui, seen: View, team: int, claim: Handler, own: bool) -> h.Element:
    barred = seen.barred == team
    face: h.Node = [
        pawn(team),
        h.span[team_name(team)],
        h.strong[_("Wait…") if barred else _("I have an idea!")],
        h.small[dice_text(seen.dice_needed(team)), " ", h.kbd(aria_hidden="true")[CLAIM_KEYS[team].upper()]],
    ]
    return ui.button(
        face,
        claim,
        team,
        kind=f"td-w-claim td-w-team-{team}",
        disabled=barred or not own,
        data_key=CLAIM_KEYS[team],
        aria_keyshortcuts=CLAIM_KEYS[team].upper(),
    )
