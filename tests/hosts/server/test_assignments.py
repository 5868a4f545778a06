"""Work goes from the teacher's first page to the pupils of a real server."""

import html
import re
from contextlib import closing

import pytest

from tests.hosts.server.served import Tab, faultless_class, right_taps


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from faultless_class(tmp_path_factory.mktemp("class"))


def found(pattern, page):
    return html.unescape(re.search(pattern, page)[1])


def test_three_taps_put_work_on_an_open_home_page_and_closing_takes_it_away(server):
    ann, teacher = server.pupil("Ann"), server.teacher()
    home = Tab(ann.connect(found('data-pause="([^"]+)"', ann.get("/").text)))
    assert home.page["work"] == ""
    taps = [found('href="([^"]+/assignments)"', teacher.get("/teacher").text), "new:puzzles", "set_work"]
    tab = teacher.open(taps[0])
    for action in taps[1:]:
        tab.act(action)
    cards = home.wait_for(lambda news: "work" in news)["work"]
    assert "Not started" in cards
    assert len(taps) <= 5
    card = found('href="([^"]+)"', cards)
    with closing(home), closing(tab), closing(ann.open(card)) as screen:
        for action in right_taps(screen.page["html"]):
            screen.act(action)
        assert "1 of 10 done" in ann.get("/").text
        tab.act("go:more")
        link = found('td-as-link"[^>]*>([^<]+)', tab.page["html"]).removeprefix(server.address)
        assert link.endswith(card.partition("?")[2])
        with closing(teacher.open(link)) as own:
            assert "This work is for pupils" in own.text
        with closing(server.pupil("Bo").open(f"{link}&work=anything")) as latecomer:
            assert "Puzzle 1 of 10" in latecomer.text
        tab.act("close_work")
        screen.wait_for(lambda page: "has closed this work" in page["html"])
        assert home.wait_for(lambda news: "work" in news)["work"] == ""


def test_the_tables_check_has_no_address_and_a_poster_has_the_packs_title(server):
    teacher, pack = server.teacher(), b'title = "Friday fun"\npuzzles = [{dice = [3, 4, 1], card = "add 7"}]'
    assert server.pupil("Ann").get("/play/tables-check").status_code == 404
    teacher.submit("/teacher/links", files={"pack": ("wk3_v2.toml", pack)})
    name = found('value="(own-[^"]+)"', teacher.get("/teacher/links?activity=puzzles").text)
    assert (
        "Puzzle pack: Friday fun" in teacher.get(f"/teacher/links?activity=puzzles&pack={name}&make=yes").text
    )
