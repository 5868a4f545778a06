"""Cut the fonts for paper from Andika and Inter, and those for screens from Noto Sans.

Needs fonttools[woff], and Debian's fonts-sil-andika, fonts-inter and fonts-noto-core:

    python scripts/build_fonts.py /usr/share/fonts

Andika's licence reserves its name for the unchanged font, so the cuts have names of their own.
"""

import gzip
import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

PACKAGE = Path(__file__).parents[1] / "tendice_edu"
PAPER, SCREEN = PACKAGE / "printing" / "pdf" / "fonts", PACKAGE / "ui" / "static"
LATIN_AND_CYRILLIC = (
    "20-7E,A0-24F,253-259,260,263,268,272,289,28B,292,2B9-2BC,2C6-2DD,300-331,400-52F,1E00-1EFF,"
    "2002-2030,2039-203A,20AC,2116,2122,2190-2193,2212,2248,2260,2264-2265,2713"
)
GREEK = "20,370-3FF,1F00-1FFF"
# Every page loads these, so other scripts are left to the system's fonts. Noto's figures are all one width.
EUROPEAN_LATIN = "20-7E,A0-17F,218-21B,2BC,1E9E,2009,2010-2014,2018-201E,2022,2026,202F,2039-203A,20AC"
# These are whole, and loaded only for a document that has their letters. Chinese alone would be 16 MB.
SCRIPTS = (
    "Arabic Armenian Bengali Devanagari Ethiopic Georgian Gujarati Gurmukhi Hebrew "
    "Malayalam Tamil Telugu Thai"
)
FEATURES = ("ccmp", "kern", "locl", "mark", "mkmk")


def cut(source: Path, characters: str, features: tuple[str, ...] = FEATURES) -> TTFont:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(layout_features=features, hinting=False, notdef_outline=True, name_IDs=[0, 13])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    return font


def redraw_divide(font: TTFont, bar: int, dot: int) -> None:
    """Give ÷ large dots, far from its bar, so that no photocopier turns it into +."""
    glyphs, names = font["glyf"], font.getBestCmap()
    minus, name = glyphs[names[ord("−")]], names[ord("÷")]
    x, y, reach = (minus.xMin + minus.xMax) // 2, (minus.yMin + minus.yMax) // 2, 440
    pen = TTGlyphPen(None)
    pen.moveTo((x - reach, y - bar))
    for corner in ((x - reach, y + bar), (x + reach, y + bar), (x + reach, y - bar)):
        pen.lineTo(corner)
    pen.closePath()
    near = round(dot * 0.414)
    ring = [(-dot, near), (-near, dot), (near, dot), (dot, near)]
    ring += [(-across, -up) for across, up in ring]
    for middle in (y + 430, y - 430):
        pen.qCurveTo(*((x + across, middle + up) for across, up in ring), None)
        pen.closePath()
    glyphs[name] = pen.glyph()
    font["hmtx"][name] = (font["hmtx"][names[ord("−")]][0], x - reach)


def save(font: TTFont, family: str, style: str, folder: Path, suffix: str) -> None:
    short = f"{family.replace(' ', '')}-{style}"
    for number, name in {1: family, 2: style, 3: short, 4: f"{family} {style}", 6: short}.items():
        font["name"].setName(name, number, 3, 1, 0x409)
    if "CFF " in font:
        font["CFF "].cff.fontNames = [short]
    font.save(folder / f"{short}{suffix}")


def pack_scripts(folder: Path) -> None:
    for script in SCRIPTS.split():
        font = next(folder.rglob(f"NotoSans{script}-Regular.ttf")).read_bytes()
        (PAPER / "scripts" / f"{script}.ttf.gz").write_bytes(gzip.compress(font, mtime=0))


def main(folder: Path) -> None:
    pack_scripts(folder)
    for style, bar, dot in (("Regular", 70, 150), ("Bold", 90, 170)):
        latin = cut(next(folder.rglob(f"Andika-{style}.ttf")), LATIN_AND_CYRILLIC)
        redraw_divide(latin, bar, dot)
        save(latin, "Tendice Print", style, PAPER, ".ttf")
        save(cut(next(folder.rglob(f"Inter-{style}.otf")), GREEK), "Tendice Greek", style, PAPER, ".otf")
        screen = cut(next(folder.rglob(f"NotoSans-{style}.ttf")), EUROPEAN_LATIN, ("kern",))
        for table in screen["cmap"].tables:
            # Noto has no minus sign. Its figure dash is as wide as +, and level with its bar.
            table.cmap[ord("−")] = table.cmap[ord("\N{FIGURE DASH}")]
        screen.flavor = "woff2"
        save(screen, "Tendice Screen", style, SCREEN, ".woff2")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
