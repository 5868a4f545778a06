"""`tendice site`, built from an installed wheel, on a plain web server with no other network."""

import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import tendice_edu as td
from tendice_edu.hosts.site import packing
from tendice_edu.screens.catalogue import TILES
from tests.browser.test_serve import check_page, solve_puzzle
from tests.browser.word_players import IDEAS, grid_idea, guess
from tests.games.dice_pool.tapping import next_tap
from tests.hosts.site.hosted import ADDRESS, SLOW, Visit, screen_on


@pytest.fixture(scope="module")
def visit(browser, site):
    with Visit(browser, site) as visit:
        # As on many a school's server.
        visit.host.untyped = (".mjs", ".wasm")
        yield visit


@pytest.fixture(scope="module")
def page(visit):
    """Python takes seconds to start, so most tests share this tab."""
    return visit.tab()


def choose(page, name):
    if (back := page.get_by_role("link", name="All activities")).count():
        back.click()
    page.locator(f"[data-tile={name}]").click()
    return screen_on(page)


def follow_link(page, query):
    page.evaluate(
        "query => (history.pushState(null, '', query), dispatchEvent(new Event('popstate')))", query
    )


def troubles(page):
    return page.locator(".td-troubles")


def test_the_site_is_small_and_holds_the_same_package_as_a_checkout_gives(site, tmp_path):
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) < 130e6
    assert json.loads((site / "tendice-site.json").read_text()).keys() == {"format", "version", "package"}
    packing.pack_installed(tmp_path)
    (from_checkout,) = tmp_path.glob("tendice_edu-*.whl")
    with (
        zipfile.ZipFile(from_checkout) as ours,
        zipfile.ZipFile(site / "static/pyodide" / from_checkout.name) as its,
    ):
        ours_names, its_names = (
            {n for n in wheel.namelist() if "dist-info" not in n} for wheel in (ours, its)
        )
    assert ours_names == its_names
    assert "tendice_edu/shipped/puzzles/adding.toml" in ours_names


@pytest.mark.parametrize(("width", "theme"), [(1024, "light"), (390, "dark")])
def test_a_visitor_lands_on_the_tiles_in_their_language_with_a_progress_bar(browser, site, width, theme):
    with Visit(browser, site, width, color_scheme=theme, locale="de-AT") as visit:
        visit.host.stalled = ["library.bin"]
        page = visit.tab()
        page.wait_for_function("document.querySelector('progress').value > 0")
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert page.locator("html").get_attribute("lang") == "de"
        assert page.locator(".td-home-tile:visible").count() == len(TILES)
        assert not re.search(r"import |td\.", page.locator("body").inner_text())
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        assert width < 1024 or page.evaluate("document.documentElement.scrollHeight") <= 600
        check_page(page)
        page.get_by_role("link", name="Français").press("Enter")
        expect(page.get_by_role("link", name="Français")).to_be_focused()
        page.locator("[data-tile=puzzles]").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        check_page(page)
        page.goto(ADDRESS)
        assert page.locator("html").get_attribute("lang") == "fr"


def test_a_game_of_dice_pool_is_played_to_its_end_across_a_reload(page):
    screen = choose(page, "dice-pool")
    screen.tap("1")
    screen.tap(screen.field("hard"))
    screen.tap("Start")
    for _ in range(3):
        screen.tap(screen.action(next_tap(screen.root.inner_html())))
    while not screen.action("explain").count() or not screen.action("check").count():
        screen.tap(screen.action(next_tap(screen.root.inner_html())))
    before = screen.text
    page.reload()
    screen = screen_on(page)
    assert screen.text == before
    while action := next_tap(screen.root.inner_html()):
        screen.tap(screen.action(action))
    assert re.search("You win|ran out", screen.announced)


def test_a_game_of_ten_dice_is_won_from_a_link(page):
    follow_link(page, "?activity=word-grid&pack=fr-a1")
    screen = screen_on(page)
    assert screen.field("pack").input_value() == "fr-a1"
    screen.tap("Start")
    for idea in IDEAS[:9]:
        grid_idea(screen, idea)
        guess(screen, idea)
    screen.expect("You win!")


