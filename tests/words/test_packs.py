import json
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.locales import speaking
from tendice_edu.words.builtin import PACK_NAMES, TOPICS, builtin_pack
from tendice_edu.words.languages.text import split_article, word_key
from tendice_edu.words.lists import packs
from tendice_edu.words.lists.pack_format import dump_pack, load_pack
from tendice_edu.words.lists.packs import open_pack
from tendice_edu.words.wordlist import Entry, WordList
from tests.words.tables import shelf, shelved

SAMPLE = Path(__file__).parent.parent / "samples" / "words-v1.json"
SCHOOL = Entry("l’école", "school", "Places", "f", "noun", {"de": "die Schule"})
WORDS = WordList("Unité 4", "fr", (SCHOOL, Entry("rouge")))


def test_the_first_version_still_opens():
    assert open_pack(SAMPLE, shelf()) == WORDS
    assert td.read_words(SAMPLE.read_text(encoding="utf-8").encode("utf-16")) == WORDS


def test_a_saved_pack_is_found_by_its_title_or_its_name():
    path = shelved(WORDS)
    assert open_pack("Unité 4", shelf()) == open_pack("unite-4", shelf()) == open_pack(path, shelf()) == WORDS
    with pytest.raises(td.TenDiceError, match=r"fr-a1.*unite-4"):
        open_pack("unite-5", shelf())


def test_a_built_in_pack_keeps_its_dice():
    builtin = open_pack("FR_A1", shelf())
    assert load_pack(dump_pack(builtin), "copy") == builtin


@pytest.mark.parametrize(
    ("title", "name"),
    [("../../x", "x"), ("NUL", "nul-words"), ("?!", "words"), ("FR A1", "fr-a1-words"), ("Слова", "слова")],
)
def test_any_title_gives_a_safe_file_name(title, name):
    assert packs.pack_file_name(title) == f"{name}.json"


def test_a_long_title_in_any_script_can_be_saved():
    assert shelved(WordList("𠀀" * 100, "zh", (SCHOOL,))).exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer version"),
        ({"entries": [{"word": 3}]}, "damaged"),
        ({"entries": [{"word": " "}]}, "damaged"),
        ({"entries": [{"word": "a", "translation": []}]}, "damaged"),
        ({"entries": None}, "damaged"),
        ({"language": None}, "damaged"),
        ({"dice": [[0, 1]]}, "damaged"),
        ({"padding": " " * 2**20 * 5}, "larger than 5 MB"),
    ],
)
def test_a_damaged_pack_is_reported_and_hides_no_other(change, cause):
    good = shelved(WORDS)
    good.with_name("bad.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    found, problems = packs.saved_packs(shelf())
    assert [pack.path for pack in found] == [good]
    assert cause in problems[0]


def test_half_a_character_in_a_pack_reaches_no_page():
    good = shelved(WORDS)
    good.with_name("bad.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | {"title": "a\ud800"}))
    assert json.dumps(td.word_grid().page, ensure_ascii=False).encode()


def test_a_pack_that_could_not_be_read_back_is_not_saved():
    huge = WordList("Huge", "en", tuple(Entry(f"word {number}", "x" * 600) for number in range(9000)))
    with pytest.raises(td.FileError, match="larger than 5 MB"):
        shelved(huge)
    assert packs.saved_packs(shelf()) == ([], [])


def test_everyone_shares_one_reading_of_a_pack_until_it_changes():
    path = shelved(WORDS)
    assert packs.saved_packs(shelf())[0][0].words is open_pack("unite-4", shelf()) is packs.saved_pack(path)
    shelved(mended := WordList("Unité 4", "fr", (SCHOOL, Entry("verte"))))
    assert packs.saved_pack(path) == mended


def test_damage_is_told_to_each_in_their_own_language():
    shelved(WORDS).write_text("{")
    told = []
    for language in ("en", "fr", "en"):
        with speaking(language):
            told += packs.saved_packs(shelf())[1]
    assert told[0] == told[2] != told[1]


@pytest.mark.parametrize("name", PACK_NAMES)
def test_a_built_in_pack_is_24_mixed_dice_of_144_different_words(name):
    pack = builtin_pack(name)
    assert len(pack.dice) == 24
    assert len({word_key(entry.word, pack.language) for entry in pack}) == 144
    for die in pack.dice:
        assert sorted(entry.topic for entry in die) == sorted(TOPICS)
        assert sorted(entry.part_of_speech for entry in die) == ["adjective", *["noun"] * 4, "verb"]
    for entry in pack:
        assert {other for other, meaning in entry.meanings.items() if meaning} == {"en", "fr", "es", "de"} - {
            pack.language
        }
        has_gender = entry.part_of_speech == "noun" and pack.language != "en"
        assert (entry.gender is not None) == has_gender
        if entry.word not in ("Noël", "Weihnachten"):
            assert bool(split_article(entry.word, pack.language)[0]) == has_gender
