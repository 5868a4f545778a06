import re

import pytest

from scripts.messages import lesson_messages, source_messages
from tests.test_notebooks import PAGES, ROOT, links, prose

GUIDE = sorted((ROOT / "docs" / "guide").glob("*.md"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", prose(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_to_its_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert set((ROOT / "docs").rglob("*.md")) - links(ROOT / "README.md") == set()
    shown = " ".join(map(prose, PAGES))
    assert [
        image.name for image in (ROOT / "docs" / "images").iterdir() if f"/{image.name}" not in shown
    ] == []


@pytest.mark.parametrize("page", GUIDE, ids=lambda page: page.stem)
def test_a_guide_page_is_short_has_a_picture_and_needs_no_code_after_installing(page):
    assert "](../images/" in prose(page)
    assert len(prose(page).split()) < 750
    assert page.stem == "start" or "`" not in prose(page)


def test_whatever_the_guide_sets_in_bold_is_on_a_screen():
    labels = {text.rstrip(":…") for _context, text in (*source_messages(), *lesson_messages())}
    bold = {(page.name, text) for page in GUIDE for text in re.findall(r"\*\*(.+?)\*\*", prose(page))}
    assert len(bold) > 100
    assert [(name, text) for name, text in bold if re.sub(r"^\d\. |…$", "", text) not in labels] == []
