"""Unevaluated sympy equations that print as they are written at school.

sympy holds 6 − 2 as 6 + (−2) and 6 ÷ 3 as 6 × 3⁻¹, and its own printers show them so.
"""

from typing import Any

import sympy
from sympy.printing.pretty.stringpict import prettyForm
from sympy.printing.str import StrPrinter

from tendice_edu.arithmetic.operations import ADD, MULTIPLY, SUBTRACT, Operation
from tendice_edu.locales import voice

_LATEX = {"−": "-", "×": r"\times", "·": r"\cdot", "÷": r"\div", "*": r"\ast"}


class SchoolPrinter(StrPrinter):  # type: ignore[misc]
    """Prints terms in the order given, joined by school signs."""

    printmethod = None

    def __init__(self, signs: str) -> None:
        super().__init__()
        self._multiply, self._divide = tuple(signs)

    def _print_Add(self, expr: sympy.Add, order: None = None) -> str:
        first, *others = expr.args
        joined = (
            f"− {self._print(-term)}" if term.is_negative else f"+ {self._print(term)}" for term in others
        )
        return " ".join([self._print(first), *joined])

    def _print_Mul(self, expr: sympy.Mul) -> str:
        first, *others = expr.args
        joined = (
            f"{self._divide} {self._print(term.base)}"
            if term.is_Pow and term.exp == -1
            else f"{self._multiply} {self._print(term)}"
            for term in others
        )
        return " ".join([self._print(first), *joined])

    def _print_Relational(self, expr: sympy.Eq) -> str:
        return f"{self._print(expr.lhs)} = {self._print(expr.rhs)}"


class _InSchoolNotation:
    """Answers sympy's text, pretty, LaTeX and MathML printers."""

    def _sympystr(self, _printer: object) -> str:
        return str(SchoolPrinter(getattr(self, "signs", voice().signs)).doprint(self))

    def _pretty(self, printer: object) -> Any:
        return prettyForm(self._sympystr(printer))

    def _latex(self, printer: object) -> str:
        return " ".join(_LATEX.get(word, word) for word in self._sympystr(printer).split())

    def _mathml_presentation(self, printer: Any) -> Any:
        row = printer.dom.createElement("mrow")
        for word in self._sympystr(printer).split():
            element = row.appendChild(printer.dom.createElement("mn" if word.isdecimal() else "mo"))
            element.appendChild(printer.dom.createTextNode(word))
        return row


class SchoolSum(_InSchoolNotation, sympy.Add):  # type: ignore[misc]
    pass


class SchoolProduct(_InSchoolNotation, sympy.Mul):  # type: ignore[misc]
    pass


class SchoolEquation(_InSchoolNotation, sympy.Eq):  # type: ignore[misc]
    pass


def equation(operation: Operation, terms: tuple[int, ...], result: int, signs: str) -> sympy.Eq:
    first, *others = map(sympy.Integer, terms)
    if operation is SUBTRACT:
        others = [-term for term in others]
    elif operation not in (ADD, MULTIPLY):
        others = [sympy.Pow(term, -1, evaluate=False) for term in others]
    kind = SchoolSum if operation in (ADD, SUBTRACT) else SchoolProduct
    # The constructor would hand out a cached object, whose signs another language may have set.
    left = kind._from_args((first, *others), is_commutative=True)
    whole = SchoolEquation(left, sympy.Integer(result), evaluate=False)
    left.signs = whole.signs = signs
    return whole
