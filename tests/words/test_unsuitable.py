"""The filter for words that have no place in a classroom. The cases are model-written."""

import shutil
from pathlib import Path

import pytest

import tendice_edu as td
from tendice_edu.locales import speaking
from tendice_edu.words.builtin import PACK_NAMES, builtin_pack
from tendice_edu.words.concepts import concepts
from tendice_edu.words.languages.text import WORD_LANGUAGES
from tendice_edu.words.referee.own_words import OwnWords, own_words, save_own_words
from tendice_edu.words.referee.unsuitable import filtering, is_unsuitable, is_unsuitable_name
from tendice_edu.workspace import Workspace
from tests.words.tables import word_list

STOPPED = {
    "en": "shit|SHIT|Shitty|bitches|wanked|shagging|pussies|big tits|BigDick|sh1t|$hit|a$$|f*ck|sh**|shiiit"
    "|s h i t|s.h.i.t|sh it|sh\u200dit|ѕhіt|ｓｈｉｔ|shít|twat99|kill yourself|faggots|🖕|putain|Scheiße",
    "fr": "merde|MERDE|putains|enculée|encule|enculons|connards|ta gueule|l’enfoiré|m3rde|bite|pédé|fuck",
    "es": "mierda|putas|Cabrón|cabrones|coño|jodiendo|cagué|gilipollas|hijo de puta|p u t a|maricones|shit",
    "de": "Scheiße|scheisse|Scheißwetter|Arschlöcher|fickst|gefickt|Huren|Moese|Wichser|W1chser|merde",
    "it": "fuck|puta",
}
LET_THROUGH = {
    "en": "class|Scunthorpe|assess|cocktail|Sussex|grape|therapist|moose|rapper|mean|bite|Moby Dick|Dickens"
    "|blue tit|gay|Jew|black|Niger|Ana L.|Room 455|C#|shiitake|snigger|prick|butter",
    "fr": "phoque|chatte|queue|baiser|retard|douche|râper|pique-nique|cul-de-sac|concombre|p’tit|folle",
    "es": "disputa|computadora|cono|con|año|negro|pollo|coger|concha|vehículo|el rape",
    "de": "Marsch|Barsch|dick|Pute|bitte|Schwanz|blasen|Sporn|Vögeln|schwül|Ass|Sextett",
    "it": "con|negro|classe",
}


@pytest.mark.parametrize("language", STOPPED)
def test_rude_words_are_unsuitable_in_any_form_and_spelling(language):
    rulings = {text: td.referee(text, ["zebra"], language) for text in STOPPED[language].split("|")}
    assert [text for text, one in rulings.items() if (one.reason, one.ok) != ("unsuitable", False)] == []
    assert all(one.sure and text not in one.message and one.word is None for text, one in rulings.items())


@pytest.mark.parametrize("language", LET_THROUGH)
def test_only_whole_words_count_and_a_usually_harmless_one_passes(language):
    assert [text for text in LET_THROUGH[language].split("|") if not td.referee(text, [], language).ok] == []


def test_it_comes_before_every_other_refusal():
    assert td.referee("king shit", ["king"]).reason == "unsuitable"
    assert td.referee("oh shit", ["king"], hint_for="crown").reason == "unsuitable"


@pytest.mark.parametrize("language", WORD_LANGUAGES)
def test_no_word_of_a_pack_or_of_the_partner_is_stopped(language):
    words = {word for known in concepts() for word in known.words(language)}
    words |= {entry.word for name in PACK_NAMES if name[:2] == language for entry in builtin_pack(name)}
    assert [word for word in words if is_unsuitable(word, language)] == []


def test_the_partner_ignores_such_words():
    assert td.guess(["bitch"]) == td.guess(["salope"], "fr") == []
    assert td.guess(["yellow", "slut", "sky"], hint="fuck") == td.guess(["yellow", "sky"]) != []


def test_a_teacher_adds_and_allows_words_with_their_forms():
    save_own_words(Workspace.of_user(), OwnWords(("skibidi", "silly sausage"), ("Dick", "sperm")))
    for text in ("Skibidi", "skibidis", "sk1bidi", "you silly sausage", "dick shit"):
        assert td.referee(text, []).reason == "unsuitable"
    assert all(td.referee(text, []).ok for text in ("sausage", "Dick Whittington", "sperm", "skibidibop"))


def test_a_word_on_the_list_in_play_is_allowed():
    with filtering(words=word_list(["la zorra", "el zorro"], "es")):
        assert [is_unsuitable(text, "es") for text in ("zorras", "puta")] == [False, True]
    assert is_unsuitable("zorras", "es")


def test_a_name_is_read_in_all_four_languages():
    workspace = Workspace.of_user()
    assert all(is_unsuitable_name(name, workspace) for name in ("Team Merde", "los putos", "Arsch 2"))
    names = ("Fanny", "Willy", "Concha", "Cassandra", "Harshit", "Nik", "Ana L", "Titus", "Peniston", "李明")
    assert not any(is_unsuitable_name(name, workspace) for name in names)
    with speaking("es"):
        assert not is_unsuitable_name("Gato negro", workspace)


def test_the_sample_file_opens_and_a_damaged_one_leaves_the_filter_on(home):
    path = home / "word-packs" / "filter" / "words.json"
    path.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "word-filter-1.json", path)
    assert own_words(Workspace.of_user()) == OwnWords(("skibidi",), ("Dick",))
    path.write_text('{"format": "tendice-word-filter", "version": 1, "allowed": 7}')
    with pytest.raises(td.TenDiceError, match="damaged"):
        own_words(Workspace.of_user())
    assert td.referee("dick", []).reason == "unsuitable"
