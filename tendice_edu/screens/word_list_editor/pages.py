"""The editor's two pages: getting a list, and checking it."""

from tendice_edu import markup as h
from tendice_edu.chance import Chance
from tendice_edu.inputs import shown
from tendice_edu.locales import LANGUAGES, _, ngettext, pgettext
from tendice_edu.screens.word_list_editor.editor import FIELDS, Editor
from tendice_edu.screens.word_list_editor.filter_page import FilterPage
from tendice_edu.screens.word_parts.tiles import word_count_text, word_tile
from tendice_edu.spreadsheets.files import ACCEPT
from tendice_edu.ui import parts
from tendice_edu.words.lists.draft import Line, ListDraft
from tendice_edu.words.wordlist import MIN_WORDS, Entry, shortfall

_PROBLEMS_SHOWN = 5
_EXAMPLE = (Entry("le chat", "cat", gender="m"), Entry("la mer", "sea", gender="f"), Entry("rouge", "red"))
# Each language is shown under its own name.
_MORE_LANGUAGES = {
    **{"it": "Italiano", "pt": "Português", "nl": "Nederlands", "pl": "Polski", "sv": "Svenska"},
    **{"ca": "Català", "cy": "Cymraeg", "tr": "Türkçe", "la": "Latina", "el": "Ελληνικά", "ru": "Русский"},
    **{"uk": "Українська", "ar": "العربية", "zh": "中文", "ja": "日本語"},
}


def languages(current: str | None = None) -> dict[str, str]:
    """Return the names by code. "und" is the standard code for a language that has not been named."""
    names = LANGUAGES | _MORE_LANGUAGES | {"und": _("Another language")}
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
        return _start(self) if self.choosing else _review(self)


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
            h.div(".td-panel.td-stack")[paste, options, buttons], h.div(".td-stack")[about, _saved(editor)]
        ],
    ]


def _saved(editor: Editor) -> h.Node:
    if not editor.saved:
        return None
    buttons = (
        editor.ui.button(
            [h.strong[shown(pack.words.title)], h.small[word_count_text(len(pack.words))]],
            editor.open_saved,
            place,
            kind="td-saved",
        )
        for place, pack in enumerate(editor.saved)
    )
    title = _("Your saved packs")
    return h.div(".td-panel.td-stack.td-le-saved")[
        h.h3[title], parts.scroller(title, h.div(".td-stack")[buttons])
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
    names = (_("Word"), _("Translation"), _("Topic"))
    heading = h.div(".td-le-line.td-le-heading", aria_hidden="true")[(h.span[name] for name in names)]
    lines = (_line(editor, line, number) for number, line in enumerate(editor.lines_in_view(), 1))
    # A new page starts at its top.
    return h.div(data_id=editor.page)[parts.scroller(_("The words"), [heading, lines])]


def _line(editor: Editor, line: Line, number: int) -> h.Element:
    ui, draft = editor.ui, editor.current.draft
    problem = draft.problems.get(line.key)
    labels = (_("Word {number}"), _("Translation {number}"), _("Topic {number}"))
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
        for name, label, text in zip(FIELDS, labels, (line.word, line.translation, line.topic), strict=True)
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
            placeholder=label,
            aria_label=label,
            autocomplete="off",
            autocapitalize="off",
            data_focus=focus,
        )

    newest = editor.just_added[-1:] == [editor.current.draft.next_key - 1] and not editor.asking_to_replace
    return h.form(".td-le-add", editor.ui.on(editor.add))[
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
        bool(work.notes) and [h.h3[_("Notes on your list")], h.ul[(h.li[note] for note in work.notes)]],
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
    work = editor.current
    if work.upload is None or (reading := work.reading) is None:
        return None

    def choice(label: str, name: str, options: dict[str, str], chosen: object) -> h.Element:
        return parts.select(label, name, options, chosen, **editor.ui.on(editor.read_again, name))

    columns = {str(place): f"{place + 1}: {shown(sample)}" for place, sample in reading.samples}
    word, translation = reading.columns
    choices = [
        len(reading.sheets) > 1
        and choice(_("Sheet"), "sheet", {name: name for name in reading.sheets}, reading.sheet),
        len(columns) > 2
        and [
            choice(_("Column of the words"), "words", columns, word),
            choice(
                _("Column of the translations"),
                "translations",
                {"": _("No translations")} | columns,
                translation,
            ),
        ],
        not reading.sheets
        and choice(_("Between word and translation"), "separator", separators(), work.separator),
    ]
    return choices if any(choices) else None
