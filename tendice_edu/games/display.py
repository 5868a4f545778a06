"""How a view of any game shows itself. It is drawn from `to_dict()`, so it can show no more than that."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import card_text
from tendice_edu.arithmetic.operations import Card, Operation
from tendice_edu.art.cards import card_back, card_face
from tendice_edu.art.dice import die
from tendice_edu.art.figures import ROW, framed, pool, sized
from tendice_edu.art.pool import chair, snack
from tendice_edu.art.words import pawn
from tendice_edu.locales import N_, _, listing, ngettext

Known = Mapping[str, Any]

_ENDINGS = {
    "pool_empty": N_("The game is won."),
    "won": N_("The game is won."),
    "out_of_cards": N_("The game is lost."),
    "lost": N_("The game is lost."),
    "finished": N_("That is all for today."),
}
_STAGES = {
    "choosing": N_("Waiting for an idea."),
    "claimed": N_("Waiting for an idea."),
    "guessing": N_("Waiting for a guess."),
    "judging": N_("Waiting to hear if the guess is right."),
    "hinting": N_("Waiting for a hint."),
    "ended": N_("Waiting for the next roll."),
}
_TILE = (
    "display:grid;place-items:center;box-sizing:border-box;min-height:44px;padding:2px 8px;"
    "border-radius:10px;font-size:15px;text-align:center;"
)
_WORD = f"{_TILE}border:2px solid #12304a;background:#fff;font-weight:700"
_SPACE = f"{_TILE}border:2px dashed #6f8396"


class Shown:
    """Makes a view show itself. Only `to_dict` is public, since the fields are for our screens."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def __dir__(self) -> list[str]:
        return ["to_dict"]

    def __repr__(self) -> str:
        return f"<{_scene(self).title}>"

    def __str__(self) -> str:
        title, _picture, caption = _scene(self)
        return "\n".join([title, *caption])

    def _repr_html_(self) -> str:
        title, picture, caption = _scene(self)
        return str(framed(title, picture, *caption))


class _Scene(NamedTuple):
    title: str
    picture: h.Node
    caption: list[str]


def _scene(view: Shown) -> _Scene:
    known = view.to_dict()
    return {"dice-pool": _dice_pool, "word-grid": _word_grid, "word-teams": _word_teams}[known["game"]](known)


def _title(known: Known, *parts: str) -> str:
    return " · ".join([*parts, _(_ENDINGS[known["outcome"]])] if known["outcome"] else parts)


def _labelled(label: str, value: str) -> str:
    return _("{label}: {value}").format(label=label, value=value)


def _seat_name(known: Known, seat: int) -> str:
    return _("Seat {seat} ({name})").format(seat=seat, name=known["players"][seat])


def _dice_pool(known: Known) -> _Scene:
    numerals, left = known["faces"][-1] > 6, known["cards_left"]
    hands = [
        [card and Card(Operation(card["operation"]), card["goal"]) for card in hand]
        for hand in known["hands"]
    ]

    def dice(listed: list[Known]) -> list[h.Node]:
        return [die(each["value"], each["colour"], numerals=numerals) for each in listed]

    def hand(seat: int) -> h.Element:
        ring = "#12304a" if seat == known["chosen"] else "transparent"
        return h.div(style=f"{ROW};gap:4px;padding:3px;border:3px solid {ring};border-radius:12px")[
            (sized(card_face(card) if card else card_back(), 56) for card in hands[seat]),
            h.div(style="max-width:7em;font-size:14px")[
                known["players"][seat],
                h.div(style=f"{ROW};gap:0")[(sized(snack(effect), 22) for effect in known["treats"][seat])],
            ],
        ]

    def chairs(group: Known) -> h.Element:
        empty = [chair(group["colour"])] * (group["size"] - len(group["dice"]))
        return h.div(style=f"{ROW};gap:2px")[(sized(each, 26) for each in [*dice(group["dice"]), *empty])]

    def told(seat: int) -> str:
        bid = known["bids"][seat]
        said = [card_text(card) if card else _("a hidden card") for card in hands[seat]]
        said += [] if bid is None else [_("bids {count}").format(count=bid)]
        said += [_("chosen")] * (seat == known["chosen"])
        return _labelled(_seat_name(known, seat), ", ".join(said) or "–")

    values = [each["value"] for each in known["pool"]]
    return _Scene(
        _title(
            known,
            _("Dice Pool"),
            _("Round {number} of {rounds}").format(number=known["round"], rounds=known["rounds"]),
            ngettext("{count} card left", "{count} cards left", left).format(count=left),
        ),
        [
            pool(dice(known["pool"])),
            h.div(style="display:grid;gap:2px")[map(chairs, known["chairs"])],
            h.div(style=f"{ROW};width:100%")[map(hand, range(len(hands)))],
        ],
        [
            _("The dice show {values}.").format(values=listing(values))
            if values
            else _("The pool is empty!"),
            *map(told, range(len(hands))),
        ],
    )


