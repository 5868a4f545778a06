import json
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.words.lists.packs import open_pack, saved_packs
from tendice_edu.words.lists.reader import read_words
from tests.spreadsheets.makers import workbook
from tests.words.tables import shelf, shelved

SAMPLES = Path(__file__).parent.parent / "samples" / "word-lists"
EXPECTED = [tuple(each.values()) for each in json.loads((SAMPLES / "expected.json").read_bytes())]


def shown_pairs(screen):
    texts = screen.root.locator(".td-le-line input").evaluate_all("boxes => boxes.map(box => box.value)")
    return list(zip(texts[::3], texts[1::3], strict=True))


def paste(screen, text):
    screen.fill("paste", text)
    screen.tap("Read my words")


def test_a_workbook_is_uploaded_mended_and_saved(stage):
    screen = stage.show(td.word_list_editor(seed=1))
    screen.check_look()
    screen.upload(SAMPLES / "workbook.xlsx")
    assert shown_pairs(screen) == EXPECTED
    assert "Add 8 more words" in screen.text
    assert "Row 1 (“Unit 4 vocabulary”) was read as a title." in screen.text

    screen.tap("Swap the columns")
    assert shown_pairs(screen) == [pair[::-1] for pair in EXPECTED]
    assert screen.field("language").input_value() == "en"
    screen.tap("Undo")
    screen.fill("word-1", "la chatte")
    screen.tap("Take out “rouge”")
    screen.tap("Another list")
    screen.tap(screen.field("append"))
    paste(screen, "un, deux, trois, quatre, cinq, six, sept, huit, neuf")
    screen.tap("Save the pack")
    assert "Saved. Choose “Unit 4 vocabulary”" in screen.text
    screen.check_look()

    saved = open_pack("unit-4-vocabulary", shelf()).playable()
    assert (len(saved), saved.language, saved.entries[1].word, saved.entries[1].gender) == (
        20,
        "fr",
        "la chatte",
        "f",
    )
    name, content = screen.download("Download pack")
    assert (name, td.read_words(content)) == ("unit-4-vocabulary.json", saved)


@pytest.mark.parametrize(("hands", "dark"), [("keyboard", False), ("touch", True)])
def test_a_paste_stays_text_and_its_faults_are_shown(stage, hands, dark):
    screen = stage.show(td.word_list_editor(seed=1), width=390, hands=hands, dark=dark)
    hostile = "<img src=x onerror=alert(1)>"
    paste(screen, f"word,translation\n{hostile},=1+1\nle chat,cat\nle chat,cat\n,dog")
    assert shown_pairs(screen) == [(hostile, "=1+1"), ("le chat", "cat")]
    assert screen.root.locator("img").count() == 0
    assert "Row 4 (“le chat – cat”) is a duplicate of row 3" in screen.text
    assert "Row 5 (“dog”) has no word" in screen.text

    screen.fill("new-word", "la mer")
    screen.tap("Add")
    assert shown_pairs(screen)[0] == ("la mer", "")
    assert screen.announced == "The list has 3 words."
    screen.fill("word-2", "le chat")
    screen.tap("Save the pack")
    assert "is in the list twice" in screen.root.locator(".td-notices").inner_text()
    screen.check_look()
    screen.tap("Take that row out")
    assert screen.download("Download CSV")[1].decode("utf-8-sig").splitlines()[1] == f"{hostile},'=1+1"


def test_an_ambiguous_paste_is_kept_and_can_be_settled(stage):
    screen = stage.show(td.word_list_editor())
    paste(screen, "le chat cat\nle chien dog\nla mer sea")
    assert "Only a space" in screen.text
    screen.choose("separator", "space")
    screen.tap("Read my words")
    assert shown_pairs(screen) == [("le chat", "cat"), ("le chien", "dog"), ("la mer", "sea")]


