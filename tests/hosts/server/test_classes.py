"""Several classes, pictures and backups, against one running server."""

import io
import json
import random
import re
from contextlib import closing
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

import tendice_edu as td
from tendice_edu.learners.store.access_codes import pictures_of
from tests.hosts.server.served import faultless_class, practise_once
from tests.hosts.server.test_visitors import landing
from tests.learners.test_backup import SAMPLE, archive


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from faultless_class(tmp_path_factory.mktemp("classes"))


@pytest.fixture
def own_server(tmp_path):
    """For a test that uses up this address's wrong tries."""
    yield from faultless_class(tmp_path)


class Added:
    """A new class. `path` starts the addresses of its teacher's pages."""

    def __init__(self, server, name, *pupils, **settings):
        self.server, self.teacher = server, server.teacher()
        self.id = self.teacher.submit("/teacher/classes", do="add", name=name).url.split("/")[-3]
        self.path, self.folder = f"/class/{self.id}/teacher", server.home / "classes" / self.id
        if pupils:
            self.submit("pupils", names="\n".join(pupils))
        self.submit("settings", **{"spoken": "en"} | settings)

    def submit(self, page, **fields):
        return self.teacher.submit(f"{self.path}/{page}", **fields)

    @property
    def file(self):
        return json.loads((self.folder / "class.json").read_text(encoding="utf-8"))

    def joined(self, more=""):
        visitor = self.server.stranger()
        visitor.get(f"/?join={self.file['join_code']}{more}")
        return visitor


def test_two_tabs_keep_to_their_own_classes(server):
    server.add("Ada")
    otters = Added(server, "<Otters>", "Bo", spoken="fr")
    teacher, bo = otters.teacher, otters.file["pupils"][0]
    first, second = (teacher.open(f"{path}/assignments") for path in ("/teacher", otters.path))
    for tab, names in [(first, (True, False)), (second, (False, True))]:
        with closing(tab):
            tab.act("new:puzzles")
            assert ("Ada" in tab.text, "Bo" in tab.text) == names
    page = teacher.get(f"{otters.path}/pupils").text
    assert (">Bo<" in page, ">Ada<" in page) == (True, False)
    assert re.search(r"<summary.*?<span>(.*?)</span></summary>", page)[1] == "&lt;Otters&gt;"
    assert teacher.submit(f"/teacher/pupils/{bo['id']}", do="delete").status_code == 404
    links = teacher.get(f"{otters.path}/links?activity=practice&make=yes").text
    assert f"{server.address}/play/practice?join={otters.file['join_code']}" in links
    assert landing(teacher.get(f"/?join={otters.file['join_code']}")) == f"/class/{otters.id}/"
    assert '<html lang="fr"' in otters.joined().get("/").text
    assert landing(server.pupil("Ada").get(f"{otters.path}/pupils")).endswith("/key")


def test_a_slip_outlives_a_move_and_the_removal_of_its_class(server):
    old, new = Added(server, "Year 3", "Cy"), Added(server, "Year 4", "Di", pictures="on")
    (cy,), code = old.file["pupils"], old.file["join_code"]
    pupil = old.joined(f"&me={cy['code']}")
    practise_once(tab := pupil.open("/play/practice"))
    assert old.submit("classes", do="remove", sure="on").status_code == 400
    assert "leave this class’s groups and assignments" in old.submit("classes", do="move").text
    assert "1 pupil has moved" in old.submit("classes", do="move", pupil=cy["id"], to=new.id).text
    tab.closing_code()
    with closing(pupil.open("/play/practice")) as tab:
        practise_once(tab, "next")
    assert len(td.Coach("Cy", new.folder / "pupils" / cy["id"] / "progress").attempts) == 2
    assert old.submit("classes", do="remove").status_code == 400
    assert "is removed" in old.submit("classes", do="remove", sure="on").text
    assert (old.submit("pupils", names="Lost").status_code, old.folder.exists()) == (404, False)
    scanner, typist = server.stranger(), server.stranger()
    assert "Hello, Cy" in scanner.get(f"/my-code?join={code}&me={cy['code']}").text
    assert ">Di<" not in typist.submit("/join", code=code, next="/me").text
    assert typist.submit("/me", name="Gatecrasher").status_code == 403
    assert "Hello, Cy" in typist.submit("/me", code=cy["code"], next="/my-code").text


