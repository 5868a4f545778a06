"""A real JupyterHub: a server for each user as first released, then two classes on that same data."""

import re
import sys
from contextlib import closing

import pytest

import tendice_edu as td
from tendice_edu.hosts.server.attendance import Closing
from tendice_edu.hosts.server.hub import enrol, list_the_folders
from tendice_edu.learners.store.names import file_stem
from tendice_edu.learners.store.register import Register
from tendice_edu.workspace import Workspace
from tests.hosts.server.hub import RELEASED, Hub
from tests.hosts.server.served import Closed, Tab, practise_once, socket_address
from tests.programs import need

ZOE = "zoë.li@school.test"
CLASSES = {
    "4a": {"teachers": ["reed"], "pupils": [ZOE, "bo", "absent"]},
    "5b": {"teachers": ["okoro"], "pupils": ["cy"]},
}
# Groups that the hub will remember. The culler is left out here, and tested with today's configuration.
LAST_YEAR = """
c.JupyterHub.load_groups = {"class-4a": {"users": ["cy"]}, "class-4a-teachers": {"users": ["okoro"]}}
c.JupyterHub.services = c.JupyterHub.load_roles = []
"""
PRACTICE = "/hub/user-redirect/play/practice"


def open_tab(hub, visitor, path):
    answer = hub.reach(visitor, path)
    assert answer.status_code == 200, answer.text
    return Tab(visitor.connect(socket_address(answer.text)))


def listed(teacher, name):
    return re.findall(
        r'/teacher/pupils/[\w-]+">([^<]+)<', teacher.get(f"/user/class-{name}/teacher/pupils").text
    )


def test_two_classes_take_over_the_released_data_and_cannot_see_each_other(tmp_path):
    if sys.platform == "win32":
        pytest.skip("JupyterHub does not run on Windows")
    need("configurable-http-proxy")
    data = tmp_path / "tendice-data"
    with Hub(tmp_path, configuration=RELEASED, more=LAST_YEAR) as hub:
        zoe = hub.user(ZOE)
        with closing(open_tab(hub, zoe, PRACTICE)) as tab:
            practise_once(tab)
        assert zoe.get(f"/user/{ZOE}/teacher/report").status_code == 403
    assert len(td.Coach(ZOE, data / "class" / "pupils" / file_stem(ZOE) / "progress").attempts) == 1

    with Hub(tmp_path, CLASSES) as hub:
        zoe, bo, cy, reed, okoro = map(hub.user, (ZOE, "bo", "cy", "reed", "okoro"))
        assert hub.reach(okoro, "/").url.endswith("/user/class-5b/teacher")
        with closing(open_tab(hub, zoe, PRACTICE)) as tab:
            practise_once(tab, "next")
        (folder,) = data.glob(f"**/pupils/{file_stem(ZOE)}")
        assert len(td.Coach(ZOE, folder / "progress").attempts) == 2
        assert (listed(reed, "4a"), listed(okoro, "5b")) == (["absent", "bo", ZOE], ["cy"])
        with closing(open_tab(hub, reed, "/user/class-4a/teacher/report")) as report:
            assert ZOE in report.text
        with closing(Tab(zoe.connect("/user/class-4a/pause"))) as home:
            assert home.page == {"cover": "", "banner": "", "work": ""}
        assert zoe.get("/user/class-4a/teacher/report").status_code == 403
        assert hub.reach(hub.user("nobody"), "/").status_code == 403

        assert hub.reach(cy, PRACTICE).url.endswith("/user/class-5b/play/practice")
        for name, member, strangers in [("4a", zoe, [cy, okoro]), ("5b", cy, [zoe, reed])]:
            socket = socket_address(member.get(f"/user/class-{name}/play/practice").text)
            for stranger in strangers:
                for path in ("", "play/practice", "teacher/pupils"):
                    assert stranger.get(f"/user/class-{name}/{path}").status_code == 403
                with pytest.raises(Closed, match=str(Closing.OUT_OF_DATE.value)):
                    Tab(stranger.connect(socket))
        other = f"class/{file_stem('class-5b')}/teacher/pupils"
        for path in (other, "teacher/backup.zip", "api/contents"):
            assert reed.get(f"/user/class-4a/{path}").status_code == 404

        playing, page = open_tab(hub, bo, PRACTICE), f"/user/class-4a/teacher/pupils/{file_stem('bo')}"
        token = re.search(r'name="_xsrf" value="([^"]+)"', reed.get(page).text)[1]
        reed.request("POST", page, data={"_xsrf": token, "do": "delete"}).raise_for_status()
        playing.closing_code()
        assert "not on this class’s list" in bo.get("/user/class-4a/play/practice").text
        # The service that stops idle servers has asked the hub for them, and was answered.
        assert re.search(r"200 GET /hub/api/users\S* \(idle-culler@", hub.output)
    assert not list(data.rglob("errors.log"))


def hub_class(name):
    return Register(Workspace.of_user().in_class(file_stem(f"class-{name}")))


def test_work_follows_a_pupil_only_out_of_a_class_that_they_have_left():
    first, second, third = map(hub_class, ("4a", "5b", "club"))
    enrol(first, "bo", ["class-4a"])
    (work := first.workspace.pupils / file_stem("bo") / "work").write_text("mine")
    enrol(second, "bo", None)
    assert (second.pupils(), work.exists()) == ([], True)
    enrol(second, "bo", ["class-5b"])
    enrol(third, "bo", ["class-5b", "class-club"])
    assert [len(hub_class(name).pupils()) for name in ("4a", "5b", "club")] == [0, 1, 1]
    assert (second.workspace.pupils / file_stem("bo") / "work").read_text() == "mine"


def test_the_released_folders_are_listed_for_a_teacher_with_a_server_of_their_own():
    coach = td.Coach(ZOE, Workspace.of_user().pupils / file_stem(ZOE) / "progress")
    coach.record(coach.next_puzzle(), correct=True, seconds=3)
    list_the_folders(register := Register(Workspace.of_user()))
    assert [(pupil.id, pupil.name) for pupil in register.pupils()] == [(file_stem(ZOE), ZOE)]


def test_a_pupil_deleted_before_there_was_a_list_stays_deleted():
    td.Coach("bo", Workspace.of_user().pupils / file_stem("bo") / "progress").delete()
    enrol(register := hub_class("4a"), "bo", None)
    assert [pupil.name for pupil in register.pupils(deleted=True)] == ["bo"]
