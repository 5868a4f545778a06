"""One round of 10 Dice, from the idea to its proof, and the golden rules that both modes share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any, Literal, TypeVar

from tendice_edu.errors import IllegalMove
from tendice_edu.games.move import AnyMove
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.inputs import whole_number
from tendice_edu.locales import _
from tendice_edu.words.languages.text import count_words, tidy, word_key
from tendice_edu.words.languages.twins import is_other_word
from tendice_edu.words.lists.pack_format import dump_pack
from tendice_edu.words.referee.matches import has_same_letters, is_inflection, names_idea
from tendice_edu.words.referee.rulings import referee, unsuitable_ruling
from tendice_edu.words.referee.unsuitable import filtering, is_unsuitable
from tendice_edu.words.wordlist import Entry, WordList

MOST_LETTERS = 60
MOST_IDEA_WORDS = 12
HIDDEN = "•••"

Stage = Literal["choosing", "claimed", "guessing", "judging", "hinting", "ended"]
Result = Literal["guessed", "stolen", "missed", "cancelled", "unfinished"]


@dataclass(frozen=True, slots=True)
class Guess(AnyMove):
    """One guess, or the computer's three. With none, the guessers give up this try.

    `by` has the seats that make it, where the guessers are at several devices. The referee sets `verdict`
    where the letters alone would give another: the place of the right text, or -1 if none is.
    """

    texts: tuple[str, ...] = ()
    by: tuple[int, ...] = ()
    verdict: int | None = None


@dataclass(frozen=True, slots=True)
class Judge(AnyMove):
    """The ideafier's word on a guess: the place of the text that is right, or None."""

    accepted: int | None


@dataclass(frozen=True, slots=True)
class Hint(AnyMove):
    """In paper mode a hint may be said aloud, and then has no text."""

    text: str | None
    overruled: bool = False


@dataclass(frozen=True, slots=True)
class Record(AnyMove):
    """Copy an idea from its paper once the round has ended, for the recap."""

    text: str


@dataclass(frozen=True, slots=True)
class Finish(AnyMove):
    """The bell has rung."""


@dataclass(frozen=True, slots=True)
class StandIn(AnyMove):
    """A bot begins or ends playing a person's seat. As a move, it is kept in the save."""

    player: int
    playing: bool


Talk = Guess | Judge | Hint | Record | Finish


class Refused(IllegalMove):
    """An idea or hint against a golden rule. The table may overrule this, and is asked unless `sure`."""

    def __init__(self, message: str, reason: str, sure: bool = True) -> None:
        super().__init__(message, reason)
        self.sure = sure


@dataclass(frozen=True)
class Rules:
    """What a table settles before either kind of game."""

    words: WordList
    paper: bool = False
    strict_accents: bool = False

    def on(self, words: WordList) -> "Rules":
        return self if words is self.words else replace(self, words=words)

    @cached_property
    def pack(self) -> bytes:
        """The words as a save holds them, so that it opens after its list has been changed or deleted."""
        return dump_pack(self.words).rstrip()


