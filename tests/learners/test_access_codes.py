import pytest

from tendice_edu.learners.store import access_codes as codes


@pytest.mark.parametrize("typed", ["KH9DN7", "kh9-dn7", " KH9 DN7\n", "kh9–dn7", "ＫＨ９ＤＮ７"])
def test_a_code_matches_however_it_is_typed(typed):
    assert codes.matches(typed, "KH9DN7")


@pytest.mark.parametrize("typed", ["", "---", "KH9DN", "KH9DN77", "KH9DM7", "KH9DN7é", "K" * 10**6])
def test_another_code_does_not(typed):
    assert not codes.matches(typed, "KH9DN7")


def test_codes_hold_no_vowel_and_no_lookalike():
    seen = set("".join(codes.new_code() for _ in range(300)))
    assert len(seen) == 19
    assert not seen & set("AEIOUY01L5S2Z8B")
