"""What the teams' screen says."""

from tendice_edu.games.ten_dice.teams.state import team_name
from tendice_edu.games.ten_dice.teams.view import View
from tendice_edu.inputs import shown
from tendice_edu.locales import _, listing, ngettext
from tendice_edu.screens.word_parts.talk import judge_prompt, round_summary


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


def prompt(seen: View) -> str:
    if seen.stage == "choosing":
        if seen.barred is None:
            return _("Got an idea? Be the first to press your team’s button!")
        return _("Time bonus! Only {team} may claim for now.").format(team=team_name(1 - seen.barred))
    if seen.stage == "claimed":
        return _claimed(seen)
    if seen.stage == "ended":
        return headline(seen) if seen.outcome else _ended(seen)
    current = seen.rounds[-1]
    name = shown(seen.players[current.ideafier])
    if seen.stage == "judging":
        return judge_prompt(name, seen.waiting[0])
    if seen.stage == "hinting":
        return _("Neither team got it. {name}, give a hint.").format(name=name)
    if seen.guessing_team != seen.claimant:
        sentence = _("{team}, your chance to steal it! One guess.")
    elif current.hints:
        sentence = _("{team}, use the hint and guess again.")
    else:
        sentence = _("{team}, what is the idea that {name} has? One guess.")
    return sentence.format(team=team_name(seen.guessing_team), name=name)


def _claimed(seen: View) -> str:
    needed = seen.dice_needed(seen.claimant)
    if len(seen.taken) < needed:
        sentence = ngettext("{team}, take {count} die.", "{team}, take {count} dice.", needed)
        return sentence.format(team=team_name(seen.claimant), count=needed)
    return _("Write your idea on paper.") if seen.rules.paper else _("Type your idea. Others, look away!")


def _ended(seen: View) -> str:
    own, other = team_name(seen.claimant), team_name(1 - seen.claimant)
    result = seen.rounds[-1].result
    if result == "guessed":
        return _("Right! {team} moves on.").format(team=own)
    if result == "stolen":
        return _("Stolen! {team} moves on.").format(team=other)
    return _("Nobody got it. {team} gets a time bonus.").format(team=other)


def announcement(seen: View) -> str:
    if seen.stage == "choosing":
        detail = _("Rolled: {words}.").format(words=listing([die.entry.word for die in seen.tray]))
    elif seen.stage in ("guessing", "ended") and seen.rounds:
        detail = round_summary(seen.rounds[-1])
    else:
        detail = ""
    return " ".join(filter(None, [prompt(seen), detail, score(seen) if seen.stage == "ended" else ""]))