def test_a_set_of_puzzles_outlasts_a_reload_and_a_visit_to_another_page(page):
    follow_link(page, "?activity=puzzles&kind=find&level=1")
    screen = screen_on(page)
    solve_puzzle(screen)
    screen.expect("Puzzle 2 of")
    check_page(page)
    before = screen.root.locator(".td-body").inner_html()
    page.reload()
    assert screen_on(page).root.locator(".td-body").inner_html() == before
    choose(page, "word-teams")
    page.go_back()
    page.go_back()
    screen_on(page).expect("Puzzle 2 of")


def practise(page, name):
    screen = choose(page, "practice")
    screen.fill("name", name)
    screen.field("name").press("Enter")
    screen.tap(screen.action("start"))
    solve_puzzle(screen)


def test_progress_from_two_tabs_is_kept_and_can_be_handed_in(page, visit, tmp_path):
    other = visit.tab("?activity=puzzles")
    screen_on(other)
    practise(page, "Zoë")
    practise(other, "Bo")
    other.close()
    choose(page, "report").expect("Bo")
    page.goto(f"{ADDRESS}?activity=practice")
    screen = screen_on(page)
    screen.expect("Bo")
    screen.tap(re.compile("Zoë"))
    screen.tap("My progress")
    name, content = screen.download("Download")
    (tmp_path / name).write_bytes(content)
    assert "Zoë" in td.class_report(tmp_path / name).page["html"]
    assert content.count(b'"correct":') == 1


def test_a_worksheet_is_downloaded(page):
    screen = choose(page, "worksheets")
    # Whatever was drawn before, the test's host fixes each seed as one byte four times over.
    assert int(screen.field("seed").input_value()) in [0x01010101 * byte >> 2 for byte in range(50)]
    screen.fill("seed", "57")
    name, content = screen.download("Download the PDF")
    text = PdfReader(io.BytesIO(content)).pages[0].extract_text()
    assert name.endswith(".pdf")
    assert len({td.from_code(code) for code in re.findall(r"(?:[A-Z0-9]{3,}-)+[A-Z0-9]+", text)}) >= 12


def test_an_excel_list_is_read_once_its_reader_can_be_fetched(page, visit, tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for row in [("le zèbre", "zebra"), ("la girafe", "giraffe")]:
        book.active.append(row)
    book.save(tmp_path / "zoo.xlsx")
    screen = choose(page, "word-lists")
    visit.host.missing = ["openpyxl"]
    screen.upload(tmp_path / "zoo.xlsx")
    screen.expect("Check the network")
    visit.host.missing = []
    screen.upload(tmp_path / "zoo.xlsx")
    assert "la girafe" in screen.root.inner_html()


def test_every_tile_opens_and_a_bad_link_says_why_not(page):
    for name in TILES:
        assert choose(page, name).root.locator("[data-action]").count()
        expect(troubles(page)).to_have_text("", use_inner_text=True)
    for query, message in {"?activity=puzzles&level=9": "one of 1, 2", "?activity=<b>": "<b>"}.items():
        follow_link(page, query)
        expect(troubles(page)).to_contain_text(message, timeout=SLOW)
    assert choose(page, "puzzles").root.is_visible()


@pytest.mark.parametrize("lost", ["worker.js", "pyodide.asm.wasm"])
def test_a_file_that_did_not_arrive_is_reported(browser, site, lost):
    with Visit(browser, site) as visit:
        visit.host.missing = [lost]
        page = visit.tab("?activity=puzzles")
        page.get_by_role("alert").get_by_text("Part of the site did not load").wait_for()
        expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_browser_that_is_too_old_says_so(browser, site):
    with Visit(browser, site) as visit:
        visit.host.script_prefix |= {"store.js": b"WebAssembly.validate = () => false;"}
        visit.tab().get_by_text("This browser cannot run the activities").wait_for()


def test_a_site_opened_from_a_file_asks_for_a_web_server(stage, site):
    page = stage.new_page()
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_text("Put its folder on a web server")).to_be_visible()