def _tray(known: Known) -> h.Element:
    return h.div(style=f"{ROW};gap:6px;flex:1 1 200px", lang=known["language"])[
        (h.div(style=_WORD)[each["word"]] for each in known["tray"])
    ]


def _talk(known: Known) -> list[str]:
    """Say what is rolled, what is known of the round in play, and who is waited for."""
    lines = [_("Rolled: {words}.").format(words=listing([each["word"] for each in known["tray"]]))]
    for current in known["rounds"][-1:] if known["stage"] not in ("choosing", "claimed") else ():
        said = {
            _("Words to join"): current["words"],
            _("Idea"): [current["idea"] or " ".join("?" * current["word_count"])],
            _("Hints"): current["hints"],
            _("Guesses"): [*current["guesses"], *known["waiting"]],
        }
        lines += [_labelled(label, ", ".join(texts)) for label, texts in said.items() if any(texts)]
    return lines if known["outcome"] else [*lines, _(_STAGES[known["stage"]])]


def _word_grid(known: Known) -> _Scene:
    words = {tuple(each["space"]): each["word"] for each in known["board"]}
    open_spaces = set(map(tuple, known["legal_spaces"]))
    trial = known["on_trial"]

    def cell(space: tuple[int, int]) -> h.Element:
        if trial and tuple(trial["space"]) == space:
            return h.div(style=f"{_SPACE};background:#ffd23f")[f"{trial['word']} ?"]
        if space in words:
            return h.div(style=_WORD)[words[space]]
        if space in open_spaces:
            return h.div(style=_SPACE)[str(space)]
        return h.div(style=None if 3 in space else f"{_TILE}background:#eadfc4")

    side = 4 if any(3 in space for space in (*words, *open_spaces)) or (trial and 3 in trial["space"]) else 3
    grid = f"display:grid;grid-template-columns:repeat({side},1fr);gap:6px;flex:1 1 300px"
    return _Scene(
        _title(
            known,
            _("10 Dice: the grid"),
            _("Mistakes: {count} of {most}").format(count=known["mistakes"], most=known["most_mistakes"]),
        ),
        [
            h.div(style=grid, lang=known["language"])[
                (cell((row, column)) for row in range(side) for column in range(side))
            ],
            _tray(known),
        ],
        [_labelled(_("On the grid"), ", ".join(f"{word} {at}" for at, word in words.items())), *_talk(known)],
    )


def _word_teams(known: Known) -> _Scene:
    names, track = (_("Team Sun"), _("Team Moon")), known["track"]

    def lane(team: int) -> h.Element:
        done = known["steps"][team]
        return h.div(
            style=f"display:grid;grid-template-columns:repeat({len(track) + 1},1fr);gap:4px;width:100%"
        )[
            (
                h.div(style=f"{_SPACE};padding:0")[
                    sized(pawn(team), 30) if step == done else step > done and track[step - 1]
                ]
                for step in range(len(track) + 1)
            )
        ]

    def told(team: int) -> str:
        step = _("{team}: step {step} of {steps}").format(
            team=names[team], step=known["steps"][team], steps=len(track)
        )
        return " · ".join([step, *(_seat_name(known, seat) for seat in known["teams"][team])])

    return _Scene(
        _title(known, _("10 Dice: two teams"), "{} : {}".format(*known["steps"])),
        [lane(0), lane(1), _tray(known)],
        [told(0), told(1), *_talk(known)],
    )
