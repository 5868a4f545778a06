"""What visitors can and cannot do, against one running server."""

import io
import re
from contextlib import closing

import pytest
import websocket
from pypdf import PdfReader

import tendice_edu as td
from tendice_edu.widgets.home_catalogue import ACTIVITIES
from tendice_edu.words.packs import save_pack
from tests.classroom.serve.served import faultless_class, practise_once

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
        (content,) = tab.downloads
        return any("Answer key" in page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)

    assert (has_key(server.teacher()), has_key(server.pupil("Kim"))) == (True, False)


def test_another_sites_form_cannot_act_for_the_teacher(server):
    assert server.teacher().request("POST", "/teacher/pupils", data={"names": "Forged"}).status_code == 403


def test_jupyters_other_addresses_and_the_machines_files_are_not_there(server):
    pupil = server.pupil("Quinn")
    static = re.search(r'"(/static/\w+/)pages.css"', pupil.get("/").text)[1]
    assert pupil.get(f"{static}voila/voila.js").status_code == 200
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
        *("/voila/tree", "/voila/render/a.ipynb", "/voila/files/pyproject.toml", "/files/pyproject.toml"),
        *(f"{folder}{upwards}" for folder in ("/", "/play/", static, f"{static}voila/")),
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


def test_a_visitor_cannot_run_code_or_change_a_widget(server, tmp_path):
    mark, script = tmp_path / "ran", tmp_path / "script.js"
    script.write_text("a file of the server")
    with closing(server.pupil("Sol").open("/play/puzzles")) as tab:
        before = tab.states()
        code = f"open({str(mark)!r}, 'w')"
        for channel in ("shell", "control"):
            tab.send("execute_request", {"code": code, "silent": False}, channel=channel)
            tab.send("shutdown_request", {"restart": False}, channel=channel)
        tab.send("open_request", {"folder": str(tmp_path), "name": "report", "options": {}, "language": "en"})
        change = {"method": "update", "state": {"_esm": str(script), "_css": "x"}, "buffer_paths": []}
        tab.send("comm_msg", {"comm_id": tab.model_id, "data": change})
        layout = next(state for state in before.values() if state["_model_name"] == "LayoutModel")
        tab.send("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": layout}})
        tab.socket.send("not a message")
        assert tab.states() == before
        assert set(tab.heard) == {"status", "comm_msg"}
    assert not mark.exists()


def test_a_kernel_answers_only_its_own_pupil(server):
    owner = server.pupil("Tam")
    with closing(owner.open("/play/puzzles")) as tab:
        for other in (server.pupil("Uma"), server.stranger()):
            assert other.get(f"/api/kernels/{tab.kernel_id}").status_code == 404
            with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
                other.connect(tab.kernel_id)
            other.request("POST", f"/voila/api/shutdown/{tab.kernel_id}")
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            owner.connect(tab.kernel_id, origin="http://localhost:1")
        assert tab.act(None)["title"] == "Dice puzzles"


def test_reloads_find_the_same_screen_and_start_no_kernel(server):
    pupil = server.pupil("Vik")
    with closing(pupil.open("/play/puzzles?pack=first-sums")) as first:
        first.act("next_puzzle")
    assert "Puzzle 2 of" in first.text
    for _ in range(6):
        pupil.request("POST", f"/voila/api/shutdown/{first.kernel_id}")
        with closing(pupil.open("/play/puzzles?pack=first-sums")) as again:
            assert (again.kernel_id, again.text) == (first.kernel_id, first.text)


def test_every_activity_opens_and_old_screens_are_let_go(server):
    teacher = server.teacher()
    for name, activity in ACTIVITIES.items():
        with closing(teacher.open(f"/{'teacher' if activity.for_teacher else 'play'}/{name}")) as tab:
            assert tab.actions
            screens = [state for state in tab.states().values() if "page" in state]
    assert len(screens) == 4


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
    with pytest.raises((websocket.WebSocketException, OSError)):
        tab.act(None)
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
    content = "Prénom;Nom\r\nZoé;Marchand\r\nLéo;Petit\r\n".encode("cp1252")
    assert (
        "2 pupils were added" in teacher.submit("/teacher/pupils", files={"list": ("cm1.csv", content)}).text
    )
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
    save_pack(words, (server.home / "word-packs").mkdir() or server.home / "word-packs" / "unit-4.json")
    link = made_link(server.teacher(), "activity=word-teams&pack=unit-4")
    with closing(server.pupil("Cal").open(link)) as tab:
        assert "21 words" in tab.text


def test_a_link_opens_the_teachers_own_puzzle_pack(server):
    teacher, pack = server.teacher(), b'title = "Friday"\n[[puzzles]]\ndice = [4, 3, 1]\ncard = "+ %d"\n'
    assert (
        "needs mending" in teacher.submit("/teacher/links", files={"pack": ("week 2.toml", pack % 99)}).text
    )
    assert "pack is added" in teacher.submit("/teacher/links", files={"pack": ("week 2.toml", pack % 7)}).text
    with closing(server.pupil("Dee").open(made_link(teacher, "activity=puzzles&pack=own-week-2"))) as tab:
        assert tab.text.startswith("Friday")


@pytest.mark.parametrize("query", ["pack=adding&level=2", "operation=add&tables=6", "level=9", "signs=%3F"])
def test_a_link_that_cannot_work_is_refused_when_it_is_made(server, query):
    answer = server.teacher().get(f"/teacher/links?activity=puzzles&{query}&make=yes")
    assert (answer.status_code, "td-link" in answer.text) == (400, False)