@dataclass(frozen=True, slots=True)
class Guessed:
    """`right` is the text that was right: "" if it was only said aloud, and None after a miss.

    `by` has the people whose try it was: none if it was a bot's.
    """

    texts: tuple[str, ...]
    right: str | None = None
    by: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Round:
    ideafier: int
    words: tuple[Entry, ...]
    word_count: int
    idea: str | None
    tries: tuple[Guessed, ...] = ()
    hints: tuple[str, ...] = ()
    result: Result | None = None
    by_bot: bool = False

    @property
    def wrong_guesses(self) -> tuple[str, ...]:
        return tuple(text for attempt in self.tries if attempt.right is None for text in attempt.texts)


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """What a game and its views both have, in either mode.

    `waiting` is the guess to be judged, made by `waiting_by`. `claimed_by` has the seats of the one device
    that is writing an idea, where there are several. `free_rolls` counts those of this turn.
    """

    rules: Rules
    players: tuple[str, ...]
    tray: tuple[Die, ...]
    stage: Stage = "choosing"
    rounds: tuple[Round, ...] = ()
    waiting: tuple[str, ...] = ()
    waiting_by: tuple[int, ...] = ()
    claimed_by: tuple[int, ...] = ()
    stand_ins: tuple[int, ...] = ()
    free_rolls: int = 0
    outcome: Literal["won", "lost", "finished"] | None = None

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def bots(self) -> tuple[int, ...]:
        return self.stand_ins

    def people_among(self, seats: Iterable[int]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat not in self.bots)

    def are_bots(self, seats: Sequence[int]) -> bool:
        return bool(seats) and not self.people_among(seats)

    @property
    def may_have_idea(self) -> tuple[int, ...]:
        return tuple(self.seats)

    @property
    def guessers(self) -> tuple[int, ...]:
        return self.guessers_at(self.rounds[-1], len(self.rounds[-1].tries)) if self.rounds else ()

    def guessers_at(self, played: Round, turn: int) -> tuple[int, ...]:
        """Return the seats that make a round's try of this number, from 0."""
        return tuple(seat for seat in self.seats if seat != played.ideafier)

    def talkers(self, move: Talk) -> Sequence[int]:
        """Return the seats that may make a move of the round's talk."""
        if isinstance(move, Finish):
            return self.seats
        if isinstance(move, Guess):
            return [seat for seat in self.guessers if seat in move.by or not move.by]
        return [last.ideafier for last in self.rounds[-1:]]

    @property
    def to_move(self) -> Sequence[int]:
        if self.stage == "guessing":
            return sorted([*self.guessers, *(self.talkers(Judge(None)) if self.rules.paper else ())])
        if self.stage in ("judging", "hinting"):
            return self.talkers(Judge(None))
        return self.claimed_by or self.seats


Game = TypeVar("Game", bound=Standing)
Move = TypeVar("Move")


def known_to(seat: int | None, game: Standing, public: type[Standing]) -> dict[str, Any]:
    """Return the game's fields that `public` has, without an idea that this seat has yet to guess."""
    known = {name: getattr(game, name) for name in public.__dataclass_fields__}
    if game.rounds and not game.rounds[-1].result and game.rounds[-1].ideafier != seat:
        known["rounds"] = (*game.rounds[:-1], replace(game.rounds[-1], idea=None))
    if hidden := getattr(game, "hidden", None):
        known["rounds"] = tuple(_masked_round(played, hidden) for played in known["rounds"])
        known["waiting"] = _masked(game.waiting, hidden)
    return known


def _masked(texts: Iterable[Any], hidden: frozenset[str]) -> tuple[Any, ...]:
    return tuple(HIDDEN if text in hidden else text for text in texts)


def _masked_round(played: Round, hidden: frozenset[str]) -> Round:
    tries = tuple(
        replace(one, texts=_masked(one.texts, hidden), right=_masked([one.right], hidden)[0])
        for one in played.tries
    )
    return replace(
        played, idea=_masked([played.idea], hidden)[0], hints=_masked(played.hints, hidden), tries=tries
    )


def _texts(move: object) -> list[str]:
    return [tidy(text) for text in (getattr(move, "text", None), *getattr(move, "texts", ())) if text]


def unsuitable_texts(rules: Rules, moves: Iterable[object]) -> frozenset[str]:
    """Return what an old save holds that the filter would now stop. It must replay, but is never shown."""
    with filtering(words=rules.words):
        return frozenset(
            text for move in moves for text in _texts(move) if is_unsuitable(text, rules.words.language)
        )


def talk_to_try(seen: Standing, text: str) -> list[Talk]:
    return [Guess(), Guess((text,)), Hint(text), Judge(None), *map(Judge, range(len(seen.waiting) or 1))]


