"""The parts for playing Dice Pool and 10 Dice at a table."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import one_of, short_list, whole_number
from tendice_edu.locales import _, parse_language, speaking, voice
from tendice_edu.pool.components import read_components
from tendice_edu.printing import pool_kit, word_kit
from tendice_edu.printing.paper import parse_paper
from tendice_edu.printing.printout import Printout
from tendice_edu.printing.render import parse_title, pdf_path, render_pdf, render_png, written_options
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack
from tendice_edu.words.packs import open_pack
from tendice_edu.words.wordlist import WordList

PARTS = {"pool": pool_kit.PARTS, "words": word_kit.PARTS}
USUAL_ROLLS = 3

_MOST_ON_A_PAGE = 30


class KitOrder(NamedTuple):
    """A kit that is ready to be printed. `data` is for the template of its game."""

    game: str
    title: str
    data: dict[str, Any]
    notes: tuple[str, ...] = ()
    seed: int | None = None


def kit(
    game: str,
    path: str | os.PathLike[str] | None = None,
    *,
    parts: str | Iterable[str] | None = None,
    components: str | os.PathLike[str] | None = None,
    pack: str | Path | WordList | None = None,
    topics: str | Iterable[str] | None = None,
    translations: str | bool = False,
    rolls: int | None = None,
    seed: int | None = None,
    title: str | None = None,
    paper: str | None = None,
    language: str | None = None,
    signs: str | None = None,
) -> Printout:
    """Make the kit "pool" or "words", and save it at `path` if one is given.

    `parts` keeps only some: rules, mat, cards and nets of "pool"; rules, boards, cards, nets and worksheet
    of "words". `components` is for "pool". `pack`, `topics`, `translations` (the language of a meaning under
    each word), `rolls` (on the worksheet) and `seed` are for "words".
    """
    with speaking(language, signs):
        game, paper = one_of(game, _("The kit"), PARTS), parse_paper(paper)
        target = None if path is None else pdf_path(path)
        if game == "pool":
            _refuse("words", pack=pack, topics=topics, translations=translations or None, rolls=rolls)
            order = pool_order(components, parts)
        else:
            _refuse("pool", components=components)
            order = words_order(pack, topics, translations, rolls, seed_or_drawn(seed), parts)
        printout = make(order._replace(title=parse_title(title, order.title)), paper)
        if target:
            printout.save(target)
        return printout


def make(order: KitOrder, paper: str) -> Printout:
    printed = render_pdf(order.game, order.data, title=order.title, paper=paper)
    notes = (*order.notes, *printed.notes)
    return Printout(printed.content, order.title, partial(first_page, order, paper), notes, order.seed)


def first_page(order: KitOrder, paper: str) -> bytes:
    """Return a PNG of the first page. The parts and the dice that cannot be on it are left out."""
    opening = order.data | {"parts": order.data["parts"][:1], "dice": order.data["dice"][:_MOST_ON_A_PAGE]}
    return render_png(order.game, opening, title=order.title, paper=paper).content


def _listed(value: str | Iterable[str] | None, what: str) -> list[str]:
    return value.split(",") if isinstance(value, str) else short_list(value or (), what, 100)


def _parts(parts: str | Iterable[str] | None, choices: Sequence[str]) -> list[str]:
    named = {one_of(part, _("A part"), choices) for part in _listed(parts, _("The parts"))}
    return [part for part in choices if part in named or not named]


def _refuse(other_kit: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise TenDiceError(
                _("“{option}” is only for the kit “{kit}”. Leave it out.").format(option=name, kit=other_kit)
            )


def pool_order(path: str | os.PathLike[str] | None, wanted: str | Iterable[str] | None) -> KitOrder:
    components, parts = read_components(path), _parts(wanted, pool_kit.PARTS)
    notes: tuple[str, ...] = ()
    if "nets" in parts and len(components.faces) != 6:
        notes = (_("Only dice of six faces can be folded, so these have no nets."),)
        parts = [part for part in parts if part != "nets"]
        if not parts:
            raise TenDiceError(notes[0])
    data = pool_kit.pool_kit(components) | {"parts": parts, "note": "tendice kit pool"}
    return KitOrder("pool", _("Dice Pool"), data, notes)


def words_order(
    pack: str | Path | WordList | None,
    topics: str | Iterable[str] | None,
    translations: str | bool,
    rolls: int | None,
    seed: int,
    wanted: str | Iterable[str] | None,
) -> KitOrder:
    parts = _parts(wanted, word_kit.PARTS)
    title = _("Join the words") if parts == ["worksheet"] else _("10 Dice")
    pack = f"{voice().language}-a1" if pack is None else pack
    kept = [str(topic).strip() for topic in _listed(topics, _("The topics"))]
    words = open_pack(pack).with_topics(kept)
    meanings = (
        parse_language(voice().language if translations is True else translations) if translations else None
    )
    count = whole_number(
        USUAL_ROLLS if rolls is None else rolls, _("The number of rolls"), 1, word_kit.MAX_ROLLS
    )
    options = {
        "pack": _pack_name(pack),
        "topics": ",".join(kept) or None,
        "parts": ",".join(parts) if wanted else None,
        "translations": meanings,
        "rolls": rolls,
        "seed": seed,
    }
    small_print = " ".join(["tendice kit words", *written_options(options)])
    data = word_kit.word_kit(words, meanings, count, seed) | {"parts": parts, "note": small_print}
    return KitOrder("words", title, data, (*words.notes, *word_kit.notes_on(words, parts)), seed)


def _pack_name(pack: str | Path | WordList) -> str:
    if not isinstance(pack, WordList):
        return Path(pack).name
    name = f"{pack.language}-{pack.level}".lower()
    return name if name in PACK_NAMES and pack.title == builtin_pack(name).title else pack.title
