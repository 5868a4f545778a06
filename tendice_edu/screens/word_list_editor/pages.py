"""The editor's two pages: getting a list, and checking it."""

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.inputs import shown
from tendice_edu.locales import LANGUAGES, _, ngettext, pgettext
from tendice_edu.screens.list_parts.preview import language_names, note_list, word_preview
from tendice_edu.screens.word_list_editor.editor import FIELDS, Editor
from tendice_edu.screens.word_list_editor.filter_page import FilterPage
from tendice_edu.screens.word_parts.tiles import word_count_text, word_tile
from tendice_edu.spreadsheets.files import ACCEPT
from tendice_edu.ui import parts
from tendice_edu.words.languages.names import language_name
from tendice_edu.words.lists.draft import Line, ListDraft
from tendice_edu.words.wordlist import MIN_WORDS, Entry, shortfall

_PROBLEMS_SHOWN = 5
_EXAMPLE = (Entry("le chat", "cat", gender="m"), Entry("la mer", "sea", gender="f"), Entry("rouge", "red"))


def languages(current: str | None = None) -> dict[str, str]:
    """Return the names by code. "und" is the standard code for a language that has not been named."""
    names = LANGUAGES | language_names() | {"und": _("Another language")}
    return names if current is None or current in names else names | {current: current}


def separators() -> dict[str, str]:
    return {
        "": pgettext("detect automatically", "Work it out"),
        "tab": pgettext("separator", "A tab"),
        "comma": pgettext("separator", "A comma"),
        "semicolon": pgettext("separator", "A semicolon"),
        "-": pgettext("separator", "A hyphen"),
        "/": pgettext("separator", "A slash"),
        "space": pgettext("separator", "A space"),
        "none": _("Nothing: words only"),
    }


class EditorScreen(Editor):
    filter_page: FilterPage | None = None

    def open_filter(self) -> None:
        self.filter_page = FilterPage(self.ui)

    def close_filter(self) -> None:
        self.filter_page = None

    def draw(self) -> h.Node:
        if self.filter_page:
            return self.filter_page.draw(self.close_filter)
        if self.choosing:
            return _start(self)
        reading = self.current.reading
        return _columns(self) if self.checking_columns and reading and reading.preview else _review(self)


def _start(editor: EditorScreen) -> h.Node:
    ui, work = editor.ui, editor.work
    back = work is not None and ui.button(
        _("Back to “{title}”").format(title=shown(work.draft.title)), editor.go_back
    )
    example = "\n".join(f"{entry.word} – {entry.translation}" for entry in _EXAMPLE)
    paste = h.label(".td-field.td-le-paste")[
        h.span[_("Paste or type your words, one on each line. Translations are optional.")],
        h.textarea(name="paste", rows="7", placeholder=example, spellcheck="false", data_focus=True),
    ]
    options = h.div(".td-le-pair")[
        parts.select(
            _("Language of the words"),
            "spoken",
            {"": pgettext("detect automatically", "Work it out")} | languages(),
            "",
        ),
        parts.select(_("Between word and translation"), "separator", separators(), ""),
    ]
    buttons = h.div(".td-row")[
        ui.button(_("Read my words"), editor.read_paste, kind="td-primary"),
        parts.file_button(ui, _("Choose a file…"), editor.read_upload, f"{ACCEPT},.json"),
        work is not None and parts.checkbox(_("Add them to the open list"), "append", False),
    ]
    about = h.div(".td-panel.td-stack")[
        h.h3[_("Your words become the dice")],
        h.div(".td-le-dice")[(word_tile(entry, "fr") for entry in _EXAMPLE)],
        h.p[_("A game needs {least} words or more.").format(least=MIN_WORDS)],
        h.p(".td-soft")[_("Files from Excel, Word, LibreOffice, Quizlet and Anki all work.")],
    ]
    return [
        parts.header(
            _("Your own word list"),
            back,
            not ui.workspace.pupil and ui.button(_("Unsuitable words"), editor.open_filter),
        ),
        h.div(".td-le-layout")[
            h.div(".td-panel.td-stack")[paste, options, buttons],
            h.div(".td-stack")[_manage(editor) or [about, _saved(editor)]],
        ],
    ]


