"""Turns a template and plain data into a PDF. Users' text reaches typst as JSON, so it is never markup."""

import json
import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tendice_edu import storage
from tendice_edu.art.svg import FONT
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import _, ngettext, voice
from tendice_edu.printing.pdf.joiner import joined
from tendice_edu.printing.pdf.paper import MARGINS, SIZES, parse_paper
from tendice_edu.printing.pdf.typefaces import FAMILIES, fonts, fonts_for

TEMPLATES = Path(__file__).parent / "templates"
MEDIA_TYPE = "application/pdf"
MAX_TITLE_LENGTH = 200

# Typst keeps all that it has worked out until it has gone unused for so many runs.
_KEPT_FOR_RUNS = 11
_PPI = 96
_GAP = "_"
_SURROGATES = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Rendered:
    """A finished file, and what its maker should be told about it."""

    content: bytes
    notes: tuple[str, ...] = ()


def picture(svg: str, description: str | None = None) -> dict[str, str | None]:
    """Return a drawing from `art` as data for a template. One with no description is decoration."""
    screen_font = FONT.replace("'", "&#39;")
    return {"svg": str(svg).replace(screen_font, FAMILIES[0]), "alt": description}


def render_pdf(template: str, data: Mapping[str, Any], *, title: str, paper: str | None = None) -> Rendered:
    """Return templates/NAME.typ as a tagged PDF, in the language being spoken."""
    return render_parts(template, [data], title=title, paper=paper)


def render_parts(
    template: str, parts: Iterable[Mapping[str, Any]], *, title: str, paper: str | None = None
) -> Rendered:
    """Set each part's data in turn, in the memory that one needs, and return them as one PDF."""
    pdfs, lacking = [], set()
    for data in parts:
        _free_memory()
        pdf, gaps = _render(template, data, title, paper, "pdf")
        pdfs.append(pdf)
        lacking.update(gaps)
    return Rendered(joined(pdfs) if len(pdfs) > 1 else pdfs[0], _gaps_notes(sorted(lacking)))


def _free_memory() -> None:
    """Drop what typst keeps of the last document. Done before the next, it costs a command nothing."""
    import typst

    for _run in range(_KEPT_FOR_RUNS):
        typst.compile(b"", font_paths=fonts(system=False), format="svg")


def render_png(template: str, data: Mapping[str, Any], *, title: str, paper: str | None = None) -> Rendered:
    """Return a picture of the first page. Every page is drawn, so pass the data of few."""
    png, lacking = _render(template, data, title, paper, "png")
    return Rendered(png, _gaps_notes(lacking))


def _render(
    template: str, data: Mapping[str, Any], title: str, paper: str | None, form: Literal["pdf", "png"]
) -> tuple[bytes, list[str]]:
    """Return the file, and the characters that no font has."""
    import typst

    setup = {
        "title": title,
        "size": SIZES[parse_paper(paper)],
        "margins": MARGINS,
        "language": voice().language,
        "name": _("Name"),
        "date": _("Date"),
        "page": _("Page {page} of {pages}"),
    }
    text = _SURROGATES.sub(
        _GAP, json.dumps({"setup": setup, "data": data}, ensure_ascii=False, separators=(",", ":"))
    )
    chosen, families, lacking = fonts_for(text)
    if lacking:
        text = text.translate(dict.fromkeys(map(ord, lacking), _GAP))
    made: bytes | list[bytes] = typst.compile(
        str(TEMPLATES / f"{template}.typ"),
        font_paths=chosen,
        format=form,
        ppi=_PPI,
        sys_inputs={"data": text, "fonts": json.dumps(families)},
    )
    return made[0] if isinstance(made, list) else made, lacking


def _gaps_notes(lacking: list[str]) -> tuple[str, ...]:
    named = [f"{character} (U+{ord(character):04X})" for character in lacking[:8]]
    note = ngettext(
        "No font here has the character {characters}, so a gap (_) is printed in its place. "
        "Write it in by hand, or install a font that has it.",
        "No font here has the characters {characters}, so gaps (_) are printed in their place. "
        "Write them in by hand, or install a font that has them.",
        len(lacking),
    ).format(characters=", ".join(named + ["…"] * (len(lacking) > len(named))))
    return (note,) if lacking else ()


def parse_title(title: object, usual: str) -> str:
    """Return a title as typed, on one line. None or a blank one is the usual title."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", "" if title is None else str(title)).split())
    if len(text) > MAX_TITLE_LENGTH:
        raise TenDiceError(
            _("The title “{title}” is too long. Use at most {most} letters.").format(
                title=shown(text), most=MAX_TITLE_LENGTH
            )
        )
    return text or usual


def command_line(command: str, options: dict[str, Any]) -> str:
    """Write a command as it is typed, for the small print."""
    written = (
        f"--{name}" if value is True else f"--{name} {shlex.quote(str(value))}"
        for name, value in options.items()
        if value is not None and value is not False
    )
    return " ".join(["tendice", command, *written])


def pdf_path(path: object) -> Path:
    """Return where a PDF is to go. A place that cannot take it is refused now, before the work is done."""
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if not text.strip() or "\0" in text:
        raise TenDiceError(
            _("“{path}” is not the name of a file. Give one such as sheet.pdf.").format(path=shown(path))
        )
    target = Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    try:
        if target.is_dir():
            raise IsADirectoryError
        if not target.parent.is_dir():
            raise FileNotFoundError
    except OSError as error:
        raise storage.file_problem(error, target) from error
    if not target.suffix:
        return target.with_suffix(".pdf")
    if target.suffix.lower() != ".pdf":
        # This also keeps a slip of the hand from replacing the class list.
        raise TenDiceError(
            _("The file will be a PDF, so its name must end in .pdf, unlike “{name}”.").format(
                name=shown(target.name)
            )
        )
    return target
