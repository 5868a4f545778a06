"""A finished PDF, as the public functions return it."""

import base64
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.locales import Voice, _, in_voice, speaking, voice
from tendice_edu.printing.pdf.renderer import MEDIA_TYPE, pdf_path

if TYPE_CHECKING:
    from tendice_edu.puzzles.puzzle import Puzzle


class Sheet(NamedTuple):
    """One child's puzzles, in the order in which they are printed."""

    name: str | None
    puzzles: tuple["Puzzle", ...]

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(puzzle.code for puzzle in self.puzzles)


class Preview(NamedTuple):
    """The first page as a PNG, and how many pages a child's sheet has. A kit has no such sheet."""

    picture: bytes
    pages: int
    notes: tuple[str, ...]


@dataclass(slots=True, repr=False)
class Printout:
    """A PDF. In a notebook it shows its first page, and a link to download it.

    `notes` has a sentence for each thing that its maker should know. `path` is where it was last saved.
    """

    pdf: bytes
    title: str
    _first_page: Callable[[], bytes]
    notes: tuple[str, ...] = ()
    seed: int | None = None
    sheets: tuple[Sheet, ...] = ()
    path: Path | None = None
    _voice: Voice = field(default_factory=voice)

    @property
    def file_name(self) -> str:
        from tendice_edu.words.lists.packs import pack_file_name

        return pack_file_name(self.title if any(map(str.isalnum, self.title)) else "tendice", ".pdf")

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the PDF. After any failure, a file that was already there is still whole."""
        with speaking(self._voice.language):
            target = pdf_path(path)
            storage.write_atomically(target, self.pdf)
        self.path = target
        return target

    def __repr__(self) -> str:
        return "\n".join([f"<{self.path or self.file_name}>", *self.notes])

    def _repr_html_(self) -> str:
        with in_voice(self._voice):
            name = self.path.name if self.path else self.file_name
            link = h.a(href=_address(self.pdf, MEDIA_TYPE), download=name, style="font-weight: bold")
            saved = _("It is saved as “{path}”.").format(path=self.path) if self.path else None
            # The classes keep MathJax from reading a "$" in a name as the start of a formula.
            return str(
                h.div(".tex2jax_ignore.mathjax_ignore", lang=self._voice.language)[
                    h.p[link[_("Download {name}").format(name=name)], " ", saved],
                    (h.p[note] for note in self.notes),
                    h.img(
                        src=_address(self._first_page(), "image/png"),
                        alt=_("The first page of “{title}”").format(title=self.title),
                        style="width: 440px; max-width: 100%; border: 1px solid #888",
                    ),
                ]
            )


def _address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"