def talk(game: Game, move: Talk, settle: Callable[[Game], Game], most_guesses: int = 1) -> Game:
    """Make a move of the round's talk. `settle` says what follows once a try has joined the round."""
    match move:
        case Guess():
            require_stage(game.stage, "guessing")
            attempt = _tried(game.rules, game.rounds[-1], move, most_guesses)
            by = game.people_among(game.talkers(move))
            if attempt.texts and attempt.right is None:
                return replace(game, stage="judging", waiting=attempt.texts, waiting_by=by)
            return settle(with_try(game, attempt, by))
        case Judge():
            return settle(with_try(game, _judged(game, move), game.waiting_by if game.waiting else None))
        case Hint():
            require_stage(game.stage, "hinting")
            text = "" if game.rules.paper and not tidy(move.text or "") else _typed(move.text, game.rules)
            return _with_round(game, "guessing", hints=(*game.rounds[-1].hints, text))
        case Record():
            require_stage(game.stage, "ended")
            if not game.rules.paper or not game.rounds:
                raise IllegalMove(_("There is no idea on paper to copy."), "not_on_paper")
            return _with_round(game, "ended", idea=_typed(move.text, game.rules))
        case Finish():
            game = ended(game, "unfinished") if game.stage in ("guessing", "judging", "hinting") else game
            return replace(game, stage="ended", outcome="finished", claimed_by=())


def handed_over(game: Game, move: StandIn) -> Game:
    """A claim goes with the person who made it."""
    seat = whole_number(move.player, _("A seat"), 0, len(game.players) - 1)
    others = set(game.stand_ins) - {seat}
    game = replace(game, stand_ins=tuple(sorted(others | {seat} if move.playing else others)))
    return replace(game, claimed_by=game.people_among(game.claimed_by))


def too_late(first: Iterable[str]) -> IllegalMove:
    return IllegalMove(_("{name} was first.").format(name=" / ".join(first)), "wrong_moment")


def _with_round(game: Game, stage: Stage, **changes: Any) -> Game:
    current = replace(game.rounds[-1], **changes)
    return replace(game, rounds=(*game.rounds[:-1], current), stage=stage, waiting=(), waiting_by=())


def with_try(game: Game, attempt: Guessed, by: tuple[int, ...] | None = None) -> Game:
    """A try that nobody typed belongs to all the people who could have."""
    attempt = replace(attempt, by=game.people_among(game.guessers) if by is None else by)
    return _with_round(game, "guessing", tries=(*game.rounds[-1].tries, attempt))


def ended(game: Game, result: Result) -> Game:
    return _with_round(game, "ended", result=result)


def matched(game: Standing, move: Move) -> Move:
    """Return a guess with the dictionary's verdict in it, so that a save replays without the dictionary."""
    if not isinstance(move, Guess) or game.stage != "guessing":
        return move
    by_words, by_letters = (
        _right_place(game.rules, game.rounds[-1], move.texts, test) for test in (names_idea, has_same_letters)
    )
    return replace(move, verdict=None if by_words == by_letters else by_words)


def _right_place(rules: Rules, current: Round, texts: Iterable[str], test: Callable[..., bool]) -> int:
    language, strict = rules.words.language, rules.strict_accents
    right = (
        place
        for place, text in enumerate(texts)
        if current.idea
        and test(tidy(text or "")[:MOST_LETTERS], current.idea, language, strict_accents=strict)
    )
    return next(right, -1)


def refereed(before: Game, move: object, after: Game) -> Game:
    """Return `after`, unless its last move has an unsuitable word or breaks a golden rule."""
    with filtering(words=after.rules.words):
        for text in _texts(move):
            if ruling := unsuitable_ruling(text, after.rules.words.language):
                raise IllegalMove(ruling.message, ruling.reason)
        if isinstance(move, Guess):
            refuse_repeats(_texts(move), before.rounds[-1].wrong_guesses, after.rules.words.language)
        if not getattr(move, "overruled", True):
            if isinstance(move, Hint):
                _check_hint(after.rules, after.rounds[-1])
            else:
                _check_idea(after.rules, after.rounds[-1], before.rounds)
    return after


def require_stage(stage: Stage, *allowed: Stage) -> None:
    if stage not in allowed:
        raise IllegalMove(_("That cannot be done at this point of the round."), "wrong_moment")


