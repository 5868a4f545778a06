import re

import pytest

import tendice_edu as td
from tendice_edu.printing.kits.word_puzzles import word_puzzle_sheet
from tendice_edu.words.builtin import builtin_pack
from tendice_edu.words.puzzles.maker import puzzle_set
from tendice_edu.words.wordlist import Entry, WordList
from tests.printing.reading import Pdf, squeezed
from tests.words.class_lists import WELSH, textbook


def words_on(text):
    return set(re.findall(r"\w+", text))


def test_the_key_agrees_with_the_sheet_and_the_sheet_hides_the_answers():
    words = builtin_pack("fr-a1")
    puzzles = puzzle_set(words, 10, None, 4)
    sheet, key = Pdf(word_puzzle_sheet(words, seed=4, translations="en").pdf).texts
    for number, puzzle in enumerate(puzzles, 1):
        shown = "+".join(word.word + word.meanings["en"] for word in puzzle.words)
        assert squeezed(f"{number}{shown}") in squeezed(sheet)
        assert squeezed(
            f"{number}{'+'.join(word.word for word in puzzle.words)}{puzzle.answer.word}"
        ) in squeezed(key)
        assert squeezed(f"{number}{puzzle.clue.word('fr')}") in squeezed(sheet)
        assert not words_on(puzzle.idea.bare("fr")) <= words_on(re.sub("Turn the page|Page 1", "", sheet))
    assert "Name" in sheet


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("choices", "pages"), [(False, 2), (True, 3)])
def test_long_words_keep_to_their_pages_and_the_key_can_be_left_out(paper, choices, pages):
    words = builtin_pack("de-b1")
    pdf = Pdf(word_puzzle_sheet(words, count=20, choices=choices, key=False, seed=1, paper=paper).pdf)
    assert len(pdf.texts) == pages
    assert "Answer key" not in pdf.text
    if choices:
        for puzzle in puzzle_set(words, 20, None, 1):
            assert squeezed("".join(puzzle.choices)) in squeezed(pdf.text)


def test_a_teachers_text_stays_text_and_a_short_list_gets_a_note():
    title = '#panic("x") $a$ <b>'
    words = WordList(title, "en", (Entry("cow", "*#vache*"), Entry("white")))
    printout = word_puzzle_sheet(words, translations="fr", seed=1)
    assert all(squeezed(text) in squeezed(Pdf(printout.pdf).text) for text in (title, "*#vache*", "blanc"))
    assert "These words give only 2 puzzles." in printout.notes


@pytest.mark.parametrize("words", [textbook(), WELSH], ids=["fr", "cy"])
def test_every_word_of_a_list_is_asked_on_paper_and_is_only_in_the_key(words):
    sheet, _title, key = Pdf(word_puzzle_sheet(words, count=30, seed=1).pdf).text.partition("Answer key")
    assert "OpenMoji" in sheet
    for puzzle in puzzle_set(words, 30, None, 1):
        assert squeezed(puzzle.answer.word) in squeezed(key)
        assert puzzle.answer.word not in sheet.splitlines()
        assert puzzle.words or squeezed(puzzle.answer.translation) in squeezed(sheet)
    assert "OpenMoji" not in Pdf(word_puzzle_sheet(words, count=3, pictures=False, seed=1).pdf).text


@pytest.mark.parametrize("options", [{"count": 0}, {"count": 61}, {"level": 4}, {"paper": "a9"}])
def test_bad_options_are_refused(options):
    with pytest.raises(td.TenDiceError, match="must be"):
        word_puzzle_sheet(builtin_pack("fr-a1"), seed=1, **options)
