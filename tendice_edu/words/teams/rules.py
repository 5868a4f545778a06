"""What each move does to a game between two teams."""

from dataclasses import replace
from functools import reduce
from typing import Any

from tendice_edu.chance import Chance, seed_or_drawn
from tendice_edu.errors import IllegalMove
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _, ngettext
from tendice_edu.saves import SaveFormat
from tendice_edu.words import records, rounds
from tendice_edu.words.dealing import TRAY, in_tray, roll
from tendice_edu.words.rounds import Finish, Guess, Hint, Judge, Record, Result, Try, require_stage
from tendice_edu.words.teams.clocks import LONGEST, Clocks, clock_length
from tendice_edu.words.teams.game import (
    TRACK,
    Claim,
    EndBonus,
    Game,
    Idea,
    Lengthen,
    Move,
    Pause,
    Roll,
    SetClock,
    Table,
    Take,
    Timing,
    Wait,
    Withdraw,
    new_game,
)

TRIES = 4


def apply(game: Game, move: Move) -> Game:
    """Return the game after the move, or raise IllegalMove with the rule that it breaks."""
    after = _advance(game, move)
    if isinstance(move, Idea) and not move.overruled:
        rounds.check_idea(game.table.rules, after.table.rounds[-1], game.table.rounds)
    elif isinstance(move, Hint) and not move.overruled:
        rounds.check_hint(game.table.rules, after.table.rounds[-1])
    return after


def _advance(game: Game, move: Move) -> Game:
    """Make a move without the referee, whose verdict on a saved game could change between versions."""
    rounds.require_unfinished(game.table.outcome, move)
    game = replace(game, moves=(*game.moves, move))
    if isinstance(move, Roll):
        return replace(
            game, table=_roll(game.table, Chance(game.seed, "roll", game.rolls)), rolls=game.rolls + 1
        )
    if isinstance(move, Timing):
        return replace(game, table=_time(game.table, move))
    if isinstance(move, Claim | Take | Withdraw | Idea):
        return replace(game, table=_claim(game.table, move))
    return replace(game, table=_talk(game.table, move))


def _roll(table: Table, chance: Chance) -> Table:
    require_stage(table.stage, "choosing", "ended")
    if table.stage == "ended" and table.barred is not None:
        table = replace(table, clocks=table.clocks.for_bonus())
    return replace(table, tray=roll(table.rules.words, TRAY, chance), taken=(), stage="choosing")


def _claim(table: Table, move: Claim | Take | Withdraw | Idea) -> Table:
    require_stage(table.stage, "choosing" if isinstance(move, Claim) else "claimed")
    match move:
        case Claim(team):
            if whole_number(team, _("The team"), 0, 1) == table.barred:
                raise IllegalMove(_("The other team has a time bonus. Wait until it ends."), "time_bonus")
            return replace(table, stage="claimed", claimant=team, clocks=table.clocks.for_claim())
        case Take():
            return _take(table, move)
        case Withdraw():
            return _unclaimed(table)
        case Idea():
            return _announce(table, move)


def _unclaimed(table: Table) -> Table:
    return replace(table, stage="choosing", taken=(), clocks=replace(table.clocks, turn=None))


def _wrong_count(table: Table) -> IllegalMove:
    needed = table.dice_needed(table.claimant)
    message = ngettext("Your next step needs {count} die.", "Your next step needs {count} dice.", needed)
    return IllegalMove(message.format(count=needed), "dice_count")


def _take(table: Table, move: Take) -> Table:
    die = in_tray(table.tray, move.die)
    if die in table.taken:
        return replace(table, taken=tuple(other for other in table.taken if other != die))
    if len(table.taken) == table.dice_needed(table.claimant):
        raise _wrong_count(table)
    table = replace(table, taken=(*table.taken, die))
    if len(table.taken) < table.dice_needed(table.claimant) or table.clocks.typing:
        return table
    # The time for typing starts once the dice are taken, and swapping a die buys no more of it.
    return replace(table, clocks=table.clocks.for_typing())


def _announce(table: Table, idea: Idea) -> Table:
    rounds.require_turn(idea.player, table.may_have_idea)
    if len(table.taken) != table.dice_needed(table.claimant):
        raise _wrong_count(table)
    words = (die.entry for die in table.taken)
    opened = rounds.opened(table.rules, idea.player, words, idea.text, idea.word_count)
    return replace(
        table, stage="guessing", barred=None, rounds=(*table.rounds, opened), clocks=table.clocks.for_guess()
    )


