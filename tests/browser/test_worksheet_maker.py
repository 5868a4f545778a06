"""The worksheet maker, used as a teacher would."""

import re

import pytest

import tendice_edu as td
from tendice_edu.puzzles.packs.titles import TITLES
from tests.printing.reading import CODE, Pdf
from tests.printing.test_worksheets import check_key
from tests.spreadsheets.makers import workbook


def preview(screen):
    return screen.root.get_by_role("img", name="A preview of the first page").get_attribute("src")


def download(screen):
    return Pdf(screen.download("Download the PDF")[1])


def test_a_teacher_downloads_a_class_set(stage, tmp_path):
    names = ["Zoë O’Brien", "Sam Lee", "Sam Lee", "Ελένη Παππά"]
    (tmp_path / "4b.xlsx").write_bytes(workbook([["First name", "Surname"], *map(str.split, names)]))
    screen = stage.show(td.worksheet_maker())
    screen.choose("kind", "most")
    screen.fill("count", "4")
    screen.tap("2 Class")
    screen.upload(tmp_path / "4b.xlsx")
    screen.expect("4 sheets · 1 page a sheet")
    screen.tap("3 Page")
    screen.fill("title", "Year 4’s dice")
    screen.choose("paper", "letter")
    name, content = screen.download("Download the PDF")
    pdf = Pdf(content)
    assert (name, pdf.sizes) == ("year-4-s-dice.pdf", {(612, 792)})
    assert [re.search(r"Name\s*(.*?)\s*Date", text)[1] for text in pdf.texts[:8:2]] == names
    assert [td.from_code(code).kind for code in set(CODE.findall(pdf.text))] == ["most"] * 16
    check_key(pdf)


def test_the_preview_follows_each_change_and_is_the_page_that_is_printed(stage):
    screen = stage.show(td.worksheet_maker(seed=1), hands="keyboard")
    seen = [preview(screen)]
    for change in (
        lambda: screen.choose("level", 1),
        lambda: screen.choose("rise", 3),
        lambda: screen.tap("Other puzzles"),
        lambda: (screen.tap("2 Class"), screen.fill("names", "<b>Ada</b>\nBo")),
        lambda: (screen.tap("3 Page"), screen.choose("paper", "a4"), screen.tap(screen.field("large_print"))),
    ):
        change()
        assert preview(screen) not in seen
        seen.append(preview(screen))
    pdf = download(screen)
    drawn = {name: int(re.search(rf"--{name}\s+(\d+)", pdf.text)[1]) for name in ("seed", "count")}
    same = td.worksheet(level="1-3", names=["<b>Ada</b>", "Bo"], large_print=True, paper="a4", **drawn)
    assert pdf.texts == Pdf(same.pdf).texts
    assert seen[-1] in same._repr_html_()


def test_a_request_that_cannot_be_met_says_what_to_change_and_a_long_job_shows_progress(stage):
    widget = td.worksheet_maker(seed=1)
    screen = stage.show(widget, 390, "touch", dark=True)
    for name, value in {"kind": "missing", "operation": "add", "level": 1}.items():
        screen.choose(name, value)
    screen.fill("count", "100")
    screen.expect("Ask for fewer")
    assert screen.button("Download the PDF").is_disabled()
    screen.check_look()
    screen.fill("count", "1")
    screen.tap("2 Class")
    screen.fill("sheets", "99999")
    screen.expect("2000")
    screen.fill("sheets", "45")
    pages = []
    widget.observe(lambda change: pages.append(change["new"]["html"]), "page")
    assert len(download(screen).sheets()) == 45
    shares = [float(share) for share in re.findall(r'<progress[^>]* value="([\d.]+)"', "".join(pages))]
    assert len(shares) >= 3
    assert shares == sorted(set(shares))
    screen.expect("Some sheets share puzzles")


def test_a_pack_a_word_worksheet_and_word_puzzles(stage):
    screen = stage.show(td.worksheet_maker(seed=1))
    pack = next(iter(TITLES))
    screen.choose("source", pack)
    assert f"--pack {pack}" in download(screen).texts[-1]
    screen.tap("Table kits")
    screen.choose("kit", "worksheet")
    before = preview(screen)
    screen.tap("Other words")
    assert preview(screen) != before
    screen.tap(screen.field("topic-0"))
    page = download(screen).texts[0]
    assert (page.count("Sentence"), "tendice kit" in page) == (3, False)
    screen.tap(screen.field("topic-0"))
    screen.choose("kit", "word-choices")
    screen.choose("word_level", 1)
    assert "--level 1 --choices" in download(screen).texts[-1]


@pytest.mark.parametrize("width", [1024, 390])
def test_german_fits(stage, width):
    screen = stage.show(td.worksheet_maker(language="de", seed=1), width)
    for tab in ("puzzles", "class", "page", "kits"):
        screen.tap(screen.action(f"open:{tab}"))
        if tab == "kits":
            screen.choose("kit", "word-puzzles")
        screen.check_look()
