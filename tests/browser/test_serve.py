"""`tendice serve` in Chromium, with every outside request blocked."""

import re

import pytest
from playwright.sync_api import expect

from tendice_edu.learners.store.access_codes import pictures_of
from tests.browser.driver import Driver, check_with_axe
from tests.hosts.server.served import Served, faultless_class, right_taps

SLOW = 90_000
_FAULTS = """() => {
    const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
    for (const element of document.querySelectorAll('a:not(.td-link a), button, select, input, summary')) {
        const box = (element.closest('label') ?? element).getBoundingClientRect();
        if (!element.checkVisibility() || element.type === 'hidden') continue;
        if (Math.min(box.width, box.height) < 43.5) faults.push('small target: ' + element.outerHTML);
        if (element.matches('.td-button') && element.scrollWidth > element.clientWidth + 2)
            faults.push('text does not fit: ' + element.outerHTML);
    }
    return faults;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from faultless_class(tmp_path_factory.mktemp("class"))


def new_page(stage, *arguments, **options):
    page = stage.new_page(*arguments, **options)
    page.set_default_timeout(SLOW)
    page.on("pageerror", lambda error: stage.script_errors.append(error))
    # The page's own policy stops an outside request before the test's block could record it.
    page.on("console", lambda line: "Content Security" in line.text and stage.script_errors.append(line.text))
    return page


def screen_on(page, hands="mouse"):
    page.locator("#screen .td-body > :not([hidden])").first.wait_for()
    return Driver(page, page.locator("#screen .td"), hands)


def solve_puzzle(screen):
    for action in right_taps(screen.root.inner_html()):
        if action.startswith("pick_face") and screen.field("face").count():
            screen.fill("face", action.partition(":")[2])
        else:
            screen.tap("Check" if action == "check" else screen.action(action))
    screen.tap("Next puzzle")


def follow(page, target):
    with page.expect_navigation():
        (page.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target).click()


def check_page(page):
    page.evaluate("document.fonts.ready.then(() => true)")
    check_with_axe(page)
    assert page.evaluate(_FAULTS) == []


def test_a_pupil_joins_by_code_and_practises_and_the_teacher_finds_them_in_the_report(stage, server):
    teacher = new_page(stage)
    teacher.goto(f"{server.address}/teacher")
    teacher.get_by_label("Teacher’s key").fill(server.key)
    follow(teacher, "Sign in")
    class_code = teacher.locator(".td-invitation .td-code").inner_text()
    follow(teacher, teacher.get_by_role("link", name="Pupils"))
    teacher.get_by_label("Names, one on each line").fill("<b>Zoë</b> Li\nBo")
    follow(teacher, "Add to the class")
    personal_code = teacher.get_by_role("row", name="<b>Zoë</b> Li").locator(".td-code").inner_text()

    pupil = new_page(stage, 390, touch=True)
    pupil.goto(server.address)
    pupil.get_by_label("Class code").fill(class_code.lower())
    follow(pupil, "Join")
    follow(pupil, pupil.get_by_role("link", name="Practice"))
    pupil.get_by_label("Your personal code").fill(personal_code)
    follow(pupil, "Play")
    screen = screen_on(pupil, "touch")
    screen.tap(screen.action("start"))
    for _ in range(2):
        solve_puzzle(screen)
    check_page(pupil)
    before = screen.text
    pupil.reload()
    assert screen_on(pupil).text == before

    follow(teacher, teacher.get_by_role("link", name="Class", exact=True))
    follow(teacher, teacher.get_by_role("link", name="Class report"))
    report = screen_on(teacher)
    report.tap("<b>Zoë</b> Li")
    report.expect("2 puzzles")
    name, content = report.download(report.action("report:csv"))
    assert (name.endswith(".csv"), "Zoë" in content.decode()) == (True, True)


def test_a_newcomer_uses_a_teachers_link_by_keyboard_with_no_abort_signal(stage, server):
    teacher = new_page(stage)
    teacher.goto(f"{server.address}/teacher/links?key={server.key}")
    follow(teacher, teacher.get_by_role("link", name="10 Dice in teams"))
    teacher.get_by_label("Word list").select_option("de-a2")
    follow(teacher, "Make the link")
    teacher.get_by_role("button", name="Copy the link").click()
    expect(teacher.get_by_role("status")).to_have_text("The link is copied.")

    pupil = new_page(stage)
    # Tablets before iPadOS 17.4 lack it.
    pupil.add_init_script("delete AbortSignal.any")
    pupil.goto(teacher.locator(".td-link").inner_text())
    pupil.get_by_label("Your first name").fill("Cy")
    with pupil.expect_navigation():
        pupil.keyboard.press("Enter")
    assert pupil.locator(".td-code").inner_text().replace("-", "") == server.entry("Cy")["code"]
    check_page(pupil)
    follow(pupil, pupil.get_by_role("link", name="Play"))
    screen = screen_on(pupil, "keyboard")
    assert screen.field("pack").input_value() == "de-a2"
    screen.tap("Start")
    screen.tap(screen.action("claim:0"))
    assert screen.action("withdraw").is_visible()


def test_a_page_says_that_the_server_has_gone_and_comes_back_alone_to_where_it_was(stage, home):
    page = new_page(stage)
    with Served(home) as server:
        server.add("Ada")
        page.goto(server.address + server.slip_link("Ada", "/play/puzzles"))
        screen = screen_on(page)
        screen.tap(screen.action("open_pack:adding"))
        solve_puzzle(screen)
        before = screen.text
        server.process.kill()
    expect(page.get_by_role("dialog")).to_contain_text("The connection is lost", timeout=SLOW)
    check_page(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    with Served(home, port=server.port):
        expect(page.get_by_role("dialog")).to_be_hidden(timeout=SLOW)
        assert screen.text == before
        solve_puzzle(screen)
        screen.expect("Puzzle 3 of")


def test_signing_in_or_out_empties_the_browsers_other_tabs_and_no_other_device(stage, server):
    def tab(path):
        page = report.context.new_page()
        page.goto(server.address + path)
        return page

    def is_emptied(page):
        expect(page.get_by_role("heading", name="This page is closed")).to_be_visible(timeout=SLOW)
        page.keyboard.press("Escape")
        return not any(secret in page.content() for secret in ("Eve", "Fay", "td-body"))

    server.add("Eve", "Fay")
    report, at_home = new_page(stage), new_page(stage)
    report.goto(f"{server.address}/teacher/report?key={server.key}")
    screen_on(report)
    codes = tab("/teacher/pupils")
    eve = tab(server.slip_link("Eve", "/play/practice"))
    assert is_emptied(report)
    assert is_emptied(codes)
    check_page(report)
    at_home.goto(server.address + server.slip_link("Eve", "/play/practice"))
    screen_on(eve).expect("Eve")
    fay = tab(server.slip_link("Fay", "/play/practice"))
    assert is_emptied(eve)
    screen_on(fay).expect("Fay")
    follow(tab("/"), "Sign out")
    assert is_emptied(fay)
    screen = screen_on(at_home)
    screen.tap(screen.action("start"))
    solve_puzzle(screen)


def test_files_go_both_ways_and_one_that_is_too_large_is_refused_at_once(stage, server, tmp_path):
    words, huge = tmp_path / "farm.csv", tmp_path / "huge.toml"
    words.write_text("la vache,cow\nle cochon,pig\n")
    huge.write_bytes(b"#" * 20 * 2**20)
    page = new_page(stage)
    page.goto(f"{server.address}/teacher/word-lists?key={server.key}")
    screen = screen_on(page)
    screen.upload(huge)
    screen.expect("larger than 5 MB")
    screen.upload(words)
    assert "le cochon" in screen.root.inner_html()
    page.goto(f"{server.address}/teacher/links?activity=puzzles")
    field = page.get_by_label("A puzzle pack of your own")
    field.set_input_files(huge)
    assert "“huge.toml” is larger than 5 MB" in field.evaluate("input => input.validationMessage")


def test_a_link_that_no_screen_can_follow_says_why(stage, server):
    page = new_page(stage)
    server.add("Gil")
    page.goto(server.address + server.slip_link("Gil", "/play/puzzles?operation=add&tables=6"))
    expect(page.get_by_role("alert")).to_contain_text("tables", timeout=SLOW)
    assert not page.get_by_role("dialog").is_visible()


@pytest.mark.parametrize(("width", "theme", "language"), [(1024, "light", "en"), (390, "dark", "de")])
def test_every_page_of_the_server_passes_axe_and_fits(stage, server, width, theme, language):
    name = "Maximiliane " * 8 + "W" * 40
    page = new_page(stage, width, color_scheme=theme)
    server.pupil(name)
    for path in [
        f"/join?language={language}&stale=yes",
        "/key",
        "/nowhere",
        f"/me?join={server.file['join_code']}",
        server.slip_link(name),
        f"/teacher?key={server.key}",
        "/teacher/pupils",
        f"/teacher/pupils/{server.entry(name)['id']}",
        "/teacher/links?activity=puzzles&pack=adding&make=yes",
        "/teacher/settings",
    ]:
        page.goto(server.address + path)
        assert page.locator("html").get_attribute("lang") == language
        check_page(page)


def test_the_language_switch_holds_for_the_activities(stage, server):
    page = new_page(stage)
    server.pupil("Dee")
    page.goto(server.address + server.slip_link("Dee"))
    assert page.url == f"{server.address}/"
    assert page.evaluate("document.documentElement.scrollHeight") <= 600
    follow(page, page.get_by_role("link", name="Español"))
    follow(page, page.locator("[data-tile=dice-pool]"))
    assert screen_on(page).root.get_attribute("lang") == "es"


def test_a_child_taps_their_pictures_and_the_teacher_sends_a_backup(stage, server, tmp_path):
    server.add("Kit")
    teacher, page = server.teacher(), new_page(stage, 390, touch=True)
    teacher.submit("/teacher/settings", spoken="en", open="on", pictures="on")
    page.goto(f"{server.address}/me?join={server.file['join_code']}")
    follow(page, page.get_by_role("link", name="Kit"))
    first, second, last = (name.title() for name in pictures_of(server.entry("Kit")["code"]))
    for name in (last, "Start again", first, first, second):
        page.get_by_role("button", name=name, exact=True).tap()
    follow(page, last)
    expect(page.locator(".td-who")).to_have_text("Kit")
    teacher.submit("/teacher/settings", spoken="en", open="on")

    (path := tmp_path / "monday.zip").write_bytes(teacher.get("/teacher/backup.zip").content)
    page.goto(f"{server.address}/teacher/backup?key={server.file['teacher_key']}")
    page.get_by_label("Restore a backup").first.set_input_files(path)
    expect(page.get_by_role("heading", name="Restore “monday.zip”?")).to_be_visible(timeout=SLOW)


def test_a_browser_without_container_queries_gets_a_style_that_fits(stage, server):
    """iPadOS 15 is simulated: this Chromium denies the feature, and the style that it then gets has none."""
    server.add("Ida")
    page = new_page(stage, 768, 950)
    page.add_init_script(
        "const can = CSS.supports; CSS.supports = (...of) => of[0] !== 'container-type' && can(...of)"
    )
    for link in ("dice-pool?open_cards=yes", "word-grid?pack=de-b1", "word-teams", "puzzles?kind=find"):
        page.goto(server.address + server.slip_link("Ida", f"/play/{link}"))
        screen = screen_on(page)
        if "puzzles" not in link:
            screen.tap("Start")
        screen.check_look()
    style = server.stranger().get(
        page.locator("link[rel=stylesheet]").evaluate("link => new URL(link.href).pathname")
    )
    assert not re.search(r"@container|\dcq[wh]|container(-type)?:", style.text)
    assert style.text.count('"✓"; content: "✓" / ""') > 5
    assert not re.search(r'(?<!["\)]; )content: ("[^"]+"|attr[^/;]+) / ', style.text)
    expect(page.get_by_text("too old")).to_be_hidden()


def test_a_browser_that_is_too_old_gets_a_sentence(stage, server):
    page = stage.new_page()
    page.add_init_script("delete Object.hasOwn")
    page.goto(server.address)
    expect(page.get_by_text("This browser is too old")).to_be_visible()
