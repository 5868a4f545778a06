"""A beginner whose home language is Arabic, on the 30 words of a textbook's unit."""

import csv

from playwright.sync_api import expect

import tendice_edu as td
from tendice_edu.words.referee.spelling import check_spelling
from tests.browser.test_read_aloud import STAND_IN
from tests.browser.word_players import place_die, submit, tray
from tests.words.class_lists import TEXTBOOK

with TEXTBOOK.open(encoding="utf-8") as file:
    ARABIC = {word: arabic for word, _english, arabic in list(csv.reader(file))[1:]}
FRENCH = {arabic: word for word, arabic in ARABIC.items()}


def texts(screen, selector):
    return screen.root.locator(selector).all_inner_texts()


def take_from_the_bank(screen):
    screen.tap("I’m stuck")
    screen.tap("2. Word bank")
    screen.tap(screen.root.locator(".td-w-bank button").first)


def play_with_the_bank_alone(screen):
    """Nothing is typed, and no guess of the computer's is accepted unless it is right."""
    for _move in range(80):
        if screen.action("show:recap").count():
            return
        if screen.action("judge:None").count():
            screen.tap(screen.action("judge:None"))
        elif screen.button("I’m stuck").count():
            take_from_the_bank(screen)
        else:
            screen.tap(screen.action("roll"))


def test_a_textbooks_list_goes_from_the_warm_up_to_the_teachers_report(stage):
    editor = stage.show(td.word_list_editor())
    editor.upload(TEXTBOOK)
    editor.fill("title", "Unit 1")
    editor.tap("Save the pack")

    game = stage.show(td.word_grid("Amal", "Unit 1", learner="Amal", translations="ar", seed=1))
    game.tap("Warm up first")
    assert set(texts(game, ".td-wp-gloss")) < set(FRENCH)
    game.check_look()
    game.tap("I am ready")
    for left in reversed(range(10)):
        game.tap(FRENCH[texts(game, ".td-wp-cue")[0]])
        game.tap("Next word" if left else "See the recap")
    game.expect("You have met 10 words.")
    game.tap("On to the game")
    game.tap("Start")
    play_with_the_bank_alone(game)
    game.tap("See the recap")
    assert game.root.locator(".td-w-rounds .td-w-got").count() == 9
    recap = [word.strip() for word in texts(game, ".td-w-recap th")]
    assert len(recap) > 10, "the ten dice words, and ideas besides"
    assert [word for word in recap if word not in ARABIC and not check_spelling(word, "fr").is_right] == []
    game.check_look()

    puzzles = stage.show(td.word_puzzles("Unit 1", count=30, learner="Amal", translations="ar", seed=1))
    puzzles.tap("Start")
    answers = []
    for left in reversed(range(30)):
        # Where dice are shown, the last hint gives the meaning.
        while not (meaning := texts(puzzles, ".td-wp-cue, .td-wp-meanings > strong bdi")):
            puzzles.tap(puzzles.action("hint"))
        answers.append(FRENCH[meaning[0]])
        submit(puzzles, "answer", answers[-1])
        puzzles.tap("Next puzzle" if left else "See the recap")
    assert sorted(answers) == sorted(ARABIC)
    puzzles.expect("You solved 30 of 30 puzzles.")

    report = stage.show(td.class_report())
    report.tap("Amal")
    report.expect("10 warm-up questions.")
    report.expect("the word bank × ")
    assert [word for word in ARABIC if word not in report.text] == []


def test_a_die_has_its_picture_and_a_local_voice_and_a_key_types_its_accent(stage):
    screen = stage.show(td.word_grid(["Ada", "Bo"], TEXTBOOK, seed=1))
    screen.page.add_init_script(STAND_IN)
    screen.reload()
    for name, local in (("remote", False), ("ours", True)):
        screen.page.evaluate("arrive", {"name": name, "lang": "fr-FR", "localService": local})
    screen.tap("Start")
    expect(screen.root.locator(".td-w-tray .td-illustration").first).not_to_have_css(
        "background-image", "none"
    )
    word = tray(screen).first.get_attribute("data-word")
    place_die(screen)
    assert screen.page.evaluate("said") == ["stop", f"ours: {word}"]
    screen.fill("idea", "for")
    screen.button("ê").click()
    screen.page.keyboard.type("t")
    assert screen.field("idea").input_value() == "forêt"
    screen.check_look()


def test_help_and_a_correction_fit_a_laptop_and_a_phone(stage):
    for width in (1024, 390):
        screen = stage.show(td.word_grid("Amal", TEXTBOOK, translations="ar", seed=1), width)
        screen.tap("Start")
        screen.tap("I’m stuck")
        for step in ("2. Word bank", "3. Look up", "1. Topic"):
            screen.tap(step)
            screen.check_look()
        submit(screen, "idea", "la solail")
        screen.check_look()
        assert screen.button("le soleil?").count() == 1