def require_turn(player: int, allowed: Sequence[int]) -> None:
    if player not in allowed:
        raise IllegalMove(_("It is another player’s turn to have an idea."), "not_your_turn")


def _typed(text: str | None, rules: Rules) -> str:
    text = tidy(text or "")
    if not count_words(text, rules.words.language):
        raise IllegalMove(_("Type a word first."), "empty")
    if len(text) > MOST_LETTERS:
        raise IllegalMove(
            _("That is too long. Use at most {most} letters.").format(most=MOST_LETTERS), "too_long"
        )
    return text


def opened(game: Standing, ideafier: int, words: Iterable[Entry], idea: str | None, word_count: int) -> Round:
    """Return a new round. An idea on paper has only its word count, and a typed one is counted here."""
    rules = game.rules
    if rules.paper:
        count = whole_number(word_count, _("The number of words"), 1, MOST_IDEA_WORDS)
        return Round(ideafier, tuple(words), count, None)
    idea = _typed(idea, rules)
    return Round(
        ideafier, tuple(words), count_words(idea, rules.words.language), idea, by_bot=ideafier in game.bots
    )


def _check_idea(rules: Rules, current: Round, earlier: Iterable[Round]) -> None:
    """Refuse an idea that breaks a golden rule. No message quotes the idea."""
    if current.idea is None:
        return
    language = rules.words.language
    used = [past.idea for past in earlier if past.idea]
    if any(names_idea(current.idea, idea, language) for idea in used):
        raise Refused(_("That idea has been used in this game. Each idea is used only once."), "reused")
    ruling = referee(current.idea, current.words, language)
    if not ruling.ok:
        raise Refused(ruling.message, ruling.reason, ruling.sure)
    if any(is_inflection(current.idea, idea, language) for idea in used):
        raise Refused(_("That idea is very like one that has been used in this game."), "reused", sure=False)


def _check_hint(rules: Rules, current: Round) -> None:
    """Refuse the round's latest hint if it breaks a golden rule."""
    *earlier, hint = current.hints
    if not hint:
        return
    said = [text for text in earlier if text]
    ruling = referee(
        hint, current.words, rules.words.language, hint_for=current.idea or "", earlier_hints=said
    )
    if not ruling.ok:
        raise Refused(ruling.message, ruling.reason, ruling.sure)


def refuse_repeats(texts: Iterable[str], tried: Iterable[str], language: str) -> None:
    for text, wrong in product(texts, tried):
        if word_key(text, language) == word_key(wrong, language) and not is_other_word(text, wrong, language):
            raise IllegalMove(_("“{guess}” has been tried. Guess again.").format(guess=text), "repeated")


def _tried(rules: Rules, current: Round, guess: Guess, most: int) -> Guessed:
    """Return the try that a guess makes.

    If it is not right, the ideafier judges it, near or far. Asking about near misses alone would tell
    the guessers that they are close.
    """
    if len(guess.texts) > most:
        raise IllegalMove(_("Agree on a single guess."), "one_guess")
    texts = tuple(_typed(text, rules) for text in guess.texts)
    place = _right_place(rules, current, texts, has_same_letters) if guess.verdict is None else guess.verdict
    return Guessed(texts, texts[place] if place in range(len(texts)) else None)


def _judged(game: Standing, judge: Judge) -> Guessed:
    """Return the try as the ideafier sees it. With an idea on paper, the guess need not be typed."""
    require_stage(game.stage, "judging", "guessing" if game.rules.paper else "judging")
    if judge.accepted is None:
        return Guessed(game.waiting)
    if judge.accepted not in range(len(game.waiting) or 1):
        raise IllegalMove(_("There is no such guess to accept."), "no_such_guess")
    return Guessed(game.waiting, game.waiting[judge.accepted] if game.waiting else "")


def require_unfinished(outcome: object, move: object) -> None:
    if outcome is not None and not isinstance(move, Record):
        raise IllegalMove(_("This game is over. Start a new one."), "game_over")
