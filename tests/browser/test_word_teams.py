import pytest

import tendice_edu as td
from tendice_edu.games.ten_dice.rounds import Guess, Judge
from tendice_edu.games.ten_dice.teams.moves import Claim, Idea, Take
from tests.browser.driver import Driver
from tests.browser.word_players import (
    IDEAS,
    enter,
    everything_held,
    guess,
    guess_wrong,
    submit,
    team_idea,
    tray,
)
from tests.games.devices import pass_time

TEAMS = [["Ada", "Bo"], ["Cy", "Di"]]


def started(stage, clock=600):
    widget = td.word_teams(TEAMS, "es-a1", clock=clock, seed=3)
    screen = stage.show(widget)
    screen.tap("Start")
    return screen, widget


def seconds(screen):
    return int(screen.root.get_by_role("timer").inner_text())


def let_pass(screen, widget, time):
    """Move the match's clock and the browser's on, and wait for the next tick."""
    pass_time(widget, time)
    screen.page.evaluate(
        """time => {
            const now = performance.now.bind(performance);
            performance.now = () => now() + time * 1000;
            return new Promise(done => setTimeout(done, 250));
        }""",
        time,
    )
    screen.settle()


def test_a_game_with_a_steal_and_a_time_bonus(stage):
    screen, widget = started(stage)
    team_idea(screen, 1, IDEAS[0])
    guess_wrong(screen, "luna")
    screen.expect("Team Sun, your chance to steal it!")
    assert IDEAS[0].lower() not in everything_held(screen, widget)
    guess(screen, IDEAS[0])
    screen.expect("Stolen! Team Sun moves on.")

    team_idea(screen, 1, IDEAS[1])
    screen.tap("No guess")
    guess_wrong(screen, "luna")
    screen.expect("Di, give a hint.")
    enter(screen, "hint", "xilófono", "Give the hint")
    screen.check_look()
    screen.tap("No guess")
    screen.tap("No guess")
    screen.tap("Next round")
    screen.expect("Time bonus! Only Team Sun may claim")
    assert screen.root.locator(".td-w-claim.td-w-team-1").is_disabled()
    screen.check_look()
    let_pass(screen, widget, 600)
    screen.expect("Be the first")
    assert screen.root.locator(".td-w-claim.td-w-team-1").is_enabled()

    for idea in IDEAS[2:8]:
        team_idea(screen, 0, idea)
        guess(screen, idea)
    screen.expect("Team Sun wins!")
    screen.check_look()
    screen.tap("See the recap")
    assert all(text in screen.text for text in [*IDEAS[:8], "stolen", "xilófono", "Team Sun: 7 steps"])


def test_a_key_claims_and_the_clock_survives_a_reload(stage):
    screen, widget = started(stage, clock=300)
    screen.page.keyboard.press("l")
    screen.page.keyboard.press("a")
    screen.expect("Team Moon, take 2 dice.")
    let_pass(screen, widget, 200)
    screen.expect("Time is up!")
    screen.page.keyboard.press("a")
    screen.settle()
    screen.tap(tray(screen).nth(0))
    screen.tap(tray(screen).nth(1))
    screen.check_look()
    enter(screen, "idea", IDEAS[0], "Ready")

    screen.fill("guess", "half a thought")
    screen.page.wait_for_timeout(1100)
    screen.tap("+15 s")
    assert screen.field("guess").input_value() == "half a thought"
    screen.page.reload()
    screen = Driver(screen.page, screen.root)
    assert 270 < seconds(screen) < 315

    screen.tap("Pause")
    paused_at = seconds(screen)
    let_pass(screen, widget, 999)
    assert seconds(screen) == paused_at
    screen.tap("Go on")
    let_pass(screen, widget, 999)
    screen.expect("Time is up! Team Moon, your chance to steal it!")
    screen.choose("clock", 0)
    assert screen.root.get_by_role("timer").count() == 0


def test_typing_survives_others_moves_and_makes_no_claim_once_time_is_up(stage):
    game = td.new_game("word-teams", teams=TEAMS, pack="es-a1", clock=600, seed=3)
    screen = stage.show(widget := td.word_teams(game=game, seats=[0]))
    screen.page.keyboard.press("a")
    screen.expect("Team Sun, take 2 dice.")
    for place in (0, 1):
        screen.tap(tray(screen).nth(place))
    screen.page.keyboard.type("pa")
    # Only the match's clock is moved on. The next tap, on a die, brings the news.
    pass_time(widget, 999)
    game.look_at_clock()
    tray(screen).nth(5).dispatch_event("click")
    screen.expect("Time is up!")
    screen.page.keyboard.type("lla")
    screen.settle()
    assert game.view().stage == "choosing"

    dice = [Take(die.number) for die in game.view().tray[:2]]
    game.play(Claim(1), *dice, Idea(2, IDEAS[0]))
    screen.reload()
    screen.fill("guess", "half a")
    game.play(Guess(("luna",)), Judge(None))
    screen.tap(screen.root.locator(".td-w-clue button").first)
    screen.expect("your chance to steal it")
    assert screen.field("guess").input_value() == "half a"


@pytest.mark.parametrize(("width", "hands"), [(1024, "keyboard"), (390, "touch")])
def test_german_fits(stage, width, hands):
    widget = td.word_teams(TEAMS, "en-b1", clock=600, language="de", seed=3)
    screen = stage.show(widget, width, hands, dark=hands == "touch")
    for step in (
        lambda: None,
        lambda: screen.tap(screen.action("start")),
        lambda: [screen.tap(each) for each in (screen.action("claim:1"), *map(tray(screen).nth, (0, 1)))],
        lambda: submit(screen, "idea", IDEAS[0]),
    ):
        step()
        screen.check_look()
    assert "1 Wort" in screen.text


def test_in_jupyterlab_a_key_claims_and_the_clock_outlasts_a_reload(lab):
    lab.write("teams.ipynb", "import tendice_edu as td", "td.word_teams(clock=600, seed=3)")
    page = lab.open("teams.ipynb")
    screen = lab.run_all()
    screen.tap("Start")
    # On its own, JupyterLab would take this key to insert a cell.
    page.keyboard.press("a")
    screen.expect("Team Sun, take 2 dice.")
    assert page.locator(".jp-Notebook .jp-Cell").count() == 2
    for place in (0, 1):
        screen.tap(tray(screen).nth(place))
    enter(screen, "idea", IDEAS[0], "Ready")
    with page.expect_response(lambda response: response.request.method == "PUT" and "ipynb" in response.url):
        page.locator('[data-command="docmanager:save"]:visible').first.click()
    saved = (lab.folder / "teams.ipynb").read_text(encoding="utf-8")
    assert "widget-view" in saved
    assert IDEAS[0] not in saved
    page.wait_for_timeout(1500)
    before = seconds(screen)
    page.reload()
    screen = lab.screen()
    assert 400 < seconds(screen) <= before
    guess(screen, IDEAS[0])
    screen.expect("Team Sun moves on.")
