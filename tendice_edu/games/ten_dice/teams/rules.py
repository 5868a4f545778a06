"""What each move does to a game between two teams."""

from dataclasses import replace

from tendice_edu.chance import Chance
from tendice_edu.errors import IllegalMove, TenDiceError
from tendice_edu.games.ten_dice import rounds
from tendice_edu.games.ten_dice.dealing import TRAY, in_tray, roll, words_for_game
from tendice_edu.games.ten_dice.rounds import Guessed, Rules, StandIn, Talk, ended, require_stage
from tendice_edu.games.ten_dice.teams import moves
from tendice_edu.games.ten_dice.teams.clocks import LONGEST, USUAL_SECONDS, Clocks, clock_length
from tendice_edu.games.ten_dice.teams.moves import Claim, Idea, Move, Pass, Roll, Take, Timing, Withdraw
from tendice_edu.games.ten_dice.teams.state import TRACK, Game, team_name
from tendice_edu.inputs import person_name, short_list, told_apart, whole_number
from tendice_edu.locales import _, ngettext

MOST_IN_TEAM = 20
TRIES = 4


def team_names(teams: object) -> tuple[tuple[str, ...], tuple[str, ...]]:
    lists = [short_list(team, _("A team"), MOST_IN_TEAM) for team in short_list(teams, _("The teams"), 2)]
    if len(lists) < 2 or any(len(team) < 2 for team in lists):
        raise TenDiceError(_("This game needs two teams, with at least two names in each."))
    names = told_apart(map(person_name, lists[0] + lists[1]))
    return names[: len(lists[0])], names[len(lists[0]) :]


def new_game(rules: Rules, teams: object, seed: int, *, clock: object = USUAL_SECONDS) -> Game:
    rules, length, names = rules.on(words_for_game(rules.words, seed)), clock_length(clock), team_names(teams)
    return Game(
        rules=rules,
        players=names[0] + names[1],
        teams=names,
        tray=roll(rules.words, TRAY, Chance(seed, "roll", 0)),
        clocks=Clocks(length),
        first_clock=length,
        seed=seed,
    )


def apply(game: Game, move: Move) -> Game:
    """Return the game after the move, or raise IllegalMove with the rule that it breaks."""
    return rounds.refereed(game, move, advance(game, rounds.matched(game, move)))


def advance(game: Game, move: Move) -> Game:
    """Make a move without the referee, whose verdict on a saved game could change between versions."""
    rounds.require_unfinished(game.outcome, move)
    game = replace(game, moves=(*game.moves, move), timed_out=False)
    if isinstance(move, Roll):
        return _roll(game)
    if isinstance(move, StandIn):
        after = rounds.handed_over(game, move)
        return _unclaimed(after) if game.claimed_by and not after.claimed_by else after
    if isinstance(move, Pass):
        require_stage(game.stage, "choosing", "claimed")
        return replace(_unclaimed(game), passed=move.player, free_rolls=0)
    if isinstance(move, Talk):
        return _timed(rounds.talk(game, move, _settle))
    return _time(game, move) if isinstance(move, Timing) else _claim(game, move)


def _roll(game: Game) -> Game:
    require_stage(game.stage, "choosing", "ended")
    if game.stage == "ended" and game.barred is not None:
        game = replace(game, clocks=game.clocks.for_bonus())
    tray = roll(game.rules.words, TRAY, Chance(game.seed, "roll", game.rolls))
    free_rolls = game.free_rolls + 1 if game.stage == "choosing" else 0
    return replace(game, tray=tray, rolls=game.rolls + 1, free_rolls=free_rolls, taken=(), stage="choosing")


def _claim(game: Game, move: Claim | Take | Withdraw | Idea) -> Game:
    if isinstance(move, Claim) and game.stage == "claimed":
        raise rounds.too_late([team_name(game.claimant)])
    require_stage(game.stage, "choosing" if isinstance(move, Claim) else "claimed")
    match move:
        case Claim(team, by):
            if whole_number(team, _("The team"), 0, 1) == game.barred:
                raise IllegalMove(_("The other team has a time bonus. Wait until it ends."), "time_bonus")
            for player in by:
                rounds.require_turn(player, game.may_claim(team))
            return replace(
                game, stage="claimed", claimant=team, claimed_by=by, clocks=game.clocks.for_claim()
            )
        case Take():
            return _take(game, move)
        case Withdraw():
            return _unclaimed(game)
        case Idea():
            return _announce(game, move)


