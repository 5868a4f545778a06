"""Reading a typed calculation. The text is only ever taken apart, and never run."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tendice_edu.arithmetic.expressions import RANK, Expression, join
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Operation
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import shown
from tendice_edu.locales import N_, _

MAX_LENGTH = 200

_SIGNS = {
    sign: operation
    for operation, signs in {
        ADD: "+➕",
        SUBTRACT: "-−–—‐‑‒➖",
        MULTIPLY: "xX×*·⋅∙•∗✕✖⨯",
        DIVIDE: "/÷:∕⁄∶➗",
    }.items()
    for sign in signs
}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_TOKEN = re.compile(r"\d+(?:[.,]\d+)?|\*\*|\S")
# Full-width keyboards have their own copy of ASCII, and an emoji sign is followed by a mark of its style.
_PLAIN = {0xFF00 + place: 0x20 + place for place in range(1, 95)} | {0xFE0E: None, 0xFE0F: None}


class Run(NamedTuple):
    """Numbers and bracketed runs, with the signs between them, just as they were typed."""

    terms: tuple["int | Run", ...]
    operations: tuple[Operation, ...]


class Typed(NamedTuple):
    """`claim` is the number after an equals sign. `odd` is the first number that is negative or not whole."""

    text: str
    run: Run
    claim: int | None
    odd: str

    @property
    def expression(self) -> Expression:
        return _in_school_order(self.run)


def parse(text: object) -> Typed:
    """Read a calculation, which may begin or end with its result: "(6 - 2) x [3 + 3] = 24"."""
    if not isinstance(text, str):
        message = _("Write the calculation as text in quotes, such as “(5 + 3) × 2”, not {value}.")
        raise TenDiceError(message.format(value=shown(text)))
    if len(text) > MAX_LENGTH:
        raise TenDiceError(_("That is too long. Use at most {most} characters.").format(most=MAX_LENGTH))
    visible = "".join(char for char in text.translate(_PLAIN) if unicodedata.category(char) != "Cf")
    sides = sorted(filter(None, map(str.strip, visible.split("="))), key=lambda side: not side.isdecimal())
    if not sides:
        raise TenDiceError(_("Type a calculation first."))
    *claims, calculation = sides
    if claims[1:] or not all(map(str.isdecimal, claims)):
        raise TenDiceError(_("Write it all as one calculation, with brackets, such as (5 + 3) × 2."))
    reader = _Reader(calculation)
    return Typed(calculation, reader.run(""), int(claims[0]) if claims else None, next(iter(reader.odd), ""))


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = ["", *reversed(_TOKEN.findall(text))]
        self.odd: list[str] = []
        for token in reversed(self._tokens[1:]):
            if token in ("**", "^") or unicodedata.decomposition(token[0]).startswith("<super>"):
                raise TenDiceError(_("Powers are not allowed here. Add, subtract, multiply or divide."))
            if not (token[0].isdecimal() or token in _SIGNS or token in "([{}])"):
                message = _("I cannot read “{text}”. Use only numbers, brackets and the signs + − × ÷.")
                raise TenDiceError(message.format(text=token if token.isprintable() else "\ufffd"))

    def run(self, closer: str) -> Run:
        """Read up to this closing bracket, or to the end."""
        terms, operations = [self._term()], list[Operation]()
        while (token := self._tokens[-1]) not in ("", *_CLOSERS.values()):
            if token in _SIGNS:
                operations.append(_SIGNS[self._tokens.pop()])
            elif (token in _CLOSERS or isinstance(terms[-1], Run)) and operations[-1:] != [DIVIDE]:
                # 3(6 + 2) multiplies. People disagree about 6 ÷ 2(1 + 2), so that needs its sign.
                operations.append(MULTIPLY)
            else:
                raise TenDiceError(
                    _("A sign is missing before “{text}”. Put one in.").format(text=shown(token))
                )
            terms.append(self._term())
        if self._tokens.pop() != closer:
            raise TenDiceError(_("The brackets do not match. Close each one that you open."))
        return Run(tuple(terms), tuple(operations))

    def _term(self) -> int | Run:
        token = self._tokens.pop()
        if token in _CLOSERS:
            return self.run(_CLOSERS[token])
        if _SIGNS.get(token) is SUBTRACT and self._tokens[-1][:1].isdecimal():
            token = f"−{self._tokens.pop()}"
        elif not token[:1].isdecimal():
            message = (
                N_("A number is missing before “{text}”.") if token else N_("A number is missing at the end.")
            )
            raise TenDiceError(_(message).format(text=token))
        if token.isdecimal():
            return int(token)
        self.odd.append(token)
        return 0


def _in_school_order(term: int | Run) -> Expression:
    if isinstance(term, int):
        return term
    parts, operations = list(map(_in_school_order, term.terms)), list(term.operations)
    while operations:
        at = operations.index(max(operations, key=RANK.__getitem__))
        parts[at : at + 2] = [join(parts[at], operations.pop(at), parts[at + 1])]
    return parts[0]


def readings(term: int | Run) -> Iterator[Expression]:
    """Yield what it could mean if its signs were worked in any order. Its brackets always hold."""
    if isinstance(term, int):
        yield term
        return
    terms, operations = term
    if not operations:
        yield from readings(terms[0])
    for at in reversed(range(len(operations))):
        for left in readings(Run(terms[: at + 1], operations[:at])):
            for right in readings(Run(terms[at + 1 :], operations[at + 1 :])):
                yield join(left, operations[at], right)
