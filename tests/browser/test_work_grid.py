"""What only a browser shows of the grid: marking by keyboard, the cover of a pause, and new work arriving."""

from playwright.sync_api import expect

import tendice_edu as td
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.paper import Printed, remember
from tests.browser.test_serve import new_page, screen_on, server  # noqa: F401


def test_a_teacher_marks_by_keyboard_and_pauses_a_pupil_who_is_typing(stage, server):  # noqa: F811
    server.add("Ada", "Bo")
    room = Classroom(server.home / "class")
    codes = [puzzle.code for puzzle in td.generate(count=3, seed=1)]
    remember(room, "Friday", [Printed(member.key, codes) for member in room.members()])
    teacher, ada = new_page(stage), new_page(stage)
    teacher.goto(f"{server.address}/teacher/worksheets?key={server.key}")
    grid = screen_on(teacher, "keyboard")
    grid.tap("Mark a printed set")
    grid.tap(grid.root.locator(".td-saved"))
    grid.tab_to(grid.button("Ada, question 1: right"))
    for key in ("ArrowRight", "Space", "Enter", "Space", "ArrowRight", "ArrowRight", "Space", "Enter"):
        teacher.keyboard.press(key)
    grid.expect("2 of 2 are confirmed")
    marked = [[one.correct for one in room.learner(member).journal.attempts] for member in room.members()]
    assert marked == [[True, False, True], [False, True, False]]
    grid.check_look(540)

    ada.goto(server.address + server.slip_link("Ada", "/play/word-puzzles?pack=en-a1"))
    words, cover = screen_on(ada), ada.get_by_text("Time to look at your teacher")
    words.tap(words.action("start"))
    field = words.root.locator("input[type=text]")
    field.fill("half a wor")
    grid.tap("Pause the class")
    expect(cover).to_be_visible()
    ada.keyboard.type("x\n")
    home = ada.context.new_page()
    home.goto(server.address)
    expect(home.get_by_text("Time to look at your teacher")).to_be_visible()
    teacher.goto(f"{server.address}/teacher/pupils")
    teacher.get_by_role("button", name="Resume the class").click()
    expect(home.get_by_text("Time to look at your teacher")).to_be_hidden()
    expect(cover).to_be_hidden()
    expect(field).to_have_value("half a wor")
    expect(field).to_be_focused()
    teacher.goto(f"{server.address}/teacher/assignments")
    for action in ("new:puzzles", "set_work"):
        teacher.locator(f'button[data-action="{action}"]').click()
    expect(home.locator("[data-open-work]")).to_contain_text("Not started", timeout=20_000)


_IN_SIGHT = """row => {
    const from = row.cells[0].getBoundingClientRect().right;
    const to = row.querySelector('.td-wg-absent').getBoundingClientRect().left;
    return [...row.querySelectorAll('td:not([class])')].map(cell => {
        const {left, right, width} = cell.getBoundingClientRect();
        return Math.round(10 * Math.max(0, Math.min(right, to) - Math.max(left, from)) / width) / 10;
    });
}"""


def test_twelve_answers_show_whole_and_more_have_a_cue(stage, server):  # noqa: F811
    server.add("Cy")
    facts = [[times, table] for table in (12, 7) for times in range(1, 13)]
    page = new_page(stage)
    page.set_viewport_size({"width": 1024, "height": 600})
    for count in (12, 20):
        remember(Classroom(server.home / "class"), f"Set of {count}", [Printed(None, facts[:count])])
        page.goto(f"{server.address}/teacher/assignments?key={server.key}")
        grid = screen_on(page)
        grid.tap(grid.root.locator(".td-as-list button").filter(has_text=f"Set of {count}"))
        grid.tap("Answers")
        row = page.locator("tbody tr").first
        assert row.evaluate(_IN_SIGHT) == [1] * 12 + [0] * (count - 12)
        expect(page.get_by_text("Scroll sideways")).to_be_visible(visible=count > 12)
    page.locator(".td-wg-table").evaluate("box => box.scrollTo(130, 0)")
    assert row.evaluate(_IN_SIGHT) == [0] * 2 + [1] * 12 + [0] * 6
