"""Opening any of the games by its name, with the options of its screen."""

import inspect
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tendice_edu import storage
from tendice_edu.chance import seed_or_drawn
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.games.dice_pool import rulebook as pool_rulebook
from tendice_edu.games.dice_pool import rules as pool_rules
from tendice_edu.games.dice_pool.choices import parse_choices, unnamed
from tendice_edu.games.dice_pool.own_bots import OwnBot, parse_bot, rulebook_with
from tendice_edu.games.match import Match, Rulebook
from tendice_edu.games.ten_dice.grid import rulebook as grid_rulebook
from tendice_edu.games.ten_dice.grid import rules as grid_rules
from tendice_edu.games.ten_dice.rounds import Rules
from tendice_edu.games.ten_dice.teams import rulebook as teams_rulebook
from tendice_edu.games.ten_dice.teams import rules as teams_rules
from tendice_edu.games.ten_dice.teams.clocks import USUAL_SECONDS
from tendice_edu.inputs import one_of, short_list, shown, whole_number
from tendice_edu.locales import _, speaking, voice
from tendice_edu.saves import MAX_SAVE_BYTES
from tendice_edu.words.lists.packs import open_pack
from tendice_edu.words.wordlist import WordList
from tendice_edu.workspace import Workspace

RULEBOOKS: dict[str, Rulebook[Any, Any, Any]] = {
    "dice-pool": pool_rulebook.RULEBOOK,
    "word-grid": grid_rulebook.RULEBOOK,
    "word-teams": teams_rulebook.RULEBOOK,
}
_FOR_WORDS = ("translations", "pictures", "word_bank")
FOR_SCREEN = {"dice-pool": ("type_steps",), "word-grid": _FOR_WORDS, "word-teams": _FOR_WORDS}
"""The choices of each screen that are no part of its game."""


def new_game(
    name: str = "dice-pool",
    players: Iterable[str] | str | int | None = None,
    *,
    seed: int | None = None,
    language: str | None = None,
    signs: str | None = None,
    **options: Any,
) -> Match[Any, Any, Any]:
    """Deal a game of "dice-pool", "word-grid" or "word-teams", to play in code or on a screen.

    `players` is a number or a list of names. The other options are those of the game's screen, such as
    `bots=1`, `tables=[7]` or `pack="fr-a1"`. A race has no clock unless you give one.

    >>> import tendice_edu as td
    >>> game = td.new_game("dice-pool", players=2, seed=1)
    >>> game
    <Dice Pool · Round 1 of 4 · 18 cards left>
    >>> game.to_move
    (0, 1)
    """
    with speaking(language, signs):
        name = one_of(str(name).replace("_", "-"), _("The game"), RULEBOOKS)
        for_screen = {option: options.pop(option) for option in FOR_SCREEN[name] if option in options}
        if name == "word-teams":
            # With a clock, what a seed gives would depend on how fast the cells are run.
            options.setdefault("clock", False)
        game = deal(name, players, seed_or_drawn(seed), Workspace.of_user(), **options)
        return _opened(name, game, options.get("bot"), for_screen)


def load_game(
    path: str | os.PathLike[str],
    *,
    bot: OwnBot | None = None,
    language: str | None = None,
    signs: str | None = None,
) -> Match[Any, Any, Any]:
    """Open a game that `game.save` or a screen has written. Playing on leaves the file as it is.

    A file holds no code, so give your own `bot` again if it had a seat. Or else "greedy" plays for it.

    >>> import tendice_edu as td
    >>> td.new_game("dice-pool", long=True, seed=1).save("pool.json")
    >>> td.load_game("pool.json")
    <Dice Pool · Round 1 of 5 · 23 cards left>
    """
    with speaking(language, signs):
        file = storage.parse_path(path)
        content = storage.read_bytes(file, MAX_SAVE_BYTES)
        document = storage.load_json(content, file.name)
        for name, rulebook in RULEBOOKS.items():
            if isinstance(document, dict) and document.get("format") == rulebook.save_format.name:
                game = rulebook.paused(rulebook.save_format.parse(content, file.name))
                return _opened(name, game, bot, document.get("preferences"))
        raise FileError(_("“{name}” is not a saved game. Choose another file.").format(name=file.name))


