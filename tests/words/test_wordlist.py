import pytest

from tendice_edu import TenDiceError
from tendice_edu.words.lists.draft import ListDraft
from tendice_edu.words.wordlist import Entry, WordList


def words(*entries):
    return WordList("Mine", "fr", entries)


def numbered(count):
    return words(*(Entry(f"mot {number}") for number in range(count)))


def test_twenty_words_are_enough():
    assert len(numbered(20).playable()) == 20
    assert numbered(19).shortfall().endswith("Add 1 more word.")
    with pytest.raises(TenDiceError, match="Add 8 more words"):
        numbered(12).playable()


def test_topics_filter_a_list():
    mixed = words(Entry("a", topic="Été"), Entry("b", topic="Hiver"), Entry("c"))
    assert [entry.word for entry in mixed.with_topics("ete")] == ["a"]
    assert mixed.with_topics(None) is mixed
    with pytest.raises(TenDiceError, match="Choose from: Été, Hiver"):
        mixed.with_topics(["sport"])


def test_a_meaning_falls_back_on_the_translation():
    entry = Entry("chat", "cat", meanings={"de": "Katze"})
    assert (entry.meaning("de"), entry.meaning("es")) == ("Katze", "cat")


def test_a_notebook_shows_words_as_text():
    html = WordList("<x>", "fr", (Entry("<y>", "<z>"),), notes=("<n>",))._repr_html_()
    assert all(f"&lt;{tag}&gt;" in html and f"<{tag}>" not in html for tag in "xyzn")


def test_swapping_twice_gives_the_list_back():
    original = words(Entry("l’eau", "water", "Food", "f", "noun", {"en": "water"}))
    swapped = ListDraft.of(original).swapped()
    assert swapped.finished() == WordList("Mine", "en", (Entry("water", "l’eau", "Food"),))
    assert swapped.swapped().finished() == original


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(("", "sea", ""), "has no word"), (("Chat ", "", ""), "twice"), (("a" * 101, "", ""), "too long")],
)
def test_a_draft_is_not_saved_while_a_row_would_be_lost(typed, cause):
    draft = ListDraft.of(words(Entry("chat", "cat"), Entry("mer", "sea"))).typed({1: typed})
    with pytest.raises(TenDiceError, match=cause):
        draft.finished()
    assert draft.without(draft.problems).finished() == words(Entry("chat", "cat"))