def test_another_sheet_or_column_can_be_chosen(stage, tmp_path):
    rows = [("French", "English", "German"), ("le pain", "bread", "das Brot")]
    (tmp_path / "units.xlsx").write_bytes(
        workbook(Animals=[rows[0], ("le chat", "cat", "die Katze")], Food=rows)
    )
    screen = stage.show(td.word_list_editor())
    screen.upload(tmp_path / "units.xlsx")
    screen.choose("sheet", "Food")
    screen.tap("Choose the columns")
    screen.choose("column-2", "word")
    screen.check_look()
    screen.tap("That is right")
    assert shown_pairs(screen) == [("das Brot", "bread")]
    assert screen.field("language").input_value() == "de"


def test_a_saved_pack_is_replaced_only_when_the_teacher_agrees(stage):
    shelved(read_words(b"le chat", "fr", name="My words"))
    screen = stage.show(td.word_list_editor())
    paste(screen, "la mer")
    screen.tap("Save the pack")
    assert open_pack("my-words", shelf()).entries[0].word == "le chat"
    screen.tap("Replace it")
    assert open_pack("my-words", shelf()).entries[0].word == "la mer"


def test_a_long_list_has_pages_and_keeps_its_dice(stage):
    screen = stage.show(td.word_list_editor("fr-a1"))
    screen.tap("Next page")
    screen.fill("word-60", "le hibou")
    screen.fill("title", "Mine")
    screen.tap("Save the pack")
    saved, original = open_pack("mine", shelf()), open_pack("fr-a1", shelf())
    assert saved.dice[10][0].word == "le hibou"
    assert saved.dice[11:] == original.dice[11:]


@pytest.mark.parametrize("width", [1024, 390])
def test_german_fits(stage, width):
    screen = stage.show(td.word_list_editor(language="de", seed=1), width)
    screen.check_look()
    screen.upload(SAMPLES / "workbook.xlsx")
    assert "12 Wörter" in screen.text
    screen.check_look()


def test_meanings_and_an_unadded_word_are_saved_and_the_pack_is_renamed_and_deleted(stage):
    screen = stage.show(td.word_list_editor(seed=1))
    paste(screen, "chat,cat,kot\nmer,sea,morze\nlit,bed,łóżko")
    screen.tap("Choose the columns")
    screen.choose("column-2", "meaning:pl")
    screen.tap("That is right")
    screen.fill("word-0", "le chat")
    screen.choose("third", "ar")
    screen.fill("meaning-ar-0", "قطة")
    screen.fill("new-word", "la lune")
    screen.tap("Take out “lit”")
    screen.tap("Save the pack")
    screen.check_look()
    saved = open_pack("my-words", shelf())
    assert [(entry.word, entry.meanings) for entry in saved] == [
        *[("le chat", {"pl": "kot", "ar": "قطة"}), ("mer", {"pl": "morze"}), ("la lune", {})]
    ]
    assert screen.field("new-word").input_value() == ""

    screen.tap("Another list")
    screen.tap("Rename or delete “My words”")
    screen.fill("new-title", "Unit 1")
    screen.tap("Rename")
    assert open_pack("my-words", shelf()).title == open_pack("Unit 1", shelf()).title == "Unit 1"
    screen.tap("Rename or delete “Unit 1”")
    screen.tap("Delete the pack")
    assert (saved_packs(shelf())[0], open_pack("my-words", shelf()).entries) == ([], saved.entries)
    screen.tap("Bring back “Unit 1”")
    assert len(saved_packs(shelf())[0]) == 1


def test_a_games_set_up_shows_an_upload_before_it_is_played(stage, tmp_path):
    rows = [
        f"{entry.meanings['de']};{entry.word};{entry.translation}" for entry in open_pack("fr-a1", shelf())
    ]
    (tmp_path / "unit.csv").write_text("\n".join([*rows[:30], rows[0]]), encoding="utf-8")
    screen = stage.show(td.word_grid(seed=1))
    screen.upload(tmp_path / "unit.csv")
    assert "It is not clear whether the translations" in screen.text
    assert "is a duplicate of row 1" in screen.text
    screen.check_look()
    screen.choose("column-1", "word")
    screen.tap("That is right")
    assert "30 words · Français" in screen.text
