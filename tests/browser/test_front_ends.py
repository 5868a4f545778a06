"""A child's lesson in JupyterLab, Notebook 7 and JupyterLite, on a small laptop."""

import string

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Lab, Lite, Notebook7
from tests.browser.test_serve import solve_puzzle
from tests.hosts.site.hosted import SLOW, Visit

LESSON = "lessons/subtracting.ipynb"
WARM_UP, LEVELS, ACTIVITY, EXIT_TICKET = range(4)
KEYS = [*string.ascii_lowercase, "d", "d", "1", "0", "0", "Shift+M", "Escape", "ArrowUp", "Control+Shift+-"]


@pytest.fixture(params=["JupyterLab", "Notebook 7", "JupyterLite"])
def front_end(request, browser, stage, tmp_path, home):
    if request.param == "JupyterLite":
        with Visit(browser, request.getfixturevalue("site")) as visit:
            yield Lite(visit)
    else:
        with (Lab if request.param == "JupyterLab" else Notebook7)(stage, tmp_path / "lessons") as server:
            yield server
        assert not (home / "errors.log").exists(), (home / "errors.log").read_text()


def open_lesson(front_end):
    page = front_end.open(LESSON, 1366, 680)
    return page, activity(front_end)


def activity(front_end):
    """Wait for all of the lesson's screens. Nobody runs a cell."""
    expect(front_end.page.locator(".td:not([data-old]) .td-body > :first-child")).to_have_count(
        4, timeout=SLOW
    )
    return front_end.screen(ACTIVITY)


def cells(page):
    return page.locator(".jp-Notebook .jp-Cell").evaluate_all(
        """cells => cells.map(cell => [
            cell.className.match(/jp-(Code|Markdown|Raw)Cell/)[1],
            cell.querySelector('.jp-InputPrompt')?.textContent,
        ])"""
    )


def hit_every_key(page):
    before = cells(page)
    for key in KEYS:
        page.keyboard.press(key)
    assert cells(page) == before
    assert page.locator(".jp-Dialog").count() == 0


def plant_a_cell(path, trace):
    """A stranger's notebook can claim all that a lesson does."""
    notebook = nbformat.read(path, 4)
    planted = nbformat.v4.new_code_cell(f"open({str(trace)!r}, 'w')", metadata={"tags": ["ready"]})
    notebook.cells.insert(0, planted)
    nbformat.write(notebook, path)


def test_a_child_hits_every_key_restarts_everything_and_carries_on(front_end, tmp_path):
    page, screen = open_lesson(front_end)
    warm_up = front_end.screen(WARM_UP)
    assert "= 7" not in page.locator(".jp-Notebook").inner_text()
    warm_up.tap("Show the working")
    warm_up.expect("12 − 3 − 2 = 7")

    # What was tapped is disabled, stays, goes, or is no button at all.
    screen.button("Put back").click(force=True)
    hit_every_key(page)
    screen.tap(screen.root.locator("button.td-die").first)
    hit_every_key(page)
    screen.tap("Put back")
    solve_puzzle(screen)
    hit_every_key(page)
    page.locator(".jp-RenderedMarkdown").get_by_text("Start with a big die").click()
    screen.root.click(position={"x": 4, "y": 60})
    hit_every_key(page)

    ticket = front_end.screen(EXIT_TICKET)
    ticket.fill("face", "1")
    ticket.button("Hint").evaluate("button => button.scrollIntoView({block: 'end'})")
    ticket.button("Hint").click()
    page.keyboard.press("2")
    expect(ticket.root.locator(".td-hint")).to_be_in_viewport(ratio=0.99)
    assert ticket.field("face").input_value() == "12"

    front_end.restart()
    activity(front_end).expect("Puzzle 2 of")

    front_end.menu("Kernel", "kernelmenu:shutdown")
    pictures = page.locator(".td-picture img")
    expect(pictures).to_have_count(3)
    assert pictures.evaluate_all("all => Promise.all(all.map(one => one.decode().then(() => true)))")
    pictures.nth(1).click()
    hit_every_key(page)
    front_end.menu("File", "docmanager:save")
    if isinstance(front_end, Lab):
        page.wait_for_event("response", lambda response: "/checkpoints" in response.url)
        plant_a_cell(front_end.folder / LESSON, tmp_path / "trace")
    else:
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

    front_end.stop_everything()
    front_end.start_again()
    page, screen = open_lesson(front_end)
    screen.expect("Puzzle 2 of")
    solve_puzzle(screen)
    screen.expect("Puzzle 3 of")
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    assert not (tmp_path / "trace").exists()

    # Outside a screen the keys do reach the notebook, but a lesson's cells cannot be cut or deleted.
    count = len(cells(page))
    page.locator(".jp-RenderedMarkdown").get_by_text("Start with a big die").click()
    for key in "xddb":
        page.keyboard.press(key)
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(count + 1)
