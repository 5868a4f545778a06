"""Build words/data/pictures from scripts/sources/pictures.txt and OpenMoji.

    npm pack openmoji@17.0.0 && tar xzf openmoji-17.0.0.tgz
    python scripts/build_pictures.py package --sheet pictures.html

The sheet shows each picture beside its words. Look at it after any change.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path

from tendice_edu.art.pictures import FOLDER, svg_of
from tendice_edu.words.concepts import concept, concepts
from tendice_edu.words.glossary import TOPICS

SOURCE = Path(__file__).parent / "sources" / "pictures.txt"
HEADING = "# tendice pictures, version 1. Sources and licences: NOTICE.txt"


def choices() -> Iterator[tuple[str, str, str]]:
    """Yield each concept's key, its topic and its picture as the source writes it."""
    topic = ""
    for line in SOURCE.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            topic = line.strip("[]")
        elif line and not line.startswith("#"):
            for keys, _, picture in (entry.partition("=") for entry in line.split(";")):
                yield from ((key.rstrip("!"), topic, picture or key) for key in keys.split(","))


def codes_by_name(package: Path) -> dict[str, str]:
    """OpenMoji's own drawings come last, and give way to a standard emoji of the same name."""
    listed = json.loads((package / "data" / "openmoji.json").read_bytes())
    return {
        name.replace("\ufe0f", ""): each["hexcode"]
        for each in reversed(listed)
        for name in (each["emoji"], each["annotation"])
    }


def compact(folder: Path, code: str) -> str:
    """Return the drawing on one line, with no names, and to three decimal places."""
    name, _, paint = code.partition("_")
    svg = " ".join((folder / f"{name}.svg").read_text(encoding="utf-8").split()).replace("> <", "><")
    if paint:
        svg = re.sub(r'fill="#\w+"', f'fill="#{paint}"', svg)
    if "#" not in re.sub(r'"#[0-9a-fA-F]{3,6}"', "", svg):
        svg = re.sub(r' id="[^"]*"', "", svg).replace("<g/>", "")
    return re.sub(r' (?:d|points)="[^"]*"', lambda shape: re.sub(r"(\.\d{3})\d+", r"\1", shape[0]), svg)


def build(package: Path) -> dict[str, tuple[str, str]]:
    codes, known = codes_by_name(package), {each.key for each in concepts()}
    chosen: dict[str, tuple[str, str]] = {}
    on_paper, faults = set(), []
    for key, topic, picture in choices():
        name, _, paint = picture.rstrip("!").replace("\ufe0f", "").partition(" #")
        code = "" if name == "-" else codes.get(name)
        if code is None or key not in known or key in chosen or topic not in TOPICS:
            faults.append(f"[{topic}] {key}={picture}")
            continue
        chosen[key] = topic, f"{code}_{paint}" if paint else code
        if code and not picture.endswith("!"):
            on_paper.add(code)
    if faults:
        raise SystemExit("These are unknown, or come twice:\n" + "\n".join(faults))
    on_screen = {code for _topic, code in chosen.values() if code}
    for name, folder, used in (("colour", "color", on_screen), ("outline", "black", on_paper)):
        rows = [f"{code}\t{compact(package / folder / 'svg', code)}" for code in sorted(used)]
        (FOLDER / f"{name}.tsv.gz").write_bytes(gzip.compress("\n".join([HEADING, *rows]).encode(), mtime=0))
    rows = [
        f"{key}\t{topic}\t{code}\t{'paper' * (code in on_paper)}" for key, (topic, code) in chosen.items()
    ]
    (FOLDER / "concepts.tsv").write_text("\n".join([HEADING, *sorted(rows), ""]), encoding="utf-8")
    return chosen


def contact_sheet(chosen: dict[str, tuple[str, str]]) -> str:
    names = defaultdict(list)
    for key, (_topic, code) in chosen.items():
        names[code].append(f"{escape(key)} <i>{escape(concept(key).bare('fr'))}</i>")
    cells = (
        f"<div>{svg_of(code)}{svg_of(code, outline=True) or ''}<br>{', '.join(words)}</div>"
        for code, words in names.items()
        if code
    )
    style = (
        "body{font:12px sans-serif}div{display:inline-block;width:124px;vertical-align:top}svg{width:58px}"
    )
    return f"<!doctype html><meta charset=utf-8><style>{style}</style>{''.join(cells)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="the unpacked npm package")
    parser.add_argument("--sheet", type=Path, help="where to write the contact sheet")
    arguments = parser.parse_args()
    built = build(arguments.package)
    if arguments.sheet:
        arguments.sheet.write_text(contact_sheet(built), encoding="utf-8")