def _opened(name: str, game: Any, bot: object, preferences: object) -> Match[Any, Any, Any]:
    has_own_bot = name == "dice-pool" and bot is not None
    match = Match[Any, Any, Any](rulebook_with(parse_bot(bot)[1]) if has_own_bot else RULEBOOKS[name], game)
    match.voice, match.preferences = voice(), preferences if isinstance(preferences, dict) else {}
    match.play()
    return match


def deal(name: str, players: object, seed: int, workspace: Workspace, **options: Any) -> Any:
    """Return the state at the start of a game. Its screen deals the same one from this seed."""
    if name == "dice-pool":
        _refuse_others(name, options, parse_choices)
        return pool_rules.new_game(parse_choices(players, **options).setup(), seed)  # type: ignore[arg-type]
    dealer = _deal_grid if name == "word-grid" else _deal_teams
    _refuse_others(name, options, dealer, _rules)
    of_words = {option: options.pop(option) for option in _options_of(_rules) if option in options}
    return dealer(_rules(workspace, **of_words), seed, players, **options)


def _options_of(function: Callable[..., object]) -> list[str]:
    listed = inspect.signature(function).parameters.values()
    return [each.name for each in listed if each.default is not each.empty]


def _refuse_others(name: str, options: Iterable[str], *takers: Callable[..., object]) -> None:
    known = [option for taker in takers for option in _options_of(taker)]
    for option in options:
        if option in ("learner", "folder", "seats"):
            call = f"td.{name.replace('-', '_')}(game=game, {option}=…)"
            raise TenDiceError(_("Give “{option}” to the screen: {call}.").format(option=option, call=call))
        if option not in known:
            message = _("The game “{game}” has no option “{option}”. Its options are: {options}.")
            raise TenDiceError(message.format(game=name, option=shown(option), options=", ".join(known)))


def _rules(
    workspace: Workspace,
    pack: str | Path | WordList | None = None,
    topics: Iterable[str] | str | None = None,
    paper: bool = False,
    strict_accents: bool = False,
) -> Rules:
    usual = "fr-a1" if voice().language == "en" else "en-a1"
    words = open_pack(usual if pack is None else pack, workspace.word_packs)
    wanted = [topics] if isinstance(topics, str) else short_list(topics or (), _("The topics"), 1000)
    return Rules(words.with_topics(wanted) if wanted else words, bool(paper), bool(strict_accents))


def _named(players: object, usual: int, most: int) -> list[Any]:
    if players is None or hasattr(players, "__index__"):
        count = whole_number(usual if players is None else players, _("The number of players"), 1, most)
        return list(map(unnamed, range(count)))
    return [players] if isinstance(players, str) else short_list(players, _("The players"), most)


def _deal_grid(rules: Rules, seed: int, players: object, super_hard: bool = False) -> object:
    names = _named(players, 2, grid_rules.MOST_PLAYERS)
    return grid_rules.new_game(rules, names, seed, super_hard=bool(super_hard))


def _deal_teams(
    rules: Rules, seed: int, players: object, teams: object = None, clock: object = USUAL_SECONDS
) -> object:
    if teams is None:
        names = _named(players, 4, 2 * teams_rules.MOST_IN_TEAM)
        in_teams = not any(isinstance(name, str) for name in names)
        teams = names if in_teams else (names[: len(names) // 2], names[len(names) // 2 :])
    elif players is not None:
        raise TenDiceError(_("Give the players or the teams, and not both."))
    return teams_rules.new_game(rules, teams, seed, clock=clock)
