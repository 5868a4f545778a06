"""Unevaluated sympy equations that print as they are written at school.

sympy holds 6 − 2 as 6 + (−2) and 6 ÷ 3 as 6 × 3⁻¹, and its own printers show them so.
"""

import re
from typing import Any

import sympy
from sympy.printing.pretty.stringpict import prettyForm

from tendice_edu.arithmetic.expressions import RANK, Expression, join, text_of
from tendice_edu.arithmetic.operations import ADD, DIVIDE, SUBTRACT, Operation
from tendice_edu.locales import speaking

_LATEX = {"−": "-", "×": r"\times", "·": r"\cdot", "÷": r"\div", "*": r"\ast"}


class _InSchoolNotation:
    """Answers sympy's text, pretty, LaTeX and MathML printers. What sympy makes of it prints as usual."""

    written = ""

    def _sympystr(self, printer: Any) -> str:
        return self.written or self._as_usual(printer)

    def _pretty(self, printer: Any) -> Any:
        return prettyForm(self.written) if self.written else self._as_usual(printer)

    def _latex(self, printer: Any) -> str:
        return " ".join(_LATEX.get(word, word) for word in self.written.split()) or self._as_usual(printer)

    def _mathml_presentation(self, printer: Any) -> Any:
        if not self.written:
            return self._as_usual(printer)
        row = printer.dom.createElement("mrow")
        for word in re.findall(r"\d+|\S", self.written):
            element = row.appendChild(printer.dom.createElement("mn" if word.isdecimal() else "mo"))
            element.appendChild(printer.dom.createTextNode(word))
        return row

    def _as_usual(self, printer: Any) -> Any:
        method = {SchoolSum: "_print_Add", SchoolProduct: "_print_Mul"}.get(type(self), "_print_Relational")
        return getattr(printer, method)(self)


class SchoolSum(_InSchoolNotation, sympy.Add):  # type: ignore[misc]
    pass


class SchoolProduct(_InSchoolNotation, sympy.Mul):  # type: ignore[misc]
    pass


class SchoolEquation(_InSchoolNotation, sympy.Eq):  # type: ignore[misc]
    pass


def equation(operation: Operation, terms: tuple[int, ...], result: int, signs: str) -> sympy.Eq:
    left: Expression = terms[0]
    for term in terms[1:]:
        left = join(left, operation, term)
    return equality(left, result, signs)


def equality(left: Expression, right: Expression, signs: str) -> sympy.Eq:
    with speaking(None, signs):
        whole = SchoolEquation(_unevaluated(left), _unevaluated(right), evaluate=False)
        whole.written = f"{text_of(left)} = {text_of(right)}"
    return whole


def _unevaluated(part: Expression) -> Any:
    if isinstance(part, int):
        return sympy.Integer(part)
    first, last = _unevaluated(part.left), _unevaluated(part.right)
    if part.operation is SUBTRACT:
        last = -last if last.is_Integer else sympy.Mul(-1, last, evaluate=False)
    elif part.operation is DIVIDE:
        last = sympy.Pow(last, -1, evaluate=False)
    kind = SchoolSum if RANK[part.operation] == RANK[ADD] else SchoolProduct
    # The constructor would hand out a cached object, whose signs another language may have set.
    built = kind._from_args((*(first.args if type(first) is kind else [first]), last), is_commutative=True)
    built.written = text_of(part)
    return built
