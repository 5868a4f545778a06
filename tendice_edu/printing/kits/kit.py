"""The parts for playing Dice Pool and 10 Dice at a table."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import TenDiceError
from tendice_edu.games.dice_pool.components import Components
from tendice_edu.games.dice_pool.tables import chosen_components, parse_topic, topic_of, topic_text
from tendice_edu.inputs import one_of, short_list, whole_number
from tendice_edu.locales import _, speaking, voice
from tendice_edu.printing.kits import pool_kit, word_kit
from tendice_edu.printing.kits.word_puzzles import word_puzzle_sheet
from tendice_edu.printing.pdf.paper import parse_paper
from tendice_edu.printing.pdf.printout import Preview, Printout
from tendice_edu.printing.pdf.renderer import command_line, parse_title, pdf_path, render_pdf, render_png
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack, pack_name
from tendice_edu.words.languages.text import WORD_LANGUAGES, word_language
from tendice_edu.words.lists.packs import open_pack
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace

PARTS = {"pool": pool_kit.PARTS, "words": word_kit.PARTS}
WORD_PUZZLES = "word-puzzles"
USUAL_ROLLS = 3

_MOST_ON_A_PAGE = 30
_WORD_OPTIONS = ("pack", "topics", "translations", "pictures")
_OPTIONS = {
    "pool": ("parts", "components", "tables", "operation"),
    "words": ("parts", *_WORD_OPTIONS, "rolls"),
    WORD_PUZZLES: (*_WORD_OPTIONS, "level", "count", "choices", "key"),
}


class KitOrder(NamedTuple):
    """A kit that is ready to be printed. `data` is for the template of its game."""

    game: str
    title: str
    data: dict[str, Any]
    notes: tuple[str, ...] = ()
    seed: int | None = None


class ChosenWords(NamedTuple):
    """`options` are those of the command that would choose these words again."""

    words: WordList
    meanings: str | None
    seed: int
    options: dict[str, Any]
    pictures: bool = True

    def small_print(self, game: str, **more: Any) -> str:
        language = None if voice().language == "en" else voice().language
        return command_line(f"kit {game}", self.options | more | {"seed": self.seed, "language": language})


class PuzzlesOrder(NamedTuple):
    chosen: ChosenWords
    level: int | None
    puzzles: int | None
    choices: bool
    key: bool = True


def kit(
    game: str,
    path: str | os.PathLike[str] | None = None,
    *,
    parts: str | Iterable[str] | None = None,
    components: str | os.PathLike[str] | None = None,
    tables: Iterable[int] | int | str | None = None,
    operation: Iterable[str] | str | None = None,
    pack: str | Path | WordList | None = None,
    topics: str | Iterable[str] | None = None,
    translations: str | bool = False,
    pictures: bool = True,
    rolls: int | None = None,
    level: int | None = None,
    count: int | None = None,
    choices: bool = False,
    key: bool = True,
    seed: int | None = None,
    title: str | None = None,
    paper: str | None = None,
    language: str | None = None,
    signs: str | None = None,
) -> Printout:
    """Make the kit "pool", "words" or "word-puzzles", and save it at `path` if one is given.

    `parts` keeps only some: rules, mat, cards and nets of "pool"; rules, boards, cards, nets and worksheet
    of "words". `components`, `tables` and `operation` are for "pool". `pack`, `topics`, `translations`
    (the language of a meaning under each word) and `pictures` are for both word kits. `rolls` is for the
    worksheet of "words". `level`, `count`, `choices` (answers to tick) and `key` are for "word-puzzles".
    """
    with speaking(language, signs):
        game, paper = one_of(game, _("The kit"), _OPTIONS), parse_paper(paper)
        target = None if path is None else pdf_path(path)
        _refuse_those_of_other_kits(
            game,
            parts=parts,
            components=components,
            tables=tables,
            operation=operation,
            pack=pack,
            topics=topics,
            translations=translations or None,
            pictures=None if pictures else False,
            rolls=rolls,
            level=level,
            count=count,
            choices=choices or None,
            key=None if key else False,
        )
        if game == "pool":
            printout = make(
                pool_order(chosen_components(components, parse_topic(tables, operation)), parts), paper, title
            )
        else:
            words = chosen_words(pack, topics, translations, seed_or_drawn(seed), bool(pictures))
            if game == "words":
                printout = make(words_order(words, rolls, parts), paper, title)
            else:
                printout = make(PuzzlesOrder(words, level, count, choices, key), paper, title)
        if target:
            printout.save(target)
        return printout


def make(order: KitOrder | PuzzlesOrder, paper: str, title: str | None = None) -> Printout:
    if isinstance(order, PuzzlesOrder):
        return _word_puzzles(order, paper, title)
    order = order._replace(title=parse_title(title, order.title))
    printed = render_pdf(order.game, order.data, title=order.title, paper=paper)
    notes = (*order.notes, *printed.notes)
    return Printout(printed.content, order.title, partial(_first_page, order, paper), notes, order.seed)


def preview(order: KitOrder | PuzzlesOrder, paper: str, title: str | None = None) -> Preview:
    if isinstance(order, PuzzlesOrder):
        printout = make(order, paper, title)
        return Preview(printout._first_page(), 0, printout.notes)
    order = order._replace(title=parse_title(title, order.title))
    return Preview(_first_page(order, paper), 0, order.notes)


def _word_puzzles(order: PuzzlesOrder, paper: str, title: str | None) -> Printout:
    chosen, level, count, choices, key = order
    return word_puzzle_sheet(
        chosen.words,
        level=level,
        count=count,
        choices=choices,
        translations=chosen.meanings,
        pictures=chosen.pictures,
        key=key,
        seed=chosen.seed,
        title=title,
        paper=paper,
        command=chosen.small_print(WORD_PUZZLES, level=level, count=count, choices=bool(choices)),
    )


def _first_page(order: KitOrder, paper: str) -> bytes:
    """Return a PNG of the first page. The parts and the dice that cannot be on it are left out."""
    opening = order.data | {"parts": order.data["parts"][:1], "dice": order.data["dice"][:_MOST_ON_A_PAGE]}
    return render_png(order.game, opening, title=order.title, paper=paper).content


def _listed(value: str | Iterable[str] | None, what: str) -> list[str]:
    return value.split(",") if isinstance(value, str) else short_list(value or (), what, 100)


def _parts(parts: str | Iterable[str] | None, choices: Sequence[str]) -> list[str]:
    named = {one_of(part, _("A part"), choices) for part in _listed(parts, _("The parts"))}
    return [part for part in choices if part in named or not named]


def _refuse_those_of_other_kits(game: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None and name not in _OPTIONS[game]:
            owner = next(other for other, known in _OPTIONS.items() if name in known)
            raise TenDiceError(
                _("“{option}” is only for the kit “{kit}”. Leave it out.").format(option=name, kit=owner)
            )


def pool_order(components: Components, wanted: str | Iterable[str] | None) -> KitOrder:
    topic, parts = topic_of(components), _parts(wanted, pool_kit.PARTS)
    notes: tuple[str, ...] = ()
    if "nets" in parts and len(components.faces_of(0)) != 6:
        notes = (_("Only dice of six faces can be folded, so these have no nets."),)
        parts = [part for part in parts if part != "nets"]
        if not parts:
            raise TenDiceError(notes[0])
    options = {"tables": topic.tables, "operation": topic.named_operations}
    note = command_line(
        "kit pool", {name: ",".join(map(str, each)) or None for name, each in options.items()}
    )
    data = pool_kit.pool_kit(components) | {"parts": parts, "note": note}
    return KitOrder("pool", " · ".join(filter(None, [_("Dice Pool"), topic_text(topic)])), data, notes)


def chosen_words(
    pack: str | Path | WordList | None,
    topics: str | Iterable[str] | None,
    translations: str | bool,
    seed: int,
    pictures: bool = True,
) -> ChosenWords:
    if pack is None:
        pack = f"{voice().language}-a1" if voice().language in WORD_LANGUAGES else "en-a1"
    kept = [str(topic).strip() for topic in _listed(topics, _("The topics"))]
    words = open_pack(pack, Workspace.of_user().word_packs).with_topics(kept)
    meanings = _meanings(translations, words) if translations else None
    name = pack_name(words)
    if not isinstance(pack, WordList):
        name = Path(pack).name
    elif name not in PACK_NAMES or words.title != builtin_pack(name).title:
        name = words.title
    elif words != builtin_pack(name):
        kept = list(words.topics)
    options = {"pack": name, "topics": ",".join(kept) or None, "translations": meanings}
    return ChosenWords(words, meanings, seed, options | {"no-pictures": not pictures}, pictures)


def _meanings(asked: str | bool, words: WordList) -> str:
    """In one of the four languages, a list with no such column gives its own translations."""
    code = voice().language if asked is True else word_language(asked)
    listed = dict.fromkeys(code for entry in words for code in entry.meanings)
    return one_of(code, _("The language"), {**WORD_LANGUAGES, **listed})


def words_order(chosen: ChosenWords, rolls: int | None, wanted: str | Iterable[str] | None) -> KitOrder:
    (words, meanings, seed, _options, pictures), parts = chosen, _parts(wanted, word_kit.PARTS)
    title = _("Join the words") if parts == ["worksheet"] else _("10 Dice")
    count = whole_number(
        USUAL_ROLLS if rolls is None else rolls, _("The number of rolls"), 1, word_kit.MAX_ROLLS
    )
    small_print = chosen.small_print("words", parts=",".join(parts) if wanted else None, rolls=rolls)
    data = word_kit.word_kit(words, meanings, count, seed, pictures=pictures) | {
        "parts": parts,
        "note": small_print,
    }
    return KitOrder("words", title, data, (*words.notes, *word_kit.notes_on(words, parts)), seed)
