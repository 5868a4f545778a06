"""What the teams' screen says."""

from collections.abc import Sequence

from tendice_edu.games.ten_dice.teams.state import team_name
from tendice_edu.games.ten_dice.teams.view import View
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.word_parts.talk import either, judge_prompt, names_of, round_summary


def dice_text(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def clock_options(current: int) -> dict[int, str]:
    lengths = sorted({30, 45, 60, 90, 120, current} - {0})
    timed = {each: ngettext("{count} second", "{count} seconds", each).format(count=each) for each in lengths}
    return timed | {0: _("No clocks")}


def how_to_play() -> list[str]:
    return [
        _("Look for an idea that joins as many dice as your team’s next step needs."),
        _("Got one? Press your team’s button first, take the dice and write the idea in secret."),
        _("Your team has one guess. If it is wrong, the other team can steal the idea."),
        _("Both wrong? Give a hint, and both guess again. Four misses give the other team a time bonus."),
        _("A right guess moves your pawn. The first team to reach the cup wins."),
    ]


def headline(seen: View) -> str:
    if seen.leader is None:
        return _("That is all for today. It is a draw!")
    sentence = _("{team} wins!") if seen.outcome == "won" else _("That is all for today. {team} is ahead!")
    return sentence.format(team=team_name(seen.leader))


def score(seen: View) -> str:
    return " · ".join(
        ngettext("{team}: {count} step", "{team}: {count} steps", steps).format(
            team=team_name(team), count=steps
        )
        for team, steps in enumerate(seen.steps)
    )


def news(seen: View) -> str:
    if seen.timed_out:
        return _("Time is up!")
    if seen.stage == "choosing" and seen.passed is not None and not seen.free_rolls:
        return _("{name} cannot think of an idea, and passes.").format(name=names_of(seen)[seen.passed])
    return ""


def prompt(seen: View, seats: Sequence[int]) -> str:
    if seen.stage == "choosing":
        return _choosing(seen, seats)
    if seen.stage == "claimed":
        return _claimed(seen, seats)
    if seen.stage == "ended":
        return headline(seen) if seen.outcome else _ended(seen)
    current = seen.rounds[-1]
    name = names_of(seen)[current.ideafier]
    if seen.stage == "judging":
        return judge_prompt(seen, seats)
    if seen.stage == "hinting":
        if current.ideafier in seats:
            return _("Neither team got it. {name}, give a hint.").format(name=name)
        return _("Neither team got it. {name} is thinking of a hint.").format(name=name)
    if seats and not set(seats) & set(seen.guessers):
        sentence = _("{team} is guessing.")
    elif seen.guessing_team != seen.claimant:
        sentence = _("{team}, your chance to steal it! One guess.")
    elif current.hints:
        sentence = _("{team}, use the hint and guess again.")
    else:
        sentence = _("{team}, what is the idea that {name} has? One guess.")
    return sentence.format(team=team_name(seen.guessing_team), name=name)


def _choosing(seen: View, seats: Sequence[int]) -> str:
    if seen.barred is not None:
        return _("Time bonus! Only {team} may claim for now.").format(team=team_name(1 - seen.barred))
    if seats and not set(seats) & {*seen.may_claim(0), *seen.may_claim(1)}:
        return _("The next idea is for the others to find.")
    return _("Got an idea? Be the first to press your team’s button!")


def _claimed(seen: View, seats: Sequence[int]) -> str:
    if not set(seats) & set(seen.may_have_idea):
        team = team_name(seen.claimant)
        first = f"{either(seen, seen.claimed_by)} ({team})" if seen.claimed_by else team
        return _("{name} was first, and is writing an idea.").format(name=first)
    needed = seen.dice_needed(seen.claimant)
    if len(seen.taken) < needed:
        sentence = ngettext("{team}, take {count} die.", "{team}, take {count} dice.", needed)
        return sentence.format(team=team_name(seen.claimant), count=needed)
    if seen.rules.paper:
        return _("Write your idea on paper.")
    return _("Type your idea. Others, look away!") if len(seats) > 1 else _("Type your idea.")


def _ended(seen: View) -> str:
    own, other = team_name(seen.claimant), team_name(1 - seen.claimant)
    result = seen.rounds[-1].result
    if result == "guessed":
        return _("Right! {team} moves on.").format(team=own)
    if result == "stolen":
        return _("Stolen! {team} moves on.").format(team=other)
    return _("Nobody got it. {team} gets a time bonus.").format(team=other)


def announcement(seen: View, seats: Sequence[int]) -> str:
    if seen.stage == "choosing":
        detail = _("Rolled: {words}.").format(words=listing([die.entry.word for die in seen.tray]))
    elif seen.stage in ("guessing", "ended") and seen.rounds:
        detail = round_summary(seen.rounds[-1])
    else:
        detail = ""
    return " ".join(
        filter(None, [news(seen), prompt(seen, seats), detail, score(seen) if seen.stage == "ended" else ""])
    )
