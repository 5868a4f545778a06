"""What each move does to a cooperative game."""

from collections.abc import Iterable
from dataclasses import replace

from tendice_edu.chance import Chance
from tendice_edu.errors import IllegalMove, TenDiceError
from tendice_edu.games.ten_dice import rounds
from tendice_edu.games.ten_dice.dealing import TRAY, Die, in_tray, roll, words_for_game
from tendice_edu.games.ten_dice.grid.moves import Claim, Excuse, Idea, Move, Pass, Roll, Withdraw
from tendice_edu.games.ten_dice.grid.state import CENTRE, MISTAKES, OUTER, Game, words_to_join
from tendice_edu.games.ten_dice.rounds import Guess, Rules, StandIn, ended, require_stage
from tendice_edu.inputs import person_name, short_list, told_apart
from tendice_edu.locales import _
from tendice_edu.words.concepts import look_up
from tendice_edu.words.languages.text import WORD_LANGUAGES

MOST_PLAYERS = 40
COMPUTER_GUESSES = 3


def player_names(players: object) -> tuple[str, ...]:
    names = told_apart(map(person_name, short_list(players, _("The players"), MOST_PLAYERS)))
    if not names:
        raise TenDiceError(_("Nobody is playing. Give one name to play with the computer, or more."))
    return names


def _check_solo(rules: Rules) -> None:
    if rules.words.language not in WORD_LANGUAGES:
        raise TenDiceError(
            _(
                "The computer knows only English, French, Spanish and German. "
                "Add a second player, or choose another list."
            )
        )
    if rules.paper:
        raise TenDiceError(_("The computer cannot read paper. Add a second player, or turn paper mode off."))


def new_game(rules: Rules, players: Iterable[str], seed: int, *, super_hard: bool = False) -> Game:
    names = player_names(players)
    if len(names) == 1:
        _check_solo(rules)
    words = words_for_game(rules.words, seed)
    centre = roll(words, 1, Chance(seed, "centre"))
    tray = roll(words, TRAY, Chance(seed, "roll", 0), centre)
    rules, board = rules.on(words), {CENTRE: centre[0]}
    return Game(rules=rules, players=names, tray=tray, super_hard=super_hard, board=board, seed=seed)


def apply(game: Game, move: Move) -> Game:
    """Return the game after the move, or raise IllegalMove with the rule that it breaks."""
    move = rounds.matched(game, move)
    after = rounds.refereed(game, move, advance(game, move))
    if isinstance(move, Guess) and game.excused:
        rounds.refuse_repeats(move.texts, [game.excused[0]], game.rules.words.language)
    if isinstance(move, Idea) and after.bots_are_guessing:
        language = game.rules.words.language
        has_clue = any(look_up(entry, language) for entry in after.rounds[-1].words)
        if not (has_clue and look_up(move.text or "", language)):
            return advance(game, replace(move, known=False))
    return after


def advance(game: Game, move: Move) -> Game:
    """Make a move without the referee or the vocabulary, which may have changed since a game was saved."""
    rounds.require_unfinished(game.outcome, move)
    game = replace(game, moves=(*game.moves, move))
    match move:
        case Roll():
            return _roll(game, move)
        case Pass(player):
            require_stage(game.stage, "choosing")
            rounds.require_turn(player, game.may_have_idea)
            return replace(game, last_ideafier=player, free_rolls=0, claimed_by=())
        case Claim(by):
            return _claim(game, by)
        case Withdraw():
            return replace(game, claimed_by=())
        case StandIn():
            return rounds.handed_over(game, move)
        case Idea():
            return _place(game, move)
        case Excuse():
            return _excuse(game)
    return rounds.talk(game, move, _settle, COMPUTER_GUESSES if game.bots_are_guessing else 1)


def _claim(game: Game, by: tuple[int, ...]) -> Game:
    require_stage(game.stage, "choosing")
    if game.claimed_by:
        raise rounds.too_late(game.players[seat] for seat in game.claimed_by)
    for player in by:
        rounds.require_turn(player, game.may_have_idea)
    return replace(game, claimed_by=by)


def _roll(game: Game, move: Roll) -> Game:
    require_stage(game.stage, "choosing", "ended")
    if move.keep and game.stage == "choosing":
        raise IllegalMove(_("The dice stay as they lie. Roll all ten again, or none."), "hands_off")
    kept = tuple(in_tray(game.tray, number) for number in dict.fromkeys(move.keep))
    chance = Chance(game.seed, "roll", game.rolls)
    fresh = roll(game.rules.words, TRAY - len(kept), chance, (*kept, *game.board.values()))
    free_rolls = game.free_rolls + 1 if game.stage == "choosing" else 0
    return replace(
        game, tray=kept + fresh, rolls=game.rolls + 1, free_rolls=free_rolls, stage="choosing", claimed_by=()
    )


def _place(game: Game, idea: Idea) -> Game:
    require_stage(game.stage, "choosing")
    rounds.require_turn(idea.player, game.may_have_idea)
    die = in_tray(game.tray, idea.die)
    if idea.space not in game.legal_spaces:
        raise IllegalMove(_("The die cannot go there. Choose one of the lit spaces."), "illegal_space")
    words = words_to_join(game.board, die, idea.space)
    if not idea.known and not game.are_bots([seat for seat in game.seats if seat != idea.player]):
        idea = replace(idea, known=True)
    return replace(
        game,
        tray=tuple(other for other in game.tray if other != die),
        stage="guessing",
        last_ideafier=idea.player,
        rounds=(*game.rounds, rounds.opened(game, idea.player, words, idea.text, idea.word_count)),
        placed=idea,
        claimed_by=(),
        excused=None,
    )


def _excuse(game: Game) -> Game:
    require_stage(game.stage, "judging")
    current = game.rounds[-1]
    if game.excused or current.ideafier not in game.bots:
        raise IllegalMove(_("Only the computer gives a guess back, and only once a round."), "not_excused")
    excused = (game.waiting[0], len(current.tries))
    return replace(game, stage="guessing", waiting=(), waiting_by=(), excused=excused)


def _settle(game: Game) -> Game:
    placed, current = game.placed, game.rounds[-1]
    assert placed is not None
    die = Die(placed.die, current.words[0])
    # An idea that the computer does not know can cost nothing, so no loss is called before its round ends.
    excused = not placed.known
    first_miss = len(current.tries) == 1
    if current.tries[-1].right is not None:
        game = replace(
            ended(game, "guessed"),
            board={**game.board, placed.space: die},
            mistakes=game.mistakes - (excused and not first_miss),
        )
        return replace(game, outcome="won") if placed.space in OUTER else game
    if excused and not first_miss:
        return replace(ended(game, "cancelled"), mistakes=game.mistakes - 1, tray=(die, *game.tray))
    if not first_miss and not game.super_hard:
        return ended(game, "missed")
    game = replace(game, mistakes=game.mistakes + 1, stage="hinting")
    if game.mistakes == MISTAKES and not excused:
        return replace(ended(game, "missed"), outcome="lost")
    return game
