import re

import pytest

import tendice_edu as td
from tests.games.dice_pool.tapping import Tapper, next_tap, offered, shown_cards

MOMENTS = ("look", "bid", "check", "check_card", "seat", "explain", "take", "look_at")


def play(screen, until="look_at", look=False):
    """Tap until an action is offered. With `look`, check the look of each kind of moment once."""
    unseen = set(MOMENTS) if look else set()
    while True:
        html = screen.root.inner_html()
        if fresh := {moment for moment in unseen if offered(html, moment)}:
            unseen -= fresh
            screen.check_look()
        if offered(html, until):
            return unseen
        screen.tap(screen.action(next_tap(html)))


def test_a_game_by_touch_on_a_phone(stage):
    screen = stage.show(td.dice_pool(bots=1, hard=True, seed=5), width=390, hands="touch")
    screen.check_look()
    screen.tap("Start")
    assert play(screen, until="take", look=True).isdisjoint({"check", "explain", "take"})


def test_a_turn_by_keyboard_is_announced(stage):
    screen = stage.show(td.dice_pool("Ada", hard=True, seed=5), hands="keyboard")
    play(screen, until="explain")
    assert re.match(r"Ada took \d dice!", screen.announced)
    screen.tap("How it works")
    screen.expect("Strategy")
    screen.check_look()
    screen.tap("Back to the game")
    play(screen, until="take")


@pytest.mark.parametrize(
    ("width", "dark", "open_cards"), [(1024, True, False), (390, False, False), (1024, False, True)]
)
def test_four_players_fit_and_names_stay_text(stage, width, dark, open_cards):
    screen = stage.show(td.dice_pool(open_cards=open_cards, seed=3), width=width, dark=dark)
    screen.tap("4")
    screen.fill("name0", "<b>Zoë</b>")
    screen.fill("name1", "Maximiliane" * 4)
    screen.check_look()
    screen.tap("Start")
    screen.expect("<b>Zoë</b>")
    play(screen, until="explain", look=True)
    screen.tap("How to play")
    screen.check_look()


@pytest.mark.parametrize("width", [1024, 390])
def test_german_fits_at_every_moment(stage, width):
    # The English twin shows which action to take, since the player of these tests reads only English.
    twin = Tapper(td.dice_pool(4, seed=3))
    screen = stage.show(td.dice_pool(4, seed=3, language="de"), width=width)
    german, seen = Tapper(stage.widgets[0]), set()
    while True:
        moment = frozenset(re.findall(r'data-action="([a-z_]+)', twin.html))
        if moment not in seen:
            seen.add(moment)
            screen.reload()
            screen.check_look()
        if (action := next_tap(twin.html)) is None:
            break
        twin.tap(action)
        german.tap(action)
    assert set(MOMENTS) - {"check_card"} <= set().union(*seen)


def test_a_covered_card_is_nowhere_in_the_page(stage):
    screen = stage.show(td.dice_pool(["Ada", "Bo"], seed=3))
    screen.tap("Look at my card")
    assert shown_cards(screen.page.content()) == [("add", 10)]
    screen.tap("Hint")
    screen.tap(re.compile("[Hh]int"))
    assert "= 10" in screen.announced
    screen.tap("Bid 2")
    assert not re.search(r"make 10|= 10|>10<", screen.page.content())


def test_a_double_click_does_not_uncover_the_next_card(stage):
    screen = stage.show(td.dice_pool(["Ada", "Bo"], seed=3))
    screen.tap("Look at my card")
    screen.button("Bid 0").dblclick(delay=60)
    screen.settle()
    screen.expect("Look at your cards")
    assert shown_cards(screen.page.content()) == []


def test_a_lesson_in_jupyterlab_survives_a_restart(lab):
    game = "td.dice_pool(['Ada', 'Bo'], hard=True, seed=1)"
    puzzle = "td.play(td.generate('find', operation='add', level=1, count=1, seed=1))"
    lab.write("lesson.ipynb", "import tendice_edu as td", game, puzzle)
    lab.open("lesson.ipynb")
    screen = lab.run_all()

    play(screen, until="give_up")
    screen.tap(screen.action(next_tap(screen.root.inner_html())))
    screen.expect("gave up a card")
    before = screen.text
    screen = lab.restart_and_run_all()
    screen.tap(re.compile("Carry on"))
    assert screen.text == before

    while not (offered(html := screen.root.inner_html(), "arm:reroll") and offered(html, "check")):
        screen.tap(screen.action(next_tap(html)))
    screen.tap("Reroll")
    screen.tap(screen.root.locator("button.td-die").first)
    screen.expect("The die now shows")

    puzzle = lab.screen(1)
    for value in td.generate("find", operation="add", level=1, count=1, seed=1)[0].answer[0].dice:
        puzzle.tap(puzzle.root.locator(f'button[data-value="{value}"][aria-pressed="false"]').first)
    puzzle.tap("Check")
    puzzle.expect("Find it")


@pytest.mark.parametrize("width", [660, 390])
def test_the_set_ups_lists_have_room_beside_a_file_browser_and_on_a_phone(stage, width):
    lists = stage.show(td.dice_pool(tables=[7], bots=1), width).root.locator("select").all()
    assert min(one.bounding_box()["width"] for one in lists) > 200
