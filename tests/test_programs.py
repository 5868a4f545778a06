import pytest

from tests.programs import need


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_program_is_a_skip_with_advice_and_in_ci_a_failure(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="poppler-utils") as raised:
        need("pdftoppm")
    assert raised.type is outcome
