"""`tendice report`: sum up learners' progress, save the report, and print personal sheets."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tendice_edu import storage
from tendice_edu.chance import seed_or_drawn
from tendice_edu.cli.options import add_json, add_language, add_seed, print_json
from tendice_edu.cli.worksheet import add_sheet_options
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.hosts.server.apart import apart_for_command
from tendice_edu.inputs import person_name, shown, whole_number
from tendice_edu.learners.classroom import Classroom
from tendice_edu.learners.report import figures, findings, heat_maps
from tendice_edu.learners.report.home import remember_language
from tendice_edu.learners.report.sheets import MAX_COUNT, USUAL_COUNT
from tendice_edu.learners.report.sources import Gathered, Gatherer, parse_sources
from tendice_edu.learners.report.span import parse_span
from tendice_edu.learners.report.summary import Summary
from tendice_edu.learners.store.classes import class_named
from tendice_edu.learners.store.names import name_key, parse_path
from tendice_edu.locales import _, parse_language
from tendice_edu.printing.pdf.renderer import pdf_path
from tendice_edu.printing.report import home_pdf, remember_sheets, sheets_pdf, sheets_style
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
    parser.add_argument("--folder", help=_("the folder of your class, instead of this computer’s learners"))
    parser.add_argument("--class", dest="class_name", metavar="NAME", help=_("a class of tendice serve"))
    parser.add_argument("--from", dest="since", metavar="DATE", help=_("the first day, such as 2026-09-30"))
    parser.add_argument("--to", dest="until", metavar="DATE", help=_("the last day"))
    parser.add_argument("--home", metavar="FILE.pdf", help=_("print each learner a page for their family"))
    parser.add_argument(
        "--home-language", metavar="L", help=_("the family’s language; with --learner, it is remembered")
    )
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
    home = None if arguments.home is None else pdf_path(arguments.home)
    targets = [path.absolute() for path in (output and output[0], sheets, home) if path]
    if len(set(targets)) < len(targets):
        raise TenDiceError(
            _("The report, the sheets and the pages for home need a file each. Give different names.")
        )
    family = None if arguments.home_language is None else parse_language(arguments.home_language)
    if family and not (home or arguments.learner):
        raise TenDiceError(_("--home-language needs --home, or --learner to remember it for."))
    span = parse_span(arguments.since, arguments.until)
    count = whole_number(arguments.count, _("The number of puzzles"), 1, MAX_COUNT)
    style = sheets_style(
        arguments.paper, arguments.key, arguments.codes, arguments.large_print, arguments.one_sided
    )
    paper, seed = style.paper, seed_or_drawn(arguments.seed)

    classroom, sources = _classroom(arguments), parse_sources(arguments.sources)
    if not sources or arguments.folder is not None or arguments.class_name is not None:
        sources.append(classroom.folder)
    gathered = Gatherer(sources, classroom).gather(span, apart_for_command)
    _note(gathered.problems)
    learners = _chosen(gathered.learners, arguments.learner)
    report = gathered.about(learners) if arguments.learner else gathered
    lines = [] if targets else list(_text(report))
    if family and arguments.learner:
        _remember(learners[0], family)
    if output:
        made = report_file(output[1], report, paper)
        storage.write_atomically(output[0], made.content)
        _note(made.notes)
        lines.append(_("The report is in {path}.").format(path=output[0]))
    if sheets:
        printout = sheets_pdf(learners, count, seed, style)
        storage.write_atomically(sheets, printout.pdf)
        _note(printout.notes)
        lines.append(_("The personal sheets are in {path} (seed {seed}).").format(path=sheets, seed=seed))
        try:
            remember_sheets(classroom, learners, printout)
        except FileError as error:
            _note([str(error)])
    if home:
        made = home_pdf(report, paper, {learner.name: family for learner in learners if family})
        storage.write_atomically(home, made.content)
        _note(made.notes)
        lines.append(_("The pages for home are in {path}.").format(path=home))
    if arguments.json:
        print_json(figures.as_data(replace(report, problems=gathered.problems)))
    else:
        print("\n".join(lines))


def _classroom(arguments: argparse.Namespace) -> Classroom:
    workspace = Workspace.of_user()
    if arguments.class_name is None:
        return Classroom.of(workspace, arguments.folder)
    if arguments.folder is not None:
        raise TenDiceError(_("Give --class or --folder, and not both."))
    return Classroom.of(class_named(workspace, arguments.class_name))


def _remember(learner: Summary, language: str) -> None:
    if learner.key:
        remember_language(learner, language)
    else:
        _note([_("These files are only read, so the language is not remembered. Use --folder.")])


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


def _text(report: Gathered) -> Iterator[str]:
    learners = report.learners
    yield f"{findings.report_title(learners)} · {findings.overview(report)}"
    yield findings.totals(learners)
    if len(learners) > 1:
        yield "\n" + _("What to do tomorrow")
        yield from _sections(findings.tomorrow(learners))
    for heat_map in heat_maps.maps_of(learners):
        yield from _table(heat_map, learners)
    if len(learners) > 1:
        yield from _sections(findings.class_sections(learners))
    else:
        yield from _sections(findings.learner_sections(learners[0]))


def _table(heat_map: heat_maps.HeatMap, learners: Sequence[Summary]) -> Iterator[str]:
    rows = [[heat_map.title, *heat_map.columns]]
    for learner, cells in zip(learners, heat_map.rows, strict=True):
        rows.append([shown(learner.name), *(cell.text for cell in cells)])
        if any(cell.figures for cell in cells):
            rows.append(["", *(cell.figures for cell in cells)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield heat_map.key


def _sections(sections: Sequence[findings.Section]) -> Iterator[str]:
    for section in sections:
        yield f"\n{section.title}"
        yield from [f"  {finding}" for finding in section.findings] or [f"  {section.otherwise}"]
