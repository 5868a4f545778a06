"""How much of a projector's screen a puzzle takes on `tendice serve`, and how large its text is.

Usage: python -m benchmarks.wall

The puzzle is its cards and its pool. There is one of each kind, at level 3.
"""

import tempfile
from pathlib import Path
from statistics import median

import tendice_edu as td
from tendice_edu.puzzles.kinds import KINDS
from tests.browser.stage import chromium
from tests.hosts.server.served import Served

SIZES = [(1920, 1080), (1280, 720), (1024, 768)]
MEASURE = """async (selector) => {
    await document.fonts.ready;
    await new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)));
    const table = document.querySelector('.td-pz-table')?.getBoundingClientRect() ?? {};
    const text = document.querySelector(selector);
    const size = parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom;
    return [(table.width * table.height) / (innerWidth * innerHeight), size / innerHeight];
}"""


def measure(page, selector, found):
    page.locator(selector).first.wait_for()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        found.setdefault(f"{width}×{height}", []).append(page.evaluate(MEASURE, selector))


def spread(values, digits):
    return f"{median(values):.{digits}%} ({min(values):.{digits}%} to {max(values):.{digits}%})"


def main():
    asked, explained = {}, {}
    with (
        tempfile.TemporaryDirectory() as scratch,
        Served(Path(scratch) / "home", "--host", "127.0.0.1") as server,
        chromium() as browser,
    ):
        page = browser.new_page(reduced_motion="reduce")
        page.goto(f"{server.address}/teacher?key={server.key}")
        for kind in KINDS:
            page.goto(
                f"{server.address}/teacher/wall?code={td.generate(kind, level=3, count=1, seed=1)[0].code}"
            )
            measure(page, ".td-pz-question .td-prompt", asked)
            page.get_by_role("button", name="Explain it").click()
            measure(page, ".td-explanation li > span", explained)
    for size, found in asked.items():
        shares, questions = zip(*found, strict=True)
        steps = [text for _share, text in explained[size]]
        print(f"{size}: the puzzle takes {spread(shares, 0)} of the screen")
        print(
            f"  Type size, of the screen's height: question {spread(questions, 1)}, steps {spread(steps, 1)}"
        )


if __name__ == "__main__":
    main()
