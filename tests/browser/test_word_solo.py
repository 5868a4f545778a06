"""A learner alone: a game with the computer, and word puzzles."""

import io

from pypdf import PdfReader

import tendice_edu as td
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.languages.text import without_article
from tendice_edu.words.puzzles.maker import puzzle_set
from tests.browser.word_players import everything_held, place_die


def clue_words(screen):
    return screen.root.locator(".td-w-clue .td-w-word").all_inner_texts()


def submit(screen, field, text):
    screen.fill(field, text)
    screen.tap(screen.root.locator("button[type=submit]"))


def learners_turn(screen, used):
    """Have the idea that the computer itself would think of first."""
    place_die(screen)
    words = screen.root.locator(".td-w-board :is(.td-w-joined, .td-w-trial) .td-w-word").all_inner_texts()
    idea = next(idea for idea in td.guess(words, "fr", top=30) if idea not in used)
    submit(screen, "idea", idea)
    return idea


def test_a_solo_game_in_french_to_its_end(stage):
    widget = td.word_grid(["Zoé"], "fr-a1", language="fr", translations="en", seed=3)
    screen, used, seen = stage.show(widget), set(), set()
    screen.tap(screen.action("start"))
    for _ in range(80):
        if screen.action("show:recap").count():
            break
        if screen.field("guess").count():
            # The learner knows only what the screen shows, and takes the hint when there is one.
            hint = screen.root.locator(".td-w-hint strong").all_inner_texts()
            count = screen.root.locator(".td-w-blanks i").count()
            tried = used | set(screen.root.locator(".td-w-wrong s").all_inner_texts())
            guesses = td.guess(clue_words(screen), "fr", count, *hint, top=30)
            submit(screen, "guess", next(guess for guess in guesses if guess not in tried))
        elif screen.action("judge:None").count():
            screen.tap(screen.action("judge:None"))
        elif screen.field("hint").count():
            submit(screen, "hint", "xylophone")
        elif screen.root.locator(".td-w-tray").count():
            learners_turn(screen, used)
        else:
            screen.tap(screen.action("roll"))
        shown = screen.root.locator(".td-w-idea strong").all_inner_texts()
        used |= {without_article(idea, "fr") for idea in shown}
        links = screen.root.locator(".td-w-links li")
        if links.count() and links.count() not in seen:
            seen.add(links.count())
            assert links.count() == len(clue_words(screen))
            assert links.first.inner_text().count("(") == 2
            screen.check_look()
    assert seen
    screen.tap(screen.action("show:recap"))
    assert screen.root.locator(".td-w-rounds .td-w-got").count() == 9
    assert "Ordinateur" in screen.text
    screen.check_look()


def test_the_computers_guesses_fit_in_german(stage):
    screen = stage.show(td.word_grid(["Zoé"], "fr-a1", language="de", seed=3))
    screen.tap(screen.action("start"))
    place_die(screen)
    submit(screen, "idea", "Zorbalix")
    assert screen.root.locator(".td-w-list li small").count() == 3
    screen.check_look()


def test_a_set_of_word_puzzles_by_keyboard_in_german(stage):
    widget = td.word_puzzles("fr-a1", count=3, language="de", seed=5)
    puzzles = puzzle_set(builtin_pack("fr-a1"), 3, None, 5)
    screen = stage.show(widget, hands="keyboard")
    screen.check_look()
    screen.tap(screen.action("start"))

    # The focus is on the answer already.
    screen.page.keyboard.insert_text(puzzles[0].idea.bare("fr").upper())
    screen.page.keyboard.press("Enter")
    screen.settle()
    assert screen.root.locator(".td-w-links li").count() == len(puzzles[0].words)
    screen.check_look()
    screen.tap(screen.action("next"))

    for shown in (puzzles[1].clue.word("fr"), puzzles[1].outline(), puzzles[1].answer.meanings["de"]):
        screen.tap(screen.action("hint"))
        screen.expect(shown)
    submit(screen, "answer", "algèbre")
    assert puzzles[1].answer.word.lower() not in everything_held(screen, widget)
    screen.check_look()
    screen.tap(screen.action("give_up"))
    screen.tap(screen.action("next"))
    submit(screen, "answer", puzzles[2].answer.word)
    screen.tap(screen.action("finish"))

    assert screen.root.locator(".td-wp-done .td-pz-star").count() == 2
    screen.check_look()
    name, content = screen.download(screen.action("save_flashcards"))
    assert puzzles[1].answer.word in [entry.word for entry in td.read_words(content, "fr", name=name)]


def test_a_beginner_chooses_on_a_phone_and_the_sheet_prints(stage):
    screen = stage.show(td.word_puzzles("de-b1", count=2, choices=True, seed=2), 390, "touch", dark=True)
    puzzles = puzzle_set(builtin_pack("de-b1"), 2, None, 2)
    _name, pdf = screen.download("Print a worksheet")
    assert puzzles[0].answer.word in PdfReader(io.BytesIO(pdf)).pages[-1].extract_text()
    screen.check_look()
    screen.tap("Start")
    wrong = next(choice for choice in puzzles[0].choices if choice != puzzles[0].answer.word)
    screen.tap(wrong)
    assert screen.button(wrong).is_disabled()
    screen.check_look()
    screen.tap(puzzles[0].answer.word)
    screen.tap("Next puzzle")
    screen.tap(puzzles[1].answer.word)
    screen.tap("See the recap")
    screen.expect("You solved 2 of 2 puzzles.")
    assert screen.root.locator(".td-table th").all_inner_texts() == [puzzles[0].answer.word]
