"""What the grid's screen says. In solo play the computer does the talking."""

from collections.abc import Sequence

from tendice_edu.games.ten_dice.grid.state import OUTER
from tendice_edu.games.ten_dice.grid.view import View
from tendice_edu.inputs import shown
from tendice_edu.locales import _, listing
from tendice_edu.screens.word_grid.board import mistakes_text
from tendice_edu.screens.word_parts.talk import either, judge_prompt, names_of, round_summary
from tendice_edu.words.partner.guesses import quoted
from tendice_edu.words.wordlist import Entry


def how_to_play(*, solo: bool) -> list[str]:
    if solo:
        guessing = _("You and the computer take turns. It has three guesses at once, and you have one.")
    else:
        guessing = _("Write the idea in secret. The others agree on one guess.")
    return [
        _("Put a die on a lit space. Think of an idea that joins its word with every word beside it."),
        guessing,
        _("A wrong guess is a mistake. Then comes a hint, and one more guess."),
        _("Fill the square. Then join one last die with a whole row or column to win."),
        _("Five mistakes lose the game."),
    ]


def is_with_computer(seen: View, seats: Sequence[int]) -> bool:
    """Say whether this device has the only person who is playing, so that the computer talks to them."""
    people = seen.people_among(seen.seats)
    return len(people) == 1 and people[0] in seats


def headline(seen: View) -> str:
    if seen.outcome == "won":
        return _("You win! The grid is complete.")
    return _("Five mistakes: the game is lost.") if seen.outcome == "lost" else _("That is all for today.")


def join_prompt(seen: View, words: Sequence[Entry], seats: Sequence[int]) -> str:
    if len(seats) == 1 or seen.rules.paper:
        sentence = _("Which idea joins {words}?")
    else:
        sentence = _("Which idea joins {words}? Others, look away!")
    return sentence.format(words=quoted(shown(entry.word) for entry in words))


def prompt(seen: View, seats: Sequence[int], *, has_die: bool, has_space: bool) -> str:
    if seen.stage == "choosing":
        return _choosing(seen, seats, has_die, has_space)
    if seen.stage == "ended":
        return _ended(seen, seats)
    current = seen.rounds[-1]
    if is_with_computer(seen, seats):
        if seen.stage == "judging":
            return _("Is your idea one of these?")
        if seen.stage == "hinting":
            return _("Oh dear, that is a mistake. Can you give me a hint?")
        if current.hints:
            return _("No, that is a mistake. Here is a hint: try again!")
        return _("I have an idea that joins these words. What is it?")
    name = names_of(seen)[current.ideafier]
    if seen.stage == "judging":
        return judge_prompt(seen, seats)
    if seen.stage == "hinting":
        if current.ideafier in seats:
            return _("That is a mistake. {name}, give a hint.").format(name=name)
        return _("That is a mistake. {name} is thinking of a hint.").format(name=name)
    if tuple(seats) == (current.ideafier,):
        return _("The others are guessing. Give nothing away!")
    if current.hints:
        return _("Use the hint, and guess again.")
    return _("{name} has an idea. Everyone else, agree on one guess.").format(name=name)


def _choosing(seen: View, seats: Sequence[int], has_die: bool, has_space: bool) -> str:
    free = seen.people_among(seen.may_have_idea) or seen.may_have_idea
    if not set(free) & set(seats):
        if seen.claimed_by:
            return _("{name} was first, and is writing an idea.").format(name=either(seen, free))
        if len(free) == 1:
            return _("{name} is looking for an idea.").format(name=names_of(seen)[free[0]])
        return _("The next idea is for the others to find.") if seats else _("Who has an idea?")
    if has_die:
        return _("Now choose a lit space for it.")
    if has_space:
        return _("Now choose a die for that space.")
    if seen.legal_spaces == OUTER:
        return _("One last die! It must join a whole row or column.")
    if len(free) > 1:
        return _("Who has an idea? Choose a die and a lit space.")
    return _("Your turn, {name}. Choose a die and a lit space.").format(name=names_of(seen)[free[0]])


def _ended(seen: View, seats: Sequence[int]) -> str:
    if seen.outcome:
        return headline(seen)
    current = seen.rounds[-1]
    speaks = is_with_computer(seen, seats)
    if current.result == "cancelled":
        if not speaks:
            return _("The computer could not know that one, so the mistake does not count.")
        return _("I could not know that one, so the mistake does not count.")
    if current.result == "missed":
        return _("Not this time. The die leaves the board.")
    return (
        _("I got it! The die stays.") if speaks and current.ideafier in seats else _("Right! The die stays.")
    )


def announcement(seen: View, prompt: str, aside: str) -> str:
    """Return what a screen reader says after a move: the prompt, and what the eye takes from the board."""
    said = [prompt, aside]
    if seen.stage == "choosing":
        said.append(_("Rolled: {words}.").format(words=listing([die.entry.word for die in seen.tray])))
    elif seen.stage == "judging":
        said.append(listing(seen.waiting) if seen.bots_are_guessing else "")
    elif seen.rounds:
        said += [round_summary(seen.rounds[-1]), mistakes_text(seen.mistakes)]
    return " ".join(filter(None, said))