def _saved(editor: Editor) -> h.Node:
    ui = editor.ui
    if not editor.saved and not editor.deleted:
        return None
    rows = [
        h.div(".td-le-pack")[
            ui.button(
                [h.strong[shown(pack.words.title)], h.small[word_count_text(len(pack.words))]],
                editor.open_saved,
                place,
                kind="td-saved",
            ),
            not ui.workspace.pupil
            and ui.button(
                "⋯",
                editor.manage,
                place,
                aria_label=(label := _("Rename or delete “{title}”").format(title=shown(pack.words.title))),
                title=label,
            ),
        ]
        for place, pack in enumerate(editor.saved)
    ]
    deleted = [
        ui.button(
            _("Bring back “{title}”").format(title=shown(pack.words.title)),
            editor.bring_back,
            place,
            kind="td-quiet",
        )
        for place, pack in enumerate(editor.deleted)
        if not ui.workspace.pupil
    ]
    title = _("Your saved packs")
    return h.div(".td-panel.td-stack.td-le-saved")[
        h.h3[title], parts.scroller(title, h.div(".td-stack")[rows, deleted])
    ]


def _manage(editor: Editor) -> h.Node:
    ui, pack = editor.ui, editor.managing
    return (
        pack is not None
        and h.div(".td-panel.td-stack")[
            h.form(".td-stack", ui.on(editor.rename))[
                parts.text_field(_("Title"), "new-title", pack.words.title, maxlength="100", data_focus=True),
                h.button(".td-button.td-primary", type="submit")[_("Rename")],
            ],
            h.p(".td-soft")[_("Games, links and work that use this pack carry on, whichever you do.")],
            ui.button(_("Delete the pack"), editor.delete),
            ui.button(_("Cancel"), editor.look_again, kind="td-quiet"),
        ]
    )


def _columns(editor: Editor) -> h.Node:
    ui, work = editor.ui, editor.current
    assert work.reading and work.reading.preview  # noqa: PT018
    return [
        parts.header(
            _("What does each column hold?"), h.span(".td-chip")[word_count_text(len(work.draft.lines))]
        ),
        h.div(".td-panel.td-stack")[
            word_preview(work.reading.preview, **ui.on(editor.read_again, "columns")),
            h.div(".td-row.td-bottom")[
                _other_readings(editor),
                ui.button(_("That is right"), editor.check_columns, 0, kind="td-primary"),
            ],
            bool(work.notes)
            and h.div(".td-le-saved")[parts.scroller(_("Notes on your list"), note_list(work.notes))],
        ],
    ]


def _review(editor: Editor) -> h.Node:
    ui, draft = editor.ui, editor.current.draft
    edit = ui.on(editor.edit, repeatable=True)
    return [
        parts.header(
            [_("Check your list"), " ", h.small(".td-le-hint")[_("Tap any word to change it.")]],
            h.span(".td-chip")[word_count_text(len(draft.good_lines))],
            ui.button(_("Swap the columns"), editor.swap),
            ui.button(_("Undo"), editor.undo, disabled=not editor.history),
            ui.button(_("Another list"), editor.choose_another, kind="td-quiet"),
        ),
        h.div(".td-le-layout")[
            h.div(".td-panel.td-stack.td-le-list")[
                _table(editor), h.div(".td-row.td-centre")[_add_form(editor), _pager(editor)]
            ],
            h.div(".td-panel.td-le-side")[parts.scroller(_("What was understood"), _report(editor))],
        ],
        _replace_question(editor)
        if editor.asking_to_replace
        else h.div(".td-row.td-bottom.td-le-keep")[
            parts.text_field(_("Title"), "title", draft.title, maxlength="100", **edit),
            parts.select(
                _("Language of the words"), "language", languages(draft.language), draft.language, **edit
            ),
            ui.button(_("Save the pack"), editor.save, kind="td-primary"),
            ui.button(_("Download pack"), editor.download_pack, repeatable=True),
            ui.button(_("Download CSV"), editor.download_csv, repeatable=True),
        ],
    ]


def _replace_question(editor: Editor) -> h.Element:
    ui = editor.ui
    question = _("You already have a pack called “{title}”. Replace it?")
    return h.div(".td-row.td-le-keep", role="alert")[
        parts.feedback(question.format(title=shown(editor.current.draft.title)), "problem"),
        ui.button(_("Keep it, and change my title"), editor.keep_saved, data_focus=True),
        ui.button(_("Replace it"), editor.replace_saved),
    ]


def _table(editor: Editor) -> h.Element:
    used = dict.fromkeys(code for line in editor.current.draft.lines for code in line.original.meanings)
    thirds = {"": _("Topic")} | {code: language_name(code) for code in used} | language_names()
    third = h.select(
        editor.ui.on(editor.choose_third, repeatable=True),
        name="third",
        aria_label=_("Topic, or meanings in"),
    )[(h.option(value=code, selected=code == editor.third)[name] for code, name in thirds.items())]
    heading = h.div(".td-le-line.td-le-heading")[h.span[_("Word")], h.span[_("Translation")], third]
    lines = (_line(editor, line, number) for number, line in enumerate(editor.lines_in_view(), 1))
    # A new page starts at its top.
    return h.div(data_id=editor.page, class_="td-le-meanings" if editor.third else None)[
        parts.scroller(_("The words"), [heading, lines])
    ]


