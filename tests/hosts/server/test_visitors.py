"""What visitors can and cannot do, against one running server."""

import io
import re
from contextlib import closing
from string import ascii_lowercase

import pytest
import websocket
from pypdf import PdfReader

import tendice_edu as td
from tendice_edu.hosts.server.attendance import Closing
from tendice_edu.screens.catalogue import TILES
from tendice_edu.words.lists.packs import save_pack
from tests.hosts.server.served import Closed, Tab, faultless_class, practise_once, socket_address

TEACHERS_PAGES = ["", "/links", "/pupils", "/settings", "/slips.pdf", "/report", "/worksheets", "/word-lists"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from faultless_class(tmp_path_factory.mktemp("class"))


def landing(answer):
    return re.sub(r"^http://[^/]+|\?.*", "", answer.url)


def test_the_command_prints_the_address_the_code_and_a_qr_code(server):
    code = server.file["join_code"]
    assert f"Pupils open: {server.address}/\nClass code: {code[:3]}-{code[3:]}\n" in server.output
    assert "█ ▄▄▄▄▄ █" in server.output


@pytest.mark.parametrize("path", ["/", "/play/puzzles", "/me", "/my-code"])
def test_nothing_opens_without_the_join_code(server, path):
    assert landing(server.stranger().get(path)) == "/join"


def test_a_personal_code_does_not_stand_in_for_the_join_code(server):
    server.add("Outsider")
    visitor, code = server.stranger(), server.entry("Outsider")["code"]
    assert landing(visitor.get(f"/play/puzzles?me={code}")) == "/join"
    assert visitor.submit("/me", code=code).status_code == 403
    assert visitor.submit("/me", name="Gatecrasher").status_code == 403


def test_a_wrong_code_is_refused_and_the_right_one_leads_on(server):
    visitor = server.stranger()
    refused = visitor.submit("/join", code="<b>no</b>")
    assert refused.status_code == 403
    assert "That is not the class code" in refused.text
    assert "<b>no" not in refused.text
    answer = visitor.submit("/join", code=server.file["join_code"].lower(), next="/play/puzzles?level=1")
    assert answer.url.endswith("/me?next=%2Fplay%2Fpuzzles%3Flevel%3D1")


@pytest.mark.parametrize("elsewhere", ["//localhost/", "/\\localhost", "http://localhost/", "/\t/localhost"])
def test_signing_in_never_leads_to_another_site(server, elsewhere):
    visitor = server.stranger()
    visitor.get("/join")
    fields = {"_xsrf": visitor.session.cookies["_xsrf"], "code": server.file["join_code"], "next": elsewhere}
    assert visitor.request("POST", "/join", data=fields, allow_redirects=False).headers["Location"] == "/"


def test_a_name_does_not_open_its_owners_progress(server):
    server.add("Noor")
    visitor = server.stranger()
    visitor.get(f"/?join={server.file['join_code']}")
    assert "already in this class" in visitor.submit("/me", name=" NOOR ").text
    cookie = next(cookie for cookie in server.pupil("Omar").session.cookies if "-me-" in cookie.name)
    visitor.session.cookies.set(cookie.name, f"{server.entry('Noor')['id']}.{cookie.value.split('.')[1]}")
    assert landing(visitor.get("/play/practice")) == "/me"


def test_a_newcomer_cannot_take_an_unsuitable_name_but_the_teacher_can_list_a_real_one(server):
    visitor = server.stranger()
    visitor.get(f"/?join={server.file['join_code']}")
    assert "cannot be used in class" in visitor.submit("/me", name="Dick").text
    assert all(pupil["name"] != "Dick" for pupil in server.file["pupils"])
    server.add("Dick")
    assert server.entry("Dick")


def test_a_pupil_cannot_use_the_teachers_pages(server):
    pupil = server.pupil("Pia")
    own_page = f"/pupils/{server.entry('Pia')['id']}"
    for path in [*TEACHERS_PAGES, own_page]:
        assert landing(pupil.get(f"/teacher{path}")) == "/key"
        assert pupil.submit(f"/teacher{path}", do="delete", names="Extra").status_code == 403
    for name in ("report", "worksheets", "word-lists"):
        assert pupil.get(f"/play/{name}").status_code == 404
    assert landing(pupil.get(f"/teacher?key={server.file['join_code']}")) == "/key"
    assert not server.entry("Pia")["deleted"]
    with closing(pupil.open("/play/practice")) as tab:
        tab.act("my_progress")
        assert not {"delete", "rename", "someone_else"} & set(tab.actions)
        assert str(server.home) not in tab.text


def test_a_pupil_who_takes_over_the_teachers_browser_does_not_get_the_teachers_pages(server):
    server.add("Next")
    shared = server.teacher()
    assert landing(shared.submit("/me", code=server.entry("Next")["code"], next="/my-code")) == "/my-code"
    assert landing(shared.get("/teacher/pupils")) == "/key"


def test_only_the_teacher_can_print_the_key_to_word_puzzles(server):
    def has_key(visitor):
        with closing(visitor.open("/play/word-puzzles?pack=en-a1")) as tab:
            tab.act("print")
            tab.act(None)
        (content,) = tab.downloads
        return any("Answer key" in page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)

    assert (has_key(server.teacher()), has_key(server.pupil("Kim"))) == (True, False)


def test_another_sites_form_cannot_act_for_the_teacher(server):
    assert server.teacher().request("POST", "/teacher/pupils", data={"names": "Forged"}).status_code == 403


def test_jupyters_other_addresses_and_the_machines_files_are_not_there(server):
    pupil = server.pupil("Quinn")
    static = re.search(r'"(/static/\w+/)pages.css"', pupil.get("/").text)[1]
    assert pupil.get(f"{static}screen.js").status_code == 200
    upwards = "..%2F" * 20 + str(server.home / "class" / "class.json").lstrip("/").replace("/", "%2F")
    for path in [
        *(
            "/api/kernels",
            "/api/terminals",
            "/api/contents",
            "/api/sessions",
            "/terminals/websocket/1",
            "/lab",
        ),
        "/files/pyproject.toml",
        *(f"{folder}{upwards}" for folder in ("/", "/play/", static)),
    ]:
        assert pupil.get(path).status_code == 404, path
        assert pupil.submit(path).status_code in (404, 405), path


def test_a_link_or_a_field_cannot_name_a_file(server, tmp_path):
    words, puzzles = tmp_path / "words.txt", tmp_path / "pack.toml"
    words.write_text("\n".join(f"zebra{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"))
    puzzles.write_text('title = "zebra"\n[[puzzles]]\ndice = [4, 3]\ncard = "+ 7"\n')
    pupil = server.pupil("Rafa")
    for link in (f"word-grid?pack={words}", f"puzzles?pack={puzzles}", f"puzzles?code={puzzles}"):
        answer = pupil.get(f"/play/{link}")
        assert (answer.status_code, "zebra" in answer.text) == (400, False)
    with closing(pupil.open(f"/play/word-grid?folder={tmp_path}&learner=Pia")) as tab:
        tab.act("change_words", pack=str(words))
        assert "144 words" in tab.text
        assert ">Rafa<" in tab.page["html"]


def test_a_message_that_no_page_would_send_changes_nothing(server):
    with closing(server.pupil("Sol").open("/play/puzzles?pack=adding")) as tab:
        before = tab.page
        for text in ("", "no", "[]", "[" * 10**5, '{"action": "__init__", "step": 0}', '{"id": {"a": NaN}}'):
            tab.socket.send(text)
        tab.socket.send_binary(b"\xff\n\x00")
        tab.socket.send('{"action": "finish", "step": -1, "fields": 7}')
        after = tab.act(None)
    assert (after["html"], after["notices"]) == (before["html"], "")


def test_a_socket_reaches_only_its_own_visitors_screens(server):
    owner, other = server.pupil("Tam"), server.pupil("Uma")
    with closing(owner.open("/play/practice")) as tab:
        address = socket_address(owner.get("/play/practice").text, tab.page)
        report = socket_address(other.get("/play/practice").text).replace("practice", "report")
        for visitor, wanted, code in [
            (server.stranger(), address, Closing.OUT_OF_DATE),
            (other, address, Closing.SOMEONE_ELSE),
            (other, report, Closing.OUT_OF_DATE),
        ]:
            with pytest.raises(Closed, match=str(code.value)):
                Tab(visitor.connect(wanted))
        with closing(other.open("/play/practice", after=tab)) as borrowed:
            assert ("Uma" in borrowed.text, "Tam" in borrowed.text) == (True, False)
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            owner.connect(address, origin="http://localhost:1")


def test_a_reload_finds_the_same_screen_and_a_link_opens_what_it_names(server):
    pupil, link = server.pupil("Vik"), "/play/puzzles?pack=first-sums"
    with closing(pupil.open(link)) as first:
        first.act("skip")
    assert "Puzzle 2 of" in first.text
    with closing(pupil.open(link)) as tab:
        assert tab.text == first.text
        for action in ("finish", "choose_again", "open_pack:dividing"):
            tab.act(action)
    with closing(pupil.open(link, after=tab)) as reloaded:
        assert reloaded.text == tab.text
    with closing(pupil.open(link)) as followed:
        assert followed.text.split(" Puzzle ")[0] == first.text.split(" Puzzle ")[0]
        assert tab.text.split(" Puzzle ")[0] != first.text.split(" Puzzle ")[0]


def test_resuming_opens_the_game_of_the_pack_that_the_link_names(server):
    pupil, games = server.pupil("Val"), {}
    for pack in ("fr-a1", "de-a1"):
        with closing(pupil.open(f"/play/word-grid?pack={pack}")) as tab:
            tab.act("start")
            games[pack] = tab.text
    for pack, text in games.items():
        with closing(pupil.open(f"/play/word-grid?pack={pack}&resume=yes")) as tab:
            assert tab.text == text
    with closing(pupil.open("/play/word-grid?pack=es-a1&resume=yes")) as tab:
        assert "start" in tab.actions


def test_a_pupils_uploads_are_read_and_a_bad_one_is_refused_in_their_language(server):
    pupil, words = server.pupil("Wil"), "\n".join(f"le mot{letter},word" for letter in ascii_lowercase)
    with closing(pupil.open("/play/word-grid?language=en")) as tab:
        tab.act("upload_words", file=("farm.csv", words.encode()))
        assert "26 words" in tab.text
        assert " mot" in tab.act("start")["html"].replace(">", " ")
    pack = b'title = "Friday"\n[[puzzles]]\ndice = [4, 3, 1]\ncard = "+ %d"\n'
    with closing(pupil.open("/play/puzzles?language=fr")) as tab:
        assert "corriger" in tab.act("open_file", file=("bad.toml", pack % 99))["notices"]
        tab.act("open_file", file=("good.toml", pack % 7))
        assert tab.text.startswith("Friday")


def test_every_activity_opens(server):
    teacher = server.teacher()
    for name, activity in TILES.items():
        with closing(teacher.open(f"/{'teacher' if activity.for_teacher else 'play'}/{name}")) as tab:
            assert tab.actions


def test_signing_in_or_out_closes_that_browsers_screens_and_no_others(server):
    server.add("Gus", "Hal")
    shared = server.teacher()
    report = shared.open("/teacher/report")
    shared.get(server.slip_link("Gus"))
    assert report.closing_code() == Closing.SOMEONE_ELSE
    here, at_home = shared.open("/play/practice"), server.pupil("Gus").open("/play/practice")
    shared.get(server.slip_link("Gus"))
    assert here.act(None)
    shared.get(server.slip_link("Hal"))
    assert here.closing_code() == Closing.SOMEONE_ELSE
    hals = shared.open("/play/practice")
    shared.submit("/leave")
    assert hals.closing_code() == Closing.SOMEONE_ELSE
    with closing(at_home):
        assert at_home.act("start")["notices"] == ""


def test_a_fifth_tab_puts_the_first_to_rest(server):
    pupil = server.pupil("Ivy")
    first, *others = (pupil.open("/play/puzzles") for _ in range(5))
    assert first.closing_code() == Closing.RESTING
    for tab in others:
        assert tab.act(None)
        tab.close()


def test_a_pupil_deleted_in_the_report_is_deleted_from_the_class_and_comes_back_whole(server):
    teacher, tab = server.teacher(), server.pupil("Aaron").open("/play/practice")
    practise_once(tab)
    with closing(teacher.open("/teacher/report")) as report:
        report.act(re.search(r'data-action="(learner:\d+)"[^>]*>Aaron<', report.page["html"])[1])
        report.act("delete")
    assert tab.closing_code() == Closing.OUT_OF_DATE
    assert server.entry("Aaron")["deleted"]
    child = server.stranger()
    child.get(f"/?join={server.file['join_code']}")
    for typed in ({"code": server.entry("Aaron")["code"]}, {"name": "aaron"}):
        assert "taken off the class list" in child.submit("/me", **typed).text
    teacher.submit(f"/teacher/pupils/{server.entry('Aaron')['id']}", do="restore")
    with closing(server.pupil("Aaron").open("/play/practice")) as tab:
        practise_once(tab, "next")
    assert len(td.Coach("Aaron", server.folder_of("Aaron") / "progress").attempts) == 2
    with closing(teacher.open("/teacher/report")) as report:
        assert ("Aaron" in report.text, "Aaron 2" in report.text) == (True, False)


def test_a_pupil_who_comes_back_to_a_taken_name_is_announced_by_the_new_one(server):
    server.add("Dan")
    teacher, page = server.teacher(), f"/teacher/pupils/{server.entry('Dan')['id']}"
    teacher.submit(page, do="delete")
    server.add("Dan")
    assert "now called “Dan”, so Dan is back as “Dan 2”" in teacher.submit(page, do="restore").text
    teacher.submit(page, do="delete")
    assert 'name="sure" required' in teacher.get(page).text
    assert (teacher.submit(page, do="erase").status_code, server.entry("Dan 2")["deleted"]) == (400, True)
    assert "Dan 2 is erased" in teacher.submit(page, do="erase", sure="on").text
    assert (teacher.get(page).status_code, server.entry("Dan")["deleted"]) == (404, False)


@pytest.mark.parametrize(
    ("activity", "first", "then"),
    [
        ("practice", "start", "hint"),
        ("word-puzzles", "start", "hint"),
        ("puzzles", "open_pack:adding", "hint"),
    ],
)
def test_a_pupil_who_signs_in_again_finds_their_set_where_it_was(server, activity, first, then):
    pupil = server.pupil(f"Back to {activity}")
    with closing(pupil.open(f"/play/{activity}")) as before:
        before.act(first)
        before.act(then)
    pupil.submit("/leave")
    with closing(server.pupil(f"Back to {activity}").open(f"/play/{activity}")) as tab:
        if activity == "puzzles":
            tab.act(first)
        assert (tab.page["session"] != before.page["session"], tab.text) == (True, before.text)


def test_dice_pool_knows_the_pupils_name(server):
    with closing(server.pupil("Eli").open("/play/dice-pool")) as tab:
        tab.act("start")
        assert "Eli Look at my card" in tab.text


def test_one_device_cannot_fill_the_class(server):
    device = server.stranger()
    device.get(f"/?join={server.file['join_code']}")
    answers = [device.submit("/me", name=f"Joker {number}") for number in range(8)]
    assert [landing(answer) for answer in answers] == ["/my-code"] * 5 + ["/me"] * 3
    assert "too many names" in answers[-1].text
    other = server.stranger()
    other.get(f"/?join={server.file['join_code']}")
    assert landing(other.submit("/me", name="Newcomer")) == "/my-code"


def test_progress_stays_apart_and_reaches_the_report_until_it_is_deleted(server):
    teacher, wen = server.teacher(), server.pupil("Wen")
    server.pupil("Xia").open("/play/practice").close()
    tab = wen.open("/play/practice")
    practise_once(tab)
    counts = [len(td.Coach(name, server.folder_of(name) / "progress").attempts) for name in ("Wen", "Xia")]
    assert counts == [1, 0]

    def report():
        with closing(teacher.open("/teacher/report")) as shown:
            return shown.text

    page = f"/teacher/pupils/{server.entry('Wen')['id']}"
    assert "Wen" in report()
    teacher.submit(page, do="delete")
    assert "Wen" not in report()
    assert landing(wen.get("/play/practice")) == "/me"
    tab.closing_code()
    teacher.submit(page, do="restore")
    teacher.submit(page, do="rename", name="Wendy")
    assert "Wendy" in report()


def test_a_new_personal_code_shuts_out_the_old_one(server):
    pupil, old_slip = server.pupil("Yara"), server.slip_link("Yara", "/play/puzzles")
    server.teacher().submit(f"/teacher/pupils/{server.entry('Yara')['id']}", do="renew")
    assert landing(pupil.get("/play/puzzles")) == "/me"
    assert "does not work now" in server.pupil("Zed").get(old_slip).text
    assert landing(pupil.get(server.slip_link("Yara", "/play/puzzles"))) == "/play/puzzles"


def test_a_class_list_is_uploaded_and_its_slips_are_printed(server):
    teacher = server.teacher()
    content = "Prénom;Nom;Profil\r\nZoé;Marchand;Élève\r\nLéo;Petit;Élève\r\nLuc;Roy;Enseignant".encode(
        "cp1252"
    )
    page = teacher.submit("/teacher/pupils", files={"list": ("cm1.csv", content)}).text
    assert "(“Luc Roy”) is not a pupil" in page
    assert "Marchand" not in teacher.get("/teacher/pupils").text
    form = dict(re.findall(r'name="(sent[-\w]*|shown-\d)" value="([^"]*)"', page))
    turned = {"column-0": "last", "column-1": "last", "column-2": "role"}
    assert 'value="Marchand Zoé"' in teacher.submit("/teacher/pupils", do="add", **form, **turned).text
    assert teacher.submit("/teacher/pupils", **form | {"sent": "%%"}).status_code == 400
    names = re.findall(r'name="pupil" checked value="([^"]*)"', page)
    assert "2 pupils were added" in teacher.submit("/teacher/pupils", do="add", pupil=names).text
    assert "Already in the class" in teacher.submit("/teacher/pupils", names="Zoé Marchand").text
    assert teacher.submit("/teacher/pupils", names=" ").status_code == 400
    pupil = server.entry("Zoé Marchand")
    (page,) = PdfReader(io.BytesIO(teacher.get(f"/teacher/slips.pdf?pupil={pupil['id']}").content)).pages
    text = page.extract_text().replace("-", "")
    assert all(part in text for part in ("Zoé Marchand", pupil["code"], server.file["join_code"]))
    assert "Léo" not in text


def made_link(teacher, query):
    answer = teacher.get(f"/teacher/links?{query}&make=yes")
    return re.search(r'class="td-link"[^>]*><a href="http://[^/]+([^"]+)"', answer.text)[1].replace(
        "&amp;", "&"
    )


def test_a_link_opens_one_level_in_the_teachers_signs(server):
    query = "activity=puzzles&operation=multiply&level=1&seed=5&spoken=fr&signs=·:"
    link = made_link(server.teacher(), query)
    assert f"join={server.file['join_code']}" in link
    codes = set()
    for name in ("Abe", "Bea"):
        with closing(server.pupil(name).open(link)) as tab:
            codes.add(re.search(r'td-pz" data-id="([^"]+)"', tab.page["html"])[1])
            assert (tab.page["language"], "·" in tab.text) == ("fr", True)
    (puzzle,) = map(td.from_code, codes)
    assert (puzzle.level, puzzle.cards[0].operation) == (1, "multiply")


def test_a_link_opens_the_teachers_own_word_list(server):
    words = td.read_words("\n".join(f"mot{letter}" for letter in "abcdefghijklmnopqrstu").encode(), "fr")
    save_pack(
        words, (server.home / "word-packs").mkdir(exist_ok=True) or server.home / "word-packs" / "unit-4.json"
    )
    link = made_link(server.teacher(), "activity=word-teams&pack=unit-4")
    with closing(server.pupil("Cal").open(link)) as tab:
        assert "21 words" in tab.text


def test_a_word_list_that_is_mended_reaches_a_pupil_who_is_signed_in(server):
    def save(count):
        words = td.read_words("\n".join(f"mot{letter}" for letter in ascii_lowercase[:count]).encode(), "fr")
        (server.home / "word-packs").mkdir(exist_ok=True)
        save_pack(words, server.home / "word-packs" / "week-9.json")

    save(21)
    pupil = server.pupil("Cas")
    pupil.open("/play/word-grid?pack=week-9").close()
    save(25)
    with closing(pupil.open("/play/word-grid?pack=week-9")) as tab:
        assert "25 words" in tab.text
        save(26)
        tab.act("start")
    (game,) = server.folder_of("Cas").rglob("*.json")
    assert "motz" in game.read_text(encoding="utf-8")


def test_a_link_opens_the_teachers_own_puzzle_pack(server):
    teacher, pack = server.teacher(), b'title = "Friday"\n[[puzzles]]\ndice = [4, 3, 1]\ncard = "+ %d"\n'
    assert (
        "needs mending" in teacher.submit("/teacher/links", files={"pack": ("week 2.toml", pack % 99)}).text
    )
    assert "pack is added" in teacher.submit("/teacher/links", files={"pack": ("week 2.toml", pack % 7)}).text
    with closing(server.pupil("Dee").open(made_link(teacher, "activity=puzzles&pack=own-week-2"))) as tab:
        assert tab.text.startswith("Friday")
    refused = teacher.submit("/teacher/links", files={"pack": ("huge.toml", pack % 7 + b"#" * 6 * 2**20)})
    assert ("larger than 5 MB" in refused.text, "own-huge" in refused.text) == (True, False)


@pytest.mark.parametrize("query", ["pack=adding&level=2", "operation=add&tables=6", "level=9", "signs=%3F"])
def test_a_link_that_cannot_work_is_refused_when_it_is_made(server, query):
    answer = server.teacher().get(f"/teacher/links?activity=puzzles&{query}&make=yes")
    assert (answer.status_code, "td-link" in answer.text) == (400, False)
