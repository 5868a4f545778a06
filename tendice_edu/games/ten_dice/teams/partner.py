"""A bot in a team. It claims only when no person could, or when its teammate asks it to."""

from itertools import combinations

from tendice_edu.chance import Chance
from tendice_edu.games.ten_dice import teammate
from tendice_edu.games.ten_dice.dealing import Die
from tendice_edu.games.ten_dice.teams.moves import Claim, EndBonus, Idea, Move, Pass, Roll, Take
from tendice_edu.games.ten_dice.teams.view import View
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.partner.ideas import Imagination, best_idea


def move(seen: View, seat: int, seed: int) -> Move | None:
    if seen.stage == "choosing":
        return _claim(seen, seat, seed)
    if seen.stage != "claimed":
        return teammate.talk(seen, seat, guesses=1)
    if not teammate.is_up_to(seat, seen.may_have_idea, seen):
        return None
    if (found := _idea(seen, seen.claimant, seed)) is None:
        return Pass(seat)
    dice, text = found
    moved = [die for die in seen.taken if die not in dice] + [die for die in dice if die not in seen.taken]
    return Take(moved[0].number) if moved else Idea(seat, text)


def _claim(seen: View, seat: int, seed: int) -> Move | None:
    # The team that is behind goes first. If they are level, it is the one with a person to guess the idea.
    teams = sorted(
        {0, 1} - {seen.barred}, key=lambda team: (seen.steps[team], seen.are_bots(seen.members(team)))
    )
    free = [each for team in teams for each in seen.may_claim(team)]
    if not seen.are_bots(free) or seen.are_bots(seen.seats) or seat not in free:
        return None
    team = next((team for team in teams if _idea(seen, team, seed)), None)
    if team is not None:
        return Claim(team) if seat in seen.may_claim(team) else None
    if seen.free_rolls + 1 < teammate.ROLLS:
        return Roll()
    return Pass(seat) if seen.barred is None else EndBonus()


def _idea(seen: View, team: int, seed: int) -> tuple[tuple[Die, ...], str] | None:
    """The luck holds for a whole round, so that the bot keeps to its idea from the claim to the last die."""
    words = seen.rules.words
    if words.language not in WORD_LANGUAGES:
        return None
    choices, chance = (
        list(combinations(seen.tray, seen.dice_needed(team))),
        Chance(seed, "partner", len(seen.rounds)),
    )
    joined = [[die.entry for die in dice] for dice in choices]
    found = best_idea(Imagination(words), joined, teammate.used_ideas(seen), chance)
    return (choices[found.choice], found.concept.word(words.language)) if found else None