def _unclaimed(game: Game) -> Game:
    return replace(game, stage="choosing", taken=(), claimed_by=(), clocks=replace(game.clocks, turn=None))


def _wrong_count(game: Game) -> IllegalMove:
    needed = game.dice_needed(game.claimant)
    message = ngettext("Your next step needs {count} die.", "Your next step needs {count} dice.", needed)
    return IllegalMove(message.format(count=needed), "dice_count")


def _take(game: Game, move: Take) -> Game:
    die = in_tray(game.tray, move.die)
    if die in game.taken:
        return replace(game, taken=tuple(other for other in game.taken if other != die))
    if len(game.taken) == game.dice_needed(game.claimant):
        raise _wrong_count(game)
    game = replace(game, taken=(*game.taken, die))
    if len(game.taken) < game.dice_needed(game.claimant) or game.clocks.typing:
        return game
    # The time for typing starts once the dice are taken, and swapping a die buys no more of it.
    return replace(game, clocks=game.clocks.for_typing())


def _announce(game: Game, idea: Idea) -> Game:
    rounds.require_turn(idea.player, game.may_have_idea)
    if len(game.taken) != game.dice_needed(game.claimant):
        raise _wrong_count(game)
    words = (die.entry for die in game.taken)
    opened = rounds.opened(game, idea.player, words, idea.text, idea.word_count)
    game = replace(game, barred=None, passed=None, claimed_by=())
    return replace(game, stage="guessing", rounds=(*game.rounds, opened), clocks=game.clocks.for_guess())


def _timed(game: Game) -> Game:
    """Each guess has a fresh clock, and the rest of the talk has none."""
    length = game.clocks.length
    return replace(game, clocks=game.clocks.for_guess() if game.stage == "guessing" else Clocks(length))


def _settle(game: Game) -> Game:
    tries, team = game.rounds[-1].tries, 1 - game.guessing_team
    if tries[-1].right is not None:
        steps = tuple(done + (each == team) for each, done in enumerate(game.steps))
        game = ended(game, "guessed" if team == game.claimant else "stolen")
        return replace(game, steps=steps, outcome="won" if steps[team] == len(TRACK) else None)
    if len(tries) == TRIES:
        return replace(ended(game, "missed"), barred=game.claimant)
    return game if team == game.claimant else replace(game, stage="hinting")


def _time(game: Game, move: Timing) -> Game:
    match move:
        case moves.Wait(seconds):
            if not seconds >= 0:
                raise IllegalMove(_("Time cannot run backwards."), "negative_time")
            return _run_out(replace(game, clocks=game.clocks.after(seconds)))
        case moves.Pause(paused):
            return replace(game, clocks=replace(game.clocks, paused=paused))
        case moves.Lengthen(seconds):
            extra = whole_number(seconds, _("The clock, in seconds,"), 1, LONGEST)
            return replace(game, clocks=game.clocks.lengthened(extra))
        case moves.SetClock(seconds):
            return replace(game, clocks=_restarted(game, Clocks(clock_length(seconds))))
        case moves.EndBonus():
            require_stage(game.stage, "choosing", "claimed")
            return replace(game, barred=None, clocks=replace(game.clocks, bonus=None))


def _run_out(game: Game) -> Game:
    if game.clocks.bonus == 0:
        game = replace(game, barred=None, clocks=replace(game.clocks, bonus=None))
    if game.clocks.turn != 0:
        return game
    game = replace(game, timed_out=True)
    return (
        _unclaimed(game) if game.stage == "claimed" else _timed(_settle(rounds.with_try(game, Guessed(()))))
    )


def _restarted(game: Game, clocks: Clocks) -> Clocks:
    """Return clocks of a new length, with those that this stage needs started afresh."""
    if game.barred is not None and game.stage != "ended":
        clocks = clocks.for_bonus()
    if game.stage == "claimed":
        return clocks.for_claim()
    return clocks.for_guess() if game.stage == "guessing" else clocks