def test_a_browser_that_stores_nothing_plays_and_says_so(browser, site):
    with Visit(browser, site) as visit:
        visit.host.script_prefix |= {"store.js": b"indexedDB.open = () => { throw new Error('denied'); };"}
        page = visit.tab("?activity=puzzles&pack=first-sums")
        solve_puzzle(screen_on(page))
        expect(page.get_by_text("not keeping your progress")).to_be_visible()


def test_the_front_page_leads_to_the_lessons_and_released_names_of_notes_lead_on(page, site):
    page.goto(ADDRESS)
    link = page.get_by_role("link", name="Lesson notebooks").get_attribute("href")
    assert (site / "files" / link.partition("path=")[2]).is_file()
    assert "(adding-notes.ipynb)" in (site / "files/teacher-notes/adding.ipynb").read_text()


def wait_until_kept(page):
    if (back := page.get_by_role("link", name="All activities")).count():
        back.click()
    page.get_by_text("Works offline").wait_for(timeout=SLOW)


def rebuilt(site, folder):
    """The same site, as if it had been built again with a change to its front page."""
    shutil.copytree(site, folder, copy_function=os.symlink)
    build = re.search(r"<!-- (\w+) -->", (site / "index.html").read_text(encoding="utf-8"))[1]
    for name in ("index.html", "offline.js"):
        text = (site / name).read_text(encoding="utf-8").replace(build, "0" * 10)
        (folder / name).unlink()
        (folder / name).write_text(text.replace("What shall we play?", "Newer!"), encoding="utf-8")
    return folder


def test_after_one_visit_it_plays_and_prints_with_no_network_and_an_update_loses_nothing(
    browser, site, tmp_path
):
    with Visit(browser, site, trusted=True) as visit:
        page = visit.tab("?activity=word-grid&pack=fr-a1")
        screen_on(page).tap("Start")
        grid_idea(screen_on(page), "soleil")
        choose(page, "worksheets")
        wait_until_kept(page)
        manifest = json.loads((site / page.locator("link[rel=manifest]").get_attribute("href")).read_text())
        assert (manifest["display"], all((site / icon["src"]).exists() for icon in manifest["icons"])) == (
            "standalone",
            True,
        )
        sets = json.loads((site / "offline.js").read_text().partition(";\n")[0].partition("=")[2])["sets"]
        fetched = {
            name for name, files in sets.items() if any(Path(f).name in visit.host.asked for f in files)
        }
        assert fetched == {"words", "language-fr"}

        visit.host.is_down = True
        page.goto(visit.address)
        practise(page, "Zoë")
        page.get_by_text("No copy yet").click()
        expect(page.locator("[data-uncopied]")).to_have_text("Zoë")
        assert choose(page, "worksheets").download("Download the PDF")[1].startswith(b"%PDF")
        follow_link(page, "?activity=word-grid&resume=yes")
        guess(screen_on(page), "solail")
        screen_on(page).expect("Did you mean")

        visit.host.is_down, visit.host.folder = False, rebuilt(site, tmp_path / "newer")
        page.evaluate("navigator.serviceWorker.getRegistration().then(found => void found.update())")
        page.get_by_role("link", name="All activities").click()
        page.get_by_role("button", name="Update the site").click()
        page.get_by_text("Newer!").wait_for()
        screen = choose(page, "practice")
        screen.tap(re.compile("Zoë"))
        screen.tap("My progress")
        assert screen.download("Download")[1].count(b'"correct":') == 1
        expect(page.get_by_text("No copy yet")).to_be_hidden()


def test_every_wheel_and_pyodide_have_their_licence_on_one_page(site):
    page = (site / "licences.html").read_text(encoding="utf-8")
    parts = dict(re.findall(r"(?s)<summary>(.*?)</summary>(.*?)</details>", page))
    names = [" ".join(wheel.name.split("-")[:2]) for wheel in site.rglob("*.whl")]
    assert [name for name in names if len(parts[name]) < 500] == []
    assert all(
        text in page for text in ("Mozilla Public", "PYTHON SOFTWARE FOUNDATION", "Linguistic Resources")
    )
