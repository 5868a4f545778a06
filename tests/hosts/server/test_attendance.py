from pathlib import Path

import pytest

from tendice_edu.hosts.server.attendance import HELD_SECONDS, TEACHER_KEY, Attendance, ClassFull, Visitor
from tendice_edu.workspace import Workspace

TEACHER = Visitor(TEACHER_KEY, Workspace(Path("class"), Path("class")))
ADA, BO, CY = (Visitor(name, TEACHER.workspace.of_pupil(name, name)) for name in ("Ada", "Bo", "Cy"))


class OpenTab:
    ended = False

    def end(self, reason):
        self.ended = True


def test_a_full_class_still_admits_its_own_pupils_and_the_teacher():
    attendance = Attendance(most=2)
    visits = [attendance.admit(visitor) for visitor in (ADA, TEACHER, BO)]
    with pytest.raises(ClassFull):
        attendance.admit(CY)
    assert [attendance.admit(visitor) for visitor in (ADA, TEACHER, BO)] == visits
    assert len(set(visits)) == 3


def test_a_newcomer_gets_the_place_of_a_pupil_who_left_and_never_of_one_who_plays():
    attendance = Attendance(most=2)
    playing, gone = attendance.admit(ADA), attendance.admit(BO)
    playing.tabs.append(OpenTab())
    playing.last_used -= 10 * HELD_SECONDS
    gone.last_used -= 2 * HELD_SECONDS
    attendance.admit(CY)
    assert attendance.visits.keys() == {"Ada", "Cy"}


@pytest.mark.parametrize(
    ("tabs", "idle_minutes", "kept"), [(0, 14, True), (0, 16, False), (1, 59, True), (1, 61, False)]
)
def test_idle_visitors_are_let_go(tabs, idle_minutes, kept):
    attendance = Attendance(most=2)
    visit = attendance.admit(ADA)
    visit.tabs += [OpenTab()] * tabs
    visit.last_used -= 60 * idle_minutes
    attendance.tidy()
    assert ("Ada" in attendance.visits) == kept
    assert [tab.ended for tab in visit.tabs] == [not kept] * tabs
