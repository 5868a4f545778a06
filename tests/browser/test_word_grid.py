import openpyxl
import pytest

import tendice_edu as td
from tests.browser.word_players import (
    IDEAS,
    enter,
    everything_held,
    grid_idea,
    guess,
    guess_wrong,
    lit_spaces,
    place_die,
    submit,
    tray,
)
from tests.words.tables import word_list


def started(stage, width=1024, hands="mouse", dark=False, **options):
    widget = td.word_grid(**{"players": ["Ada", "Bo"], "pack": "fr-a1", "seed": 3} | options)
    screen = stage.show(widget, width, hands, dark)
    screen.tap("Start")
    return screen, widget


def test_a_game_won_by_keyboard_alone(stage):
    screen, _widget = started(stage, hands="keyboard")
    screen.check_look()
    for number, idea in enumerate(IDEAS[:9]):
        grid_idea(screen, idea)
        assert "The idea has 1 word." in screen.announced
        # The focus is on the guess already.
        screen.page.keyboard.insert_text(f"Le {idea.upper()} ")
        screen.page.keyboard.press("Enter")
        screen.expect("You win!" if number == 8 else "The die stays.")
    assert screen.root.locator(".td-w-clue .td-w-die").count() == 4
    screen.check_look()
    screen.tap("See the recap")
    assert all(text in screen.text for text in [*IDEAS[:9], "Seed: 3"])
    screen.check_look()
    name, content = screen.download("Save for flashcards")
    cards = {entry.word: entry.translation for entry in td.read_words(content, "fr", name=name)}
    assert (len(cards), cards["la pomme"]) == (10 + 9, "apple")


def test_a_game_lost_by_touch_on_a_phone(stage):
    screen, _widget = started(stage, 390, "touch", dark=True, pack="de-b1")
    for number, idea in enumerate(IDEAS[:5]):
        grid_idea(screen, idea)
        guess_wrong(screen, "Löwe")
        screen.root.get_by_role("img", name=f"Mistakes: {number + 1} of 5").wait_for()
        if number < 4:
            enter(screen, "hint", "Xylofon", "Give the hint")
            if number == 0:
                screen.check_look()
            screen.tap("No guess")
            screen.expect("The die leaves the board.")
    assert "the game is lost" in screen.text
    assert IDEAS[4] in screen.text
    screen.tap("See the recap")
    assert screen.text.count("Hint: Xylofon") == 4
    screen.check_look()


def test_the_idea_is_masked_and_then_held_nowhere_until_the_round_ends(stage):
    screen, widget = started(stage)
    assert lit_spaces(screen).count() == 4
    place_die(screen)
    assert screen.root.locator(".td-w-board .td-w-joined").count() == 2
    screen.fill("idea", "la bibliothèque")
    mask = "input => getComputedStyle(input).webkitTextSecurity"
    assert screen.field("idea").evaluate(mask) == "disc"
    screen.button("Hold to peek").hover()
    screen.page.mouse.down()
    assert screen.field("idea").evaluate(mask) == "none"
    screen.page.mouse.up()
    assert screen.field("idea").evaluate(mask) == "disc"
    screen.check_look()
    for step in (
        lambda: screen.tap("Ready"),
        lambda: guess_wrong(screen, "lion"),
        lambda: enter(screen, "hint", "bibliothèques", "Give the hint"),
        lambda: screen.tap("Try another"),
        lambda: enter(screen, "hint", "silence", "Give the hint"),
    ):
        step()
        assert "biblioth" not in everything_held(screen, widget)
    guess(screen, "bibliotheque")
    screen.tap("bibliothèque?")
    screen.expect("The die stays.")
    assert "biblioth" in everything_held(screen, widget)


def test_a_round_on_a_list_uploaded_from_excel(stage, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Français", "English"])
    for number in range(20):
        book.active.append([f"le mot<i>{number}", f"word & {number}"])
    book.save(tmp_path / "Unit 4.xlsx")
    screen = stage.show(td.word_grid(seed=1))
    screen.fill("players", "Ada\nBo")
    screen.upload(tmp_path / "Unit 4.xlsx")
    screen.expect("20 words · Français")
    screen.check_look()
    screen.tap("Start")
    grid_idea(screen, "soleil")
    screen.expect("Ada has an idea.")
    die = screen.root.locator(".td-w-clue .td-w-die").first
    screen.tap(die)
    number = die.inner_text().split("<i>")[1]
    screen.expect(f"= word & {number}")
    guess(screen, "le soleil")
    screen.expect("The die stays.")


def test_paper_mode_and_finishing_now(stage):
    screen, _widget = started(stage, paper=True, topics="food")
    place_die(screen)
    screen.choose("word_count", 2)
    screen.tap("Ready")
    assert "2 words" in screen.text
    assert "Je pense que c’est…" in screen.text
    screen.tap("The guess is wrong")
    screen.tap("Give the hint")
    screen.tap("The guess is right")
    enter(screen, "paper_idea", "ours polaire", "Add")
    screen.tap("Finish now")
    screen.tap("Finish and see the recap")
    assert "ours polaire" in screen.text


def test_a_doubtful_idea_stays_secret_while_the_table_is_asked(stage):
    screen, widget = started(stage, translations=False)
    place_die(screen)
    enter(screen, "idea", "Apfelkuchen", "Ready")
    assert "Does the table allow it?" in screen.text
    assert "pomme" in screen.root.locator(".td-w-trial").inner_text()
    assert "apfel" not in everything_held(screen, widget)
    screen.tap("Allow it")
    assert "apfel" not in everything_held(screen, widget)
    guess(screen, "apfelkuchen")
    screen.expect("The die stays.")


@pytest.mark.parametrize("width", [1024, 390])
def test_german_fits(stage, width):
    widget = td.word_grid(["Ada", "Bo"], "fr-a1", super_hard=True, language="de", seed=3)
    screen = stage.show(widget, width, dark=width == 390)
    for step in (
        lambda: None,
        lambda: (screen.tap(screen.action("start")), place_die(screen)),
        lambda: (submit(screen, "idea", "la fenêtre"), screen.tap(screen.action("no_guess"))),
        lambda: (submit(screen, "hint", "verre"), submit(screen, "guess", "fenetre")),
        lambda: (screen.tap(screen.action("show:finish")), screen.tap(screen.action("finish"))),
    ):
        step()
        screen.check_look()
    assert "das Fenster" in screen.text


@pytest.mark.parametrize("width", [1024, 390])
def test_long_names_and_words_fit(stage, width):
    words = word_list([f"die Donaudampfschifffahrtsgesellschaft {number}" for number in range(20)], "de")
    screen, _widget = started(stage, width, players=["W" * 200, "Bo"], pack=words)
    screen.tap(tray(screen).first)
    screen.tap(lit_spaces(screen).first)
    screen.check_look()
    enter(screen, "idea", "W" * 60, "Ready")
    guess(screen, "M" * 60)
    screen.check_look()