def test_a_pupils_language_leaves_with_them(server):
    def language(answer):
        return re.search('<html lang="(..)"', answer.text)[1]

    server.add("Eve", "Flo")
    tablet = server.pupil("Eve")
    assert [language(tablet.get(path)) for path in ("/?language=de", "/")] == ["de", "de"]
    assert language(tablet.get(server.slip_link("Flo"))) == "en"
    tablet.get("/?language=fr")
    assert language(tablet.submit("/leave")) == "en"
    tablet.get("/me?language=es")
    assert language(tablet.submit("/me", code=server.entry("Eve")["code"])) == "es"
    assert language(tablet.submit("/leave")) == "en"


def test_pictures_are_for_a_joined_browser_and_are_limited_by_pupil_and_by_device(own_server):
    server = own_server
    seals = Added(server, "Seals", "Gus", "Hal")
    (gus, hal), child = seals.file["pupils"], seals.joined()

    def tap(pupil, pictures=("sun",)):
        return child.submit(f"/me/{pupil['id']}", pictures=" ".join(pictures), next="/my-code")

    assert ("Gus" in child.get("/me").text, tap(gus, pictures_of(gus["code"])).status_code) == (False, 404)
    seals.submit("settings", spoken="en", pictures="on")
    assert ">Gus<" in child.get("/me").text
    for outsider in (server.stranger(), server.pupil("Ada")):
        assert "Gus" not in "".join(outsider.get(path).text for path in ("/me", f"/me/{gus['id']}"))
    slip = PdfReader(io.BytesIO(seals.teacher.get(f"{seals.path}/slips.pdf?pupil={gus['id']}").content))
    assert re.search(".*".join(pictures_of(gus["code"])), slip.pages[0].extract_text().lower(), re.S)

    assert ["are locked" in tap(gus).text for _ in range(8)] == [False] * 7 + [True]
    assert tap(gus, pictures_of(gus["code"])).status_code == 403
    assert "Pictures locked" in seals.teacher.get(f"{seals.path}/pupils").text
    seals.submit(f"pupils/{gus['id']}", do="unlock")
    assert landing(tap(gus, pictures_of(gus["code"]))) == "/my-code"
    seals.submit(f"pupils/{gus['id']}", do="renew")
    assert tap(gus, pictures_of(gus["code"])).status_code == 403
    assert 429 in [tap(hal).status_code for _ in range(8)]


def upload(visitor, content):
    visitor.get("/join")
    return visitor.request(
        "POST", f"/teacher/backup-upload?_xsrf={visitor.session.cookies['_xsrf']}&name=b.zip", data=content
    )


def restore(teacher, content):
    question = upload(teacher, content).json()["next"]
    assert "Restore “b.zip”?" in teacher.get(question).text
    return teacher.submit("/teacher/backup", upload=question.partition("=")[2], do="restore")


def test_a_large_backup_is_restored_under_a_running_class_and_can_be_undone(server):
    teacher, stranger = server.teacher(), server.stranger()
    assert (upload(stranger, b"").status_code, landing(stranger.get("/teacher/backup.zip"))) == (403, "/key")
    assert "damaged" in upload(teacher, b"nonsense").json()["problem"]
    assert teacher.submit("/teacher/backup", do="restore").status_code == 400
    with ZipFile(SAMPLE) as sample:
        files = {name: sample.read(name) for name in sample.namelist() if "/" in name}
    files["games/large"] = random.Random(1).randbytes(13 * 2**20)

    playing = server.pupil("Ida").open("/play/practice")
    before, answer = server.file, restore(teacher, archive(files))
    playing.closing_code()
    assert (landing(answer), "Seals" in answer.text) == ("/teacher/classes", True)
    assert "Teacher’s key: CCCC-DDDD" in server.output
    with ZipFile(io.BytesIO(teacher.get("/teacher/backup.zip").content)) as made:
        assert {name: made.read(name) for name in made.namelist() if "/" in name} == files
    aside = re.search(r'href="([^"]+aside=[^"]+)"', teacher.get("/teacher/backup").text)[1]
    restore(teacher, teacher.get(aside).content)
    assert server.file == before
