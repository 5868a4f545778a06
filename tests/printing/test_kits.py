"""The table kits, read back from the PDF."""

import re
from collections import Counter
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.cli import main
from tendice_edu.games.dice_pool.tables import components_for, parse_topic
from tendice_edu.words.builtin import builtin_pack
from tests.oracle import reaches
from tests.printing.reading import Pdf, squeezed, sums_in

GOALS = {
    "Add": [4, 5, 6, 7, 8, 9, 10, 12],
    "Subtract": [1, 1, 2, 2, 3, 3, 4, 5],
    "Multiply": [4, 6, 8, 10, 12, 15, 20, 24],
    "Divide": [2, 2, 3, 3, 4],
}


def kit(game, **options):
    return Pdf(td.kit(game, seed=1, **options).pdf)


def test_the_pool_kit_has_every_card_and_die():
    cards = kit("pool", parts="cards")
    assert cards.alternatives == [f"{name} to make {goal}" for name, goals in GOALS.items() for goal in goals]
    actions = re.findall(r"(?m)^(Reroll|Nudge|Flip|New goal)$", cards.text)
    assert Counter(actions) == {"Reroll": 2, "Nudge": 2, "Flip": 2, "New goal": 2}
    nets = kit("pool", parts="nets")
    assert nets.alternatives == [f"Die showing {face}" for face in range(1, 7)] * 10
    assert Counter(re.findall("red|yellow|blue|white", nets.text)) == {
        "red": 3,
        "yellow": 2,
        "blue": 2,
        "white": 3,
    }


def test_the_mat_has_the_clock_and_the_rules_have_true_sums():
    rules, mat = kit("pool", parts="mat,rules").texts
    assert re.findall(r"\d+:00", mat) == ["10:00", "12:00", "14:00", "16:00", "18:00"]
    assert re.search(r"(?s)red.*yellow.*blue.*Grey chairs", mat)
    assert [reaches(dice, operation) == goal for operation, dice, goal in sums_in(rules)] == [True] * 4


def test_the_kit_for_a_table_is_the_game_that_the_screen_plays(tmp_path):
    main(["kit", "pool", "--tables", "7", "--operation", "divide", "-o", str(tmp_path / "kit.pdf")])
    whole, parts = Pdf((tmp_path / "kit.pdf").read_bytes()), components_for(parse_topic(7, "divide"))
    rules = whole.texts[0]
    assert squeezed(f"Make a pile of {parts.pile},") in squeezed(rules)
    assert squeezed(f"{parts.rolls} for two") in squeezed(rules)
    assert [reaches(dice, operation) == goal for operation, dice, goal in sums_in(rules)] == [True] * 3
    assert whole.alternatives[-60:] == [f"Die showing {face}" for sides in parts.sides for face in sides]
    assert whole.alternatives[-104:-60] == [f"Divide to make {goal}" for goal in range(2, 13) for _ in "1234"]


def test_a_teachers_own_components_are_printed():
    sample = Path(__file__).parents[1] / "samples" / "dice-pool-components-v1.toml"
    assert (
        kit("pool", components=sample, parts="cards").alternatives != kit("pool", parts="cards").alternatives
    )


@pytest.mark.parametrize("language", ["en", "fr", "es", "de"])
@pytest.mark.parametrize(
    ("game", "parts", "pages"), [("pool", "rules,mat", 2), ("words", "rules,boards,worksheet", 4)]
)
def test_the_rules_and_each_board_fit_one_page_of_letter(game, parts, pages, language):
    pdf = kit(game, parts=parts, language=language, paper="letter")
    assert (len(pdf.texts), pdf.sizes) == (pages, {(612, 792)})
    assert pdf.colours() <= {frozenset({0}), frozenset({1})}
    assert all(pdf.alternatives)


@pytest.mark.parametrize("part", ["cards", "nets"])
def test_the_words_of_a_pack_are_printed_die_by_die_with_their_meanings(part):
    text, place = squeezed(kit("words", pack="de-a1", parts=part, translations="en").text), 0
    faces = [entry for die in builtin_pack("de-a1").dice for entry in die]
    assert len(faces) == 144
    for entry in faces:
        place = text.index(squeezed(entry.word + entry.meaning("en")), place) + 1


def test_a_short_list_of_awkward_words_makes_a_kit(tmp_path):
    words = [
        "#let x",
        "<b>$1</b>",
        "Donaudampfschifffahrtsgesellschaftskapitän",
        *(f"Wort{c}" for c in "abcdefghi"),
    ]
    (tmp_path / "de.csv").write_text(
        "German,English\n" + "\n".join(f"{word},thing" for word in words), "utf-8"
    )
    printout = td.kit("words", pack=td.read_words(tmp_path / "de.csv", language="de"), parts="cards,nets")
    text = squeezed(Pdf(printout.pdf).text)
    assert [text.count(squeezed(word)) for word in words] == [7] * 12
    assert "a word comes more than once" in printout.notes[-1]


def test_the_word_worksheet_has_different_words_and_lines_for_each_roll(tmp_path):
    (tmp_path / "list.txt").write_text(
        "English\n" + "\n".join(f"word{a}{b}" for a in "abcde" for b in "abcdefghij")
    )
    words = td.read_words(tmp_path / "list.txt", language="en")
    pdf = kit("words", pack=words, parts="worksheet", rolls=4)
    assert [(text.count("Idea"), text.count("Sentence"), text.count("Name")) for text in pdf.texts] == [
        (3, 3, 1),
        (1, 1, 1),
    ]
    rolled = re.findall(r"word[a-e][a-j]", pdf.text)
    assert len(rolled) == len(set(rolled)) == 40


@pytest.mark.parametrize(
    "options",
    [
        "words --pack es-a1 --parts cards,worksheet --translations fr --topics food --language de",
        "word-puzzles --pack fr-a1 --level 1 --count 4 --choices",
    ],
)
def test_the_small_print_makes_the_same_word_sheet_again(options, tmp_path):
    first, again = tmp_path / "first.pdf", tmp_path / "again.pdf"
    assert main(["kit", "-o", str(first), *options.split()]) == 0
    pdf = Pdf(first.read_bytes())
    assert not [page for page in pdf.texts if "Name" in page and "tendice kit" in page]
    footer = re.search(r"(?s)tendice (kit .*?)\s*(Page|Seite) \d", pdf.text)[1]
    assert main([*footer.split(), "-o", str(again)]) == 0
    assert again.read_bytes() == first.read_bytes()
