"""The released addresses are in bookmarks and on printed slips, so each must keep leading where it did."""

import html
from urllib.parse import urlsplit

import pytest

from tests.hosts.server.served import Served
from tests.release.released import released_class, sample

RELEASED = sample("release-1-addresses.json")
OPTIONS = [f"{each['address']}?{name}" for each in RELEASED["options"] for name in each["reads"]]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Served(released_class(tmp_path_factory.mktemp("release") / "home"), "--host", "127.0.0.1") as server:
        yield server
    assert "Traceback" not in server.output


@pytest.mark.parametrize("visit", RELEASED["visits"], ids=lambda visit: f"{visit['as']} {visit['open']}")
def test_an_address_leads_where_it_did(server, visit):
    visitor = server.pupil("Cy") if visit["as"] == "pupil" else getattr(server, visit["as"])()
    answer = visitor.submit(visit["open"], **visit["post"]) if "post" in visit else visitor.get(visit["open"])
    assert answer.status_code == visit.get("status", 200)
    reached, expected = urlsplit(answer.url), urlsplit(visit.get("lands", visit["open"]))
    assert reached.path == expected.path
    if "lands" in visit and expected.query:
        assert reached.query == expected.query
    assert [text for text in visit.get("has", []) if text not in html.unescape(answer.text)] == []


@pytest.mark.parametrize("option", OPTIONS)
def test_a_link_option_is_still_read(server, option):
    """An unknown option is ignored, so only the refusal of a bad value shows that this one is known."""
    answer = server.pupil("Cy").get(f"{option}=§")
    assert (answer.status_code, "“§”" in answer.text) == (400, True)
