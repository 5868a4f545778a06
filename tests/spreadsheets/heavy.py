"""Small files that describe far more than they hold, for the tests and for benchmarks/readers.py."""

import json
import struct

from tests.spreadsheets.makers import docx, ods, ods_row, xlsx, xlsx_row

SHARED = '<c t="s"><v>0</v></c>'


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return docx("<w:p>&e9;</w:p>", f'<!DOCTYPE d [<!ENTITY e0 "Ada">{levels}]>')


def understated():
    """Return a document whose directory says that its 200 MB are 1,000 bytes."""
    content = bytearray(docx(" " * 200 * 2**20))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 1000)
    return bytes(content)


def shared_formula():
    first = f'<row><c r="A1"><f t="shared" si="0">{"B1+" * 2000}1</f></c></row>'
    return xlsx(first + '<row><c r="A2"><f t="shared" si="0"/></c></row>' * 10_000)


# Each file's maker, and the cause that its refusal names.
REFUSED = {
    "ods, 20 sheets of a row repeated 1,000,000 times": (
        lambda: ods(*[ods_row("Ada", rows=10**6)] * 20),
        "rows",
    ),
    "ods, 20 sheets of a row repeated 100,000 times": (
        lambda: ods(*[ods_row("Ada", rows=10**5)] * 20),
        "rows",
    ),
    "ods, repeated columns": (lambda: ods(*[ods_row("Ada", rows=500, columns=1000)] * 20), "cells"),
    "ods, a long cell repeated": (lambda: ods(ods_row("Ada " * 10_000, rows=1000)), "too much text"),
    "ods, 50,000 sheets": (lambda: ods(*[ods_row("Ada")] * 50_000), "sheets"),
    "docx, 8,000,000 empty paragraphs": (lambda: docx("<w:p/>" * 8_000_000), "too many paragraphs"),
    "docx, 2,000,000 empty paragraphs": (lambda: docx("<w:p/>" * 2_000_000), "rows"),
    "docx, 2,000,000 runs in a paragraph": (
        lambda: docx("<w:p>" + '<w:r a=""/>' * 2_000_000 + "</w:p>"),
        "too many paragraphs",
    ),
    "docx, 40 MB in a paragraph": (lambda: docx(f"<w:p>{'Ada ' * 10**7}</w:p>"), "too many paragraphs"),
    "docx, 500,000 different tags": (lambda: docx("".join(f"<t{n}/>" for n in range(500_000))), "damaged"),
    "docx, nested 1,000,000 deep": (lambda: docx("<w:a>" * 10**6 + "</w:a>" * 10**6), "damaged"),
    "docx, nested entities": (entities, "damaged"),
    "docx, a part that understates its size": (understated, "damaged"),
    "xlsx, a long shared string in every cell": (
        lambda: xlsx(f"<row>{SHARED * 1000}</row>" * 100, strings=[f"<t>{'Ada ' * 8000}</t>"]),
        "too much text",
    ),
    "xlsx, 8,000,000 empty shared strings": (
        lambda: xlsx("", strings=["</si>" + "<si/>" * 8_000_000 + "<si>"]),
        "too many paragraphs",
    ),
    "xlsx, 8,000,000 styles": (
        lambda: xlsx("", styles=f"<cellXfs>{'<xf/>' * 8_000_000}</cellXfs>"),
        "too many paragraphs",
    ),
    "xlsx, 2,000 sheets": (lambda: xlsx(*[xlsx_row(1, "Ada")] * 2000), "sheets"),
    "xlsx, a long shared formula": (shared_formula, "too many paragraphs"),
    "xlsx, CSV in row 2,000,000,000": (lambda: xlsx(xlsx_row(2 * 10**9, "Ada;Lee")), "too much text"),
    "text, 2,500,000 lines": (lambda: b"a\n" * 2_500_000, "rows"),
    "csv, 2,500,000 cells": (lambda: (b"a," * 99 + b"a\n") * 25_000, "cells"),
    "csv, 1,000,000 cells on a line": (lambda: b"a," * 10**6, "rows"),
    "html, 1,000,000 paragraphs": (lambda: b"<html>" + b"<p>a" * 10**6, "rows"),
    "html, cells far to the right": (
        lambda: b"<html>" + b'<tr><td ss:index="1000">a' * 200_000,
        "too much text",
    ),
    "html, tags that never end": (lambda: b"<html>" + b"<a" * 2_000_000, "damaged"),
    "html, 2,000,000 attributes": (lambda: b"<html><a" + b" a" * 2_000_000 + b">", "damaged"),
}
REFUSED_AS_WORDS = {
    "Anki, 1,000,000 cards": (lambda: b"#separator:tab\n" + b"a\tb\n" * 10**6, "rows"),
    "json, 50,000 keys and rows": (
        lambda: json.dumps([dict.fromkeys(range(50_000)), *[{}] * 50_000]).encode(),
        "cells",
    ),
}

# Each holds just Ada and Bo.
MOSTLY_EMPTY = {
    "ods, 20 sheets padded to their last row and column": lambda: ods(
        *[ods_row("Ada") + ods_row("", rows=1_048_000, columns=16_384) + ods_row("Bo")] * 20
    ),
    "ods, a space repeated 2,000,000,000 times": lambda: ods(
        ods_row('Ada<t:s t:c="2000000000"/>') + ods_row("Bo")
    ),
    "xlsx, 20 sheets with a name in the last row": lambda: xlsx(
        *[xlsx_row(1, "Ada") + xlsx_row(1_048_576, "Bo")] * 20
    ),
    "xlsx, 50,000 rows formatted in the last column": lambda: xlsx(
        xlsx_row(1, "Ada")
        + xlsx_row(2, "Bo")
        + "".join(f'<row><c r="XFD{n}" s="0"/></row>' for n in range(3, 50_000))
    ),
    "csv, 1,000,000 empty rows": lambda: b"Ada,,,\nBo,,,\n" + b",,,\n" * 10**6,
    "text, 5,000,000 empty lines": lambda: b"Ada\nBo" + b"\n" * 5_000_000,
}