def _talk(table: Table, move: Guess | Judge | Hint | Record | Finish) -> Table:
    match move:
        case Guess():
            require_stage(table.stage, "guessing")
            attempt = rounds.tried(table.rules, table.rounds[-1], move)
            if attempt.texts and attempt.right is None:
                return replace(table, stage="judging", waiting=attempt.texts, clocks=table.clocks.stopped())
            return _settle(table, attempt)
        case Judge():
            return _settle(table, rounds.judged(table.rules, table.stage, table.waiting, move))
        case Hint():
            require_stage(table.stage, "hinting")
            played = (*table.rounds[:-1], rounds.hinted(table.rules, table.rounds[-1], move))
            return replace(table, rounds=played, stage="guessing", clocks=table.clocks.for_guess())
        case Record():
            return replace(table, rounds=rounds.recorded(table.rules, table.stage, table.rounds, move))
        case Finish():
            if table.stage in ("guessing", "judging", "hinting"):
                table = _end_round(table, "unfinished")
            return replace(
                table, stage="ended", waiting=(), clocks=table.clocks.stopped(), outcome="finished"
            )


def _settle(table: Table, attempt: Try) -> Table:
    team = table.guessing_team
    current = replace(table.rounds[-1], tries=(*table.rounds[-1].tries, attempt))
    table = replace(table, rounds=(*table.rounds[:-1], current), waiting=())
    if attempt.right is not None:
        steps = tuple(done + (each == team) for each, done in enumerate(table.steps))
        table = _end_round(table, "guessed" if team == table.claimant else "stolen")
        return replace(table, steps=steps, outcome="won" if steps[team] == len(TRACK) else None)
    if len(current.tries) == TRIES:
        return replace(_end_round(table, "missed"), barred=table.claimant)
    if team == table.claimant:
        return replace(table, stage="guessing", clocks=table.clocks.for_guess())
    return replace(table, stage="hinting", clocks=table.clocks.stopped())


def _end_round(table: Table, result: Result) -> Table:
    played = (*table.rounds[:-1], replace(table.rounds[-1], result=result))
    return replace(table, rounds=played, stage="ended", clocks=table.clocks.stopped())


def _time(table: Table, move: Timing) -> Table:
    match move:
        case Wait(seconds):
            if not seconds >= 0:
                raise IllegalMove(_("Time cannot run backwards."), "negative_time")
            return _run_out(replace(table, clocks=table.clocks.after(seconds)))
        case Pause(paused):
            return replace(table, clocks=replace(table.clocks, paused=paused))
        case Lengthen(seconds):
            extra = whole_number(seconds, _("The clock, in seconds,"), 1, LONGEST)
            return replace(table, clocks=table.clocks.lengthened(extra))
        case SetClock(seconds):
            return replace(table, clocks=_restarted(table, Clocks(clock_length(seconds))))
        case EndBonus():
            require_stage(table.stage, "choosing", "claimed")
            return replace(table, barred=None, clocks=replace(table.clocks, bonus=None))


def _run_out(table: Table) -> Table:
    if table.clocks.bonus == 0:
        table = replace(table, barred=None, clocks=replace(table.clocks, bonus=None))
    if table.clocks.turn != 0:
        return table
    return _unclaimed(table) if table.stage == "claimed" else _settle(table, Try(()))


def _restarted(table: Table, clocks: Clocks) -> Clocks:
    """Return clocks of a new length, with those that this stage needs started afresh."""
    if table.barred is not None and table.stage != "ended":
        clocks = clocks.for_bonus()
    if table.stage == "claimed":
        return clocks.for_claim()
    return clocks.for_guess() if table.stage == "guessing" else clocks


def _dump(game: Game) -> dict[str, Any]:
    return {
        "teams": game.table.teams,
        "clock": game.first_clock,
        "seed": game.seed,
        "moves": records.dump_moves(game.moves),
        **records.dump_rules(game.table.rules),
    }


def _load(saved: dict[str, Any]) -> Game:
    seed = seed_or_drawn(int(saved["seed"]))
    start = new_game(records.load_rules(saved), saved["teams"], seed, clock=saved["clock"])
    return reduce(_advance, records.load_moves(saved["moves"], Move), start)


SAVES = SaveFormat("tendice-word-teams", 1, _dump, _load)
