"""Uses a screen in a real browser, as a person would."""

import re
from functools import cache

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
DOUBLE_TAP_MS = 380

axe = cache(Axe)


def check_with_axe(page, part="html"):
    # Loading axe takes longer than running it, so a page gets it once.
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe().axe_script)
    faults = page.evaluate(
        """async ([part, tags]) => {
            const options = {runOnly: {type: 'tag', values: tags}, resultTypes: ['violations']};
            const {violations} = await axe.run(part, options);
            return violations.flatMap(({id, nodes}) => nodes.map(at => [id, at.html, at.failureSummary]));
        }""",
        [part, WCAG],
    )
    assert not faults, faults


class Driver:
    """`hands` is "mouse", "touch" or "keyboard". Every method waits for Python's answer."""

    def __init__(self, page, root, hands="mouse"):
        self.page, self.root, self.hands = page, root, hands
        self.settle()

    def settle(self):
        self.root.evaluate(
            """root => new Promise((resolve, reject) => {
                const look = () => 'busy' in root.dataset || resolve();
                new MutationObserver(look).observe(root, {attributeFilter: ['data-busy']});
                setTimeout(() => reject(new Error('The screen never answered')), 90000);
                look();
            })""",
            timeout=90_000,
        )

    def reload(self):
        self.page.reload()
        self.settle()

    def button(self, name):
        """Find a button by its whole name, or by a regular expression."""
        return self.root.get_by_role("button", name=name, exact=not isinstance(name, re.Pattern))

    def action(self, name):
        """Find an element by the handler and arguments given to `ui.on`: "pick:3"."""
        return self.root.locator(f'[data-action="{name}"]')

    def tap(self, target):
        """Use a button, given by its name or as a locator."""
        target = self.button(target).first if isinstance(target, str | re.Pattern) else target
        if self.hands == "keyboard":
            self.tab_to(target)
            self.page.keyboard.press(
                "Enter" if target.evaluate("e => e.matches('button, summary, a')") else "Space"
            )
        elif self.hands == "touch":
            self._wait_out_double_tap(target)
            target.tap()
        else:
            target.click()
        self.settle()

    def _wait_out_double_tap(self, target):
        target.evaluate(
            """async (element, pause) => {
                element.scrollIntoView({block: 'nearest'});
                const box = element.getBoundingClientRect();
                const x = box.x + box.width / 2, y = box.y + box.height / 2, last = window.lastTap;
                const near = last && Math.hypot(x - last.x, y - last.y) < 40;
                if (near) await new Promise(go => setTimeout(go, pause));
                window.lastTap = {x, y};
            }""",
            DOUBLE_TAP_MS,
        )

    def tab_to(self, target):
        """Reach an element with Tab or Shift+Tab alone."""
        where = """(element) => {
            const root = element.closest('.td');
            if (!root.contains(document.activeElement)) root.focus();
            if (element === document.activeElement) return null;
            const position = element.compareDocumentPosition(document.activeElement);
            return position & Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab';
        }"""
        for _ in range(250):
            if (key := target.evaluate(where)) is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard cannot reach {target}")

    def field(self, name):
        return self.root.locator(f'[name="{name}"]')

    def fill(self, name, text):
        if self.hands == "keyboard":
            self.tab_to(self.field(name))
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(text)
        else:
            self.field(name).fill(text)
        self.settle()

    def choose(self, name, value):
        self.field(name).select_option(str(value))
        self.settle()

    def upload(self, *paths):
        self.root.locator("input[type=file]").first.set_input_files(paths)
        self.settle()

    def download(self, target):
        """Tap, and return the downloaded file's name and content."""
        with self.page.expect_download(timeout=90_000) as waiting:
            self.tap(target)
        return waiting.value.suggested_filename, waiting.value.path().read_bytes()

    @property
    def text(self):
        return self.root.locator(".td-notices").inner_text() + self.root.locator(".td-body").inner_text()

    @property
    def announced(self):
        return self.root.locator(":scope > [aria-live]").text_content()

    def expect(self, text):
        expect(self.root).to_contain_text(text, timeout=20_000)

    def screenshot(self, path):
        self.root.screenshot(path=str(path), animations="disabled")

    def check_look(self, tallest=584):
        """No WCAG 2.2 AA violation, no sideways overflow, no small target, and no scrolling at 1024×600."""
        self.page.evaluate("document.fonts.ready.then(() => true)")
        self.page.evaluate(
            "document.getAnimations().forEach(a => a.effect.getTiming().iterations < 1e9 && a.finish())"
        )
        check_with_axe(self.page, ".td")
        faults = self.root.evaluate(
            """root => {
                const frame = root.getBoundingClientRect(), faults = [];
                const drawn = '.td-body *:not(svg *, option, .td-hidden, .td-hidden *)';
                const seen = [...root.querySelectorAll(drawn)].filter(element => element.checkVisibility());
                for (const element of seen) {
                    const box = element.getBoundingClientRect(), name = element.outerHTML.slice(0, 120);
                    if (box.right > frame.right + 1 && !element.closest('.td-scroll'))
                        faults.push('overflows: ' + name);
                    if (!element.matches('button, select, input, summary')) continue;
                    const target = (element.closest('label') ?? element).getBoundingClientRect();
                    if (Math.min(target.width, target.height) < 43.5) faults.push('small target: ' + name);
                    if (element.matches('.td-button') && element.scrollWidth > element.clientWidth + 2)
                        faults.push('text does not fit: ' + name);
                }
                return faults;
            }"""
        )
        assert not faults, faults
        if self.page.viewport_size["width"] >= 1024:
            assert self.root.bounding_box()["height"] <= tallest
