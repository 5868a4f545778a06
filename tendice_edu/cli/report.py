"""`tendice report`: sum up learners' progress, save the report, and print personal sheets."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tendice_edu import storage
from tendice_edu.chance import seed_or_drawn
from tendice_edu.cli.options import add_json, add_language, add_seed, print_json
from tendice_edu.cli.worksheet import add_sheet_options
from tendice_edu.errors import TenDiceError
from tendice_edu.inputs import person_name, shown, whole_number
from tendice_edu.learners.report import findings, heat_maps
from tendice_edu.learners.report.mistakes import pattern_text
from tendice_edu.learners.report.sheets import MAX_COUNT, USUAL_COUNT
from tendice_edu.learners.report.sources import gather, parse_sources
from tendice_edu.learners.report.summary import Summary
from tendice_edu.learners.store.names import name_key, parse_path
from tendice_edu.locales import _
from tendice_edu.printing.pdf.renderer import pdf_path
from tendice_edu.printing.report import sheets_pdf, sheets_style
from tendice_edu.screens.class_report.exports import MEDIA_TYPES, report_file
from tendice_edu.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="FILE_OR_FOLDER",
        help=_("progress files, or folders of them (default: this computer’s)"),
    )
    parser.add_argument("-o", "--output", metavar="FILE", help=_("save the report as .html, .pdf or .csv"))
    parser.add_argument("--learner", metavar="NAME", help=_("report on this learner only"))
    parser.add_argument(
        "--sheets", metavar="FILE.pdf", help=_("print each learner a worksheet at their own level")
    )
    parser.add_argument("--count", default=USUAL_COUNT, metavar="N", help=_("puzzles on each sheet"))
    add_sheet_options(parser)
    parser.add_argument("--paper", help=_("a4 or letter"))
    add_seed(parser)
    add_language(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    output = None if arguments.output is None else _output(arguments.output)
    sheets = None if arguments.sheets is None else pdf_path(arguments.sheets)
    if output and sheets and output[0] == sheets.absolute():
        raise TenDiceError(_("The report and the sheets need a file each. Give two different names."))
    count = whole_number(arguments.count, _("The number of puzzles"), 1, MAX_COUNT)
    style = sheets_style(
        arguments.paper, arguments.key, arguments.codes, arguments.large_print, arguments.one_sided
    )
    paper, seed = style.paper, seed_or_drawn(arguments.seed)

    workspace = Workspace.of_user()
    gathered = gather(parse_sources(arguments.sources or None, workspace), unmade=workspace.progress)
    _note(gathered.problems)
    learners = _chosen(gathered.learners, arguments.learner)
    lines = [] if output or sheets else list(_text(learners))
    if output:
        made = report_file(output[1], learners, [] if arguments.learner else gathered.problems, paper)
        storage.write_atomically(output[0], made.content)
        _note(made.notes)
        lines.append(_("The report is in {path}.").format(path=output[0]))
    if sheets:
        printout = sheets_pdf(learners, count, seed, style)
        storage.write_atomically(sheets, printout.pdf)
        _note(printout.notes)
        lines.append(_("The personal sheets are in {path} (seed {seed}).").format(path=sheets, seed=seed))
    if arguments.json:
        print_json({"learners": [_as_data(learner) for learner in learners], "problems": gathered.problems})
    else:
        print("\n".join(lines))


def _note(notes: Sequence[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def _output(text: str) -> tuple[Path, str]:
    path = parse_path(text)
    form = {"htm": "html"}.get(path.suffix[1:].lower(), path.suffix[1:].lower())
    if form not in MEDIA_TYPES:
        # This also keeps a slip of the hand from replacing a progress file.
        raise TenDiceError(
            _("The report’s name must end in .html, .pdf or .csv, unlike “{name}”.").format(
                name=shown(path.name)
            )
        )
    return path, form


def _chosen(learners: list[Summary], name: str | None) -> list[Summary]:
    if not learners:
        raise TenDiceError(
            _("No progress was found. Give the .jsonl files that Practice saves, or their folder.")
        )
    if name is None:
        return learners
    named = [learner for learner in learners if name_key(learner.name) == name_key(person_name(name))]
    if not named:
        raise TenDiceError(
            _("No learner is called “{name}”. Leave out --learner to see the names.").format(name=shown(name))
        )
    return named


def _text(learners: Sequence[Summary]) -> Iterator[str]:
    heat_map = heat_maps.operations_map(learners)
    rows = [[_("Learner"), _("Puzzles"), *heat_map.columns]]
    for learner, cells in zip(learners, heat_map.rows, strict=True):
        rows.append([shown(learner.name), str(learner.total.tried), *(cell.text for cell in cells)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield f"{findings.report_title(learners)} · {findings.overview(learners)}\n"
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield f"\n{heat_map.key}"
    alone = len(learners) == 1
    for section in findings.learner_sections(learners[0]) if alone else findings.class_sections(learners):
        yield f"\n{section.title}"
        yield from [f"  {finding}" for finding in section.findings] or [f"  {section.otherwise}"]


def _as_data(learner: Summary) -> dict[str, object]:
    skills = {
        operation.value: {
            "rating": None if skill.rating is None else round(skill.rating, 2),
            "attempts": skill.tried,
            "stuck": skill.stuck,
        }
        for operation, skill in learner.skills.items()
    }
    return {
        "name": learner.name,
        "attempts": learner.total.tried,
        "correct": learner.total.right,
        "skills": skills,
        "missed_facts": [{"fact": str(fact), "count": count} for fact, count in learner.missed_facts],
        "mistakes": [
            {"mistake": pattern_text(one), "count": count} for one, count in learner.patterns.most_common()
        ],
        "next": [str(step) for step in findings.next_steps(learner)],
    }
