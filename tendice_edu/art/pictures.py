"""OpenMoji's drawings, by their codes: in colour for a screen, and in outline for paper."""

import gzip
from pathlib import Path

from tendice_edu.caching import once
from tendice_edu.locales import N_

FOLDER = Path(__file__).parent.parent / "words" / "data" / "pictures"
CREDIT = N_("Pictures: OpenMoji (openmoji.org), CC BY-SA 4.0")


@once
def _drawings(style: str) -> dict[str, str]:
    lines = gzip.decompress((FOLDER / f"{style}.tsv.gz").read_bytes()).decode().splitlines()[1:]
    return dict(line.split("\t") for line in lines)


def svg_of(code: str, *, outline: bool = False) -> str | None:
    return _drawings("outline" if outline else "colour").get(code)
