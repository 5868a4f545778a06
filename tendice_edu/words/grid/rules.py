"""What each move does to a cooperative game."""

from dataclasses import replace
from functools import reduce
from typing import Any

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import IllegalMove
from tendice_edu.locales import _
from tendice_edu.saves import SaveFormat
from tendice_edu.words import records, rounds
from tendice_edu.words.dealing import TRAY, Die, in_tray, roll
from tendice_edu.words.grid.board import MISTAKES, OUTER, legal_spaces, words_to_join
from tendice_edu.words.grid.game import LEARNER, Game, Idea, Move, Pass, Roll, new_game
from tendice_edu.words.rounds import Finish, Guess, Hint, Judge, Record, Result, Round, Try, require_stage

COMPUTER_GUESSES = 3


def apply(game: Game, move: Move) -> Game:
    """Return the game after the move, or raise IllegalMove with the rule that it breaks."""
    after = _advance(game, move)
    if isinstance(move, Idea) and not move.overruled:
        rounds.check_idea(game.rules, after.rounds[-1], game.rounds)
    elif isinstance(move, Hint) and not move.overruled:
        rounds.check_hint(game.rules, after.rounds[-1])
    return after


def _advance(game: Game, move: Move) -> Game:
    """Make a move without the referee, whose verdict on a saved game could change between versions."""
    rounds.require_unfinished(game.outcome, move)
    game = replace(game, moves=(*game.moves, move))
    match move:
        case Roll():
            return _roll(game, move)
        case Pass(player):
            require_stage(game.stage, "choosing")
            rounds.require_turn(player, game.may_have_idea)
            return replace(game, last_ideafier=player)
        case Idea():
            return _place(game, move)
        case Guess():
            return _guess(game, move)
        case Judge():
            return _settle(game, rounds.judged(game.rules, game.stage, game.waiting, move))
        case Hint():
            require_stage(game.stage, "hinting")
            return _with_round(game, rounds.hinted(game.rules, game.rounds[-1], move), stage="guessing")
        case Record():
            return replace(game, rounds=rounds.recorded(game.rules, game.stage, game.rounds, move))
        case Finish():
            if game.stage not in ("choosing", "ended"):
                game = _end_round(game, "unfinished")
            return replace(game, stage="ended", waiting=(), outcome="finished")


def _with_round(game: Game, current: Round, **changes: Any) -> Game:
    return replace(game, rounds=(*game.rounds[:-1], current), **changes)


def _roll(game: Game, move: Roll) -> Game:
    require_stage(game.stage, "choosing", "ended")
    if move.keep and game.stage == "choosing":
        raise IllegalMove(_("The dice stay as they lie. Roll all ten again, or none."), "hands_off")
    kept = tuple(in_tray(game.tray, number) for number in dict.fromkeys(move.keep))
    chance = Chance(game.seed, "roll", game.rolls)
    fresh = roll(game.rules.words, TRAY - len(kept), chance, (*kept, *game.board.values()))
    return replace(game, tray=kept + fresh, rolls=game.rolls + 1, stage="choosing")


def _place(game: Game, idea: Idea) -> Game:
    require_stage(game.stage, "choosing")
    rounds.require_turn(idea.player, game.may_have_idea)
    die = in_tray(game.tray, idea.die)
    if idea.space not in legal_spaces(game.board):
        raise IllegalMove(_("The die cannot go there. Choose one of the lit spaces."), "illegal_space")
    words = words_to_join(game.board, die, idea.space)
    return replace(
        game,
        tray=tuple(other for other in game.tray if other != die),
        stage="guessing",
        last_ideafier=idea.player,
        rounds=(*game.rounds, rounds.opened(game.rules, idea.player, words, idea.text, idea.word_count)),
        placed=idea,
    )


def _computer_is_guessing(game: Game) -> bool:
    return game.solo and game.rounds[-1].ideafier == LEARNER


def _guess(game: Game, guess: Guess) -> Game:
    require_stage(game.stage, "guessing")
    most = COMPUTER_GUESSES if _computer_is_guessing(game) else 1
    attempt = rounds.tried(game.rules, game.rounds[-1], guess, most)
    if attempt.texts and attempt.right is None:
        return replace(game, stage="judging", waiting=attempt.texts)
    return _settle(game, attempt)


def _settle(game: Game, attempt: Try) -> Game:
    placed = game.placed
    assert placed is not None
    current = replace(game.rounds[-1], tries=(*game.rounds[-1].tries, attempt))
    game = _with_round(game, current, waiting=())
    die = Die(placed.die, current.words[0])
    # An idea that the computer does not know can cost nothing, so no loss is called before its round ends.
    excused = _computer_is_guessing(game) and not placed.known
    first_miss = len(current.tries) == 1
    if attempt.right is not None:
        game = replace(
            _end_round(game, "guessed"),
            board={**game.board, placed.space: die},
            mistakes=game.mistakes - (excused and not first_miss),
        )
        return replace(game, outcome="won") if placed.space in OUTER else game
    if excused and not first_miss:
        return replace(_end_round(game, "cancelled"), mistakes=game.mistakes - 1, tray=(die, *game.tray))
    if not first_miss and not game.super_hard:
        return _end_round(game, "missed")
    game = replace(game, mistakes=game.mistakes + 1, stage="hinting")
    if game.mistakes == MISTAKES and not excused:
        return replace(_end_round(game, "missed"), outcome="lost")
    return game


def _end_round(game: Game, result: Result) -> Game:
    return _with_round(game, replace(game.rounds[-1], result=result), stage="ended")


def _dump(game: Game) -> dict[str, Any]:
    return {
        "players": game.players,
        "super_hard": game.super_hard,
        "seed": game.seed,
        "moves": records.dump_moves(game.moves),
        **records.dump_rules(game.rules),
    }


def _load(saved: dict[str, Any]) -> Game:
    seed = seed_or_drawn(int(saved["seed"]))
    start = new_game(records.load_rules(saved), saved["players"], seed, super_hard=bool(saved["super_hard"]))
    return reduce(_advance, records.load_moves(saved["moves"], Move), start)


SAVES = SaveFormat("tendice-word-grid", 1, _dump, _load)
