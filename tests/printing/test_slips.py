import io

import pytest
from pypdf import PdfReader

import tendice_edu as td
from tendice_edu.printing.slips import Slip, slips


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_each_pupil_has_one_slip_and_ten_fit_a_page(paper, width):
    names = ["#let x = <b>$1</b>", "Ελένη", "W" * 200, *(f"Pupil {number:02}" for number in range(18))]
    pupils = [Slip(name, f"KH9-{place:03}", "http://127.0.0.1/") for place, name in enumerate(names)]
    pages = PdfReader(io.BytesIO(slips(pupils, "http://127.0.0.1:8866", "CCM-6D7", paper).content)).pages
    texts = [page.extract_text() for page in pages]
    assert [text.count("CCM-6D7") for text in texts] == [10, 10, 1]
    assert round(pages[0].mediabox.width) == width
    whole = "".join("".join(texts).split())
    places = [whole.index("".join(part.split())) for pupil in pupils for part in pupil[:2]]
    assert places == sorted(places)


def test_an_empty_class_is_told_what_to_do():
    with pytest.raises(td.TenDiceError, match="Add some first"):
        slips([], "http://127.0.0.1:8866", None)
