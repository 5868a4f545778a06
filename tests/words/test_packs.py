import json
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.words import packs
from tendice_edu.words.builtin import PACK_NAMES, TOPICS, builtin_pack
from tendice_edu.words.text import split_article, word_key
from tendice_edu.words.wordlist import Entry, WordList

SAMPLE = Path(__file__).parent.parent / "samples" / "words-v1.json"
SCHOOL = Entry("l’école", "school", "Places", "f", "noun", {"de": "die Schule"})
WORDS = WordList("Unité 4", "fr", (SCHOOL, Entry("rouge")))


def test_the_first_version_still_opens():
    assert packs.open_pack(SAMPLE) == WORDS
    assert td.read_words(SAMPLE.read_text(encoding="utf-8").encode("utf-16")) == WORDS


def test_a_saved_pack_is_found_by_its_title_or_its_name():
    path = packs.save_pack(WORDS)
    assert packs.open_pack("Unité 4") == packs.open_pack("unite-4") == packs.open_pack(path) == WORDS
    with pytest.raises(td.TenDiceError, match=r"fr-a1.*unite-4"):
        packs.open_pack("unite-5")


def test_a_built_in_pack_keeps_its_dice():
    builtin = packs.open_pack("FR_A1")
    assert packs.load_pack(packs.dump_pack(builtin), "copy") == builtin


@pytest.mark.parametrize(
    ("title", "name"),
    [("../../x", "x"), ("NUL", "nul-words"), ("?!", "words"), ("FR A1", "fr-a1-words"), ("Слова", "слова")],
)
def test_any_title_gives_a_safe_file_name(title, name):
    assert packs.pack_file_name(title) == f"{name}.json"


def test_a_long_title_in_any_script_can_be_saved():
    assert packs.save_pack(WordList("𠀀" * 100, "zh", (SCHOOL,))).exists()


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
    ],
)
def test_a_damaged_pack_is_reported_and_hides_no_other(change, cause):
    good = packs.save_pack(WORDS)
    good.with_name("bad.json").write_text(json.dumps(json.loads(SAMPLE.read_bytes()) | change))
    found, problems = packs.saved_packs()
    assert [pack.path for pack in found] == [good]
    assert cause in problems[0]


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