def _line(editor: Editor, line: Line, number: int) -> h.Element:
    ui, draft = editor.ui, editor.current.draft
    problem = draft.problems.get(line.key)
    labels = (
        _("Word {number}"),
        _("Translation {number}"),
        _("Meaning {number}") if editor.third else _("Topic {number}"),
    )
    names, texts = [*FIELDS], [line.word, line.translation, line.topic]
    if editor.third:
        names[2], texts[2] = f"meaning-{editor.third}", line.original.meanings.get(editor.third, "")
    boxes = (
        h.input(
            ui.on(editor.edit, repeatable=True),
            type="text",
            name=f"{name}-{line.key}",
            value=text,
            dir="auto",
            lang=draft.language if name == "word" else None,
            aria_label=label.format(number=number),
            aria_invalid="true" if problem and name == "word" else None,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
        )
        for name, label, text in zip(names, labels, texts, strict=True)
    )
    label = _("Take out “{text}”").format(text=shown(line.word or line.translation))
    return h.div(".td-le-line")[
        boxes,
        ui.button("×", editor.remove, line.key, kind="td-le-remove", aria_label=label, title=label),
        problem and h.p(".td-le-problem")[problem],
    ]


def _add_form(editor: Editor) -> h.Element:
    def box(name: str, label: str, focus: bool) -> h.Element:
        return h.input(
            type="text",
            name=name,
            value=editor.new_word[name != "new-word"],
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            autocapitalize="off",
            data_focus=focus,
        )

    newest = editor.just_added[-1:] == [editor.current.draft.next_key - 1] and not editor.asking_to_replace
    return h.form(".td-le-add", editor.ui.on(editor.add), data_id=editor.current.draft.next_key)[
        box("new-word", _("New word"), newest),
        box("new-translation", _("Its translation"), False),
        h.button(".td-button", type="submit")[pgettext("a word to a list", "Add")],
    ]


def _pager(editor: Editor) -> h.Node:
    ui, page, count = editor.ui, editor.page, editor.page_count
    if count == 1:
        return None
    return h.div(".td-row.td-centre")[
        ui.button("‹", editor.turn, page - 1, disabled=page == 0, aria_label=_("Previous page")),
        h.span[_("Page {page} of {pages}").format(page=page + 1, pages=count)],
        ui.button("›", editor.turn, page + 1, disabled=page + 1 == count, aria_label=_("Next page")),
    ]


def _report(editor: Editor) -> h.Element:
    work = editor.current
    missing = shortfall(len(work.draft.good_lines))
    return h.div(".td-stack")[
        h.div(".td-prompt", tabindex="-1")[
            parts.feedback(missing or _("That is enough words to play."), "info" if missing else "good")
        ],
        _problems(editor),
        bool(work.notes) and [h.h3[_("Notes on your list")], note_list(work.notes)],
        bool(work.reading and work.reading.preview)
        and editor.ui.button(_("Choose the columns"), editor.check_columns, 1),
        _sample(work.draft, editor.seed),
        _other_readings(editor),
    ]


def _problems(editor: Editor) -> h.Node:
    problems = list(editor.current.draft.problems.values())
    if not problems:
        return None
    count = ngettext("{count} row needs mending.", "{count} rows need mending.", len(problems))
    remove = ngettext("Take that row out", "Take those rows out", len(problems))
    listed = h.ul[(h.li[problem] for problem in problems[:_PROBLEMS_SHOWN])]
    return [
        parts.feedback([h.strong[count.format(count=len(problems))], listed], "problem"),
        editor.ui.button(remove, editor.remove_problems),
    ]


def _sample(draft: ListDraft, seed: int) -> h.Node:
    lines = Chance(seed, "sample").sample(draft.good_lines[:200], 3)
    dice = [word_tile(line.entry(draft.language), draft.language) for line in lines]
    return h.div(".td-le-dice", role="group", aria_label=_("Some of your dice"))[dice] if dice else None


def _other_readings(editor: Editor) -> h.Node:
    work, on = editor.current, editor.ui.on
    if work.reading is None or work.reading.preview is None:
        return None
    if sheets := {name: name for name in work.reading.sheets}:
        change = on(editor.read_again, "sheet")
        return len(sheets) > 1 and parts.select(_("Sheet"), "sheet", sheets, work.reading.sheet, **change)
    change = on(editor.read_again, "separator")
    return parts.select(
        _("Between word and translation"), "separator", separators(), work.separator, **change
    )
