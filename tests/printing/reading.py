"""Reads a PDF back as a teacher or a screen reader would. It shares no code with the package."""

import io
import re
from functools import cached_property
from itertools import product

from pypdf import PdfReader

from tests.oracle import all_removals, reaches

CODE = re.compile(r"\b(?:[0-9A-Z]{3,6}-)+[0-9A-Z]{3,6}\b")
SUM = re.compile(r"(\d+(?: ?[+−×÷] ?\d+)+) ?= ?(\d+)")
SIGNS = {"+": "add", "−": "subtract", "×": "multiply", "÷": "divide"}
KINDS = {
    "Find the dice": "find",
    "Most dice": "most",
    "Every way": "every",
    "Hidden die": "missing",
    "Best card": "choose",
    "Clear the pool": "clear",
}


def squeezed(text):
    return "".join(text.split())


class Pdf:
    def __init__(self, content):
        self.reader = PdfReader(io.BytesIO(content), strict=True)

    @cached_property
    def texts(self):
        return [page.extract_text().replace("\xa0", " ") for page in self.reader.pages]

    @property
    def text(self):
        return "\n".join(self.texts)

    @property
    def sizes(self):
        return {(round(page.mediabox.width), round(page.mediabox.height)) for page in self.reader.pages}

    @property
    def key_start(self):
        return next(at for at, text in enumerate(self.texts) if re.match(r"\s*(Worked a|A)nswers:", text))

    @cached_property
    def tags(self):
        """Every element of the structure, in reading order."""

        def walk(node):
            yield node
            kids = node.get("/K", [])
            for kid in kids if isinstance(kids, list) else [kids]:
                if isinstance(element := kid.get_object(), dict) and "/S" in element:
                    assert element["/P"].indirect_reference == node.indirect_reference
                    yield from walk(element)

        return list(walk(self.reader.root_object["/StructTreeRoot"]))[1:]

    @property
    def alternatives(self):
        return [tag["/Alt"] for tag in self.tags if tag["/S"] == "/Figure"]

    @property
    def fonts(self):
        return [
            font.get_object()
            for page in self.reader.pages
            for font in page["/Resources"].get("/Font", {}).values()
        ]

    def colours(self):
        """Return every colour that the pages paint with."""
        painted = b"\n".join(page.get_contents().get_data() for page in self.reader.pages)
        found = re.findall(rb"((?:[\d.]+ )+)(?:scn|SCN|rg|RG|g|G|k|K)\b", painted)
        return {frozenset(map(float, colour.split())) for colour in found}

    def sheets(self):
        """Return each sheet's puzzles as (kind, dice, cards), from its headings and text alternatives."""
        sheets, kind, cards = [], None, []
        for tag in self.tags:
            if tag["/S"] == "/H1":
                if re.match("(Worked a|A)nswers:", tag["/T"]):
                    break
                sheets.append([])
            elif tag["/S"] == "/H2":
                kind = KINDS[tag["/T"]]
            elif found := re.fullmatch(r"(?:Puzzle (\d+)|Example)\. Dice: (.*)", tag.get("/Alt", "")):
                dice = tuple(int(die) if die else None for die in re.findall(r"(\d+)|hidden", found[2]))
                cards = []
                if found[1]:
                    sheets[-1].append((kind, dice, cards))
                    assert int(found[1]) == len(sheets[-1])
            elif found := re.fullmatch(r"(\w+) to make (\d+)", tag.get("/Alt", "")):
                cards.append((found[1].lower(), int(found[2])))
        return sheets

    def answers(self):
        """Return the short key: for each sheet, the text beside each number."""
        text = "\n".join(self.texts[self.key_start :])
        text = re.sub(r"(?m)^(tendice|Sheet|Answers).*", "", text)
        sheets = []
        for number, entry in re.findall(r"(?ms)^\s*(\d+)\. ?(.*?)(?=^\s*\d+\.|\Z)", text):
            sheets += [[]] if number == "1" else []
            sheets[-1].append(entry)
        return sheets


def sums_in(text):
    """Return each written sum as (operation, dice, goal)."""
    joined = re.sub(r"\s*([+−×÷=])\s*", r" \1 ", text)
    return [
        (SIGNS[re.search(r"[^\d ]", left)[0]], tuple(map(int, re.findall(r"\d+", left))), int(goal))
        for left, goal in SUM.findall(joined)
    ]


def right_answers(kind, dice, cards, faces=range(1, 7)):
    """Return every sum that a child may rightly write, by brute force."""
    if kind == "missing":
        (operation, goal), shown = cards[0], [die for die in dice if die]
        whole = (tuple(sorted([*shown, face], reverse=True)) for face in faces)
        return [(operation, pool, goal) for pool in whole if reaches(pool, operation) == goal]
    ways = [
        [(operation, way, goal) for way in all_removals(dice, operation, goal)] for operation, goal in cards
    ]
    if kind == "clear":
        empties = (one for one in product(*ways) if sorted(sum((way[1] for way in one), ())) == sorted(dice))
        return [way for one in empties for way in one]
    every = [way for card in ways for way in card]
    most = max(len(way[1]) for way in every)
    return [way for way in every if kind in ("find", "every") or len(way[1]) == most]
