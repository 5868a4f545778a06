"""The site's front page. It shows the tiles at once, in any language, while Python loads behind it."""

from pathlib import Path
from typing import Any

from tendice_edu import markup as h
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.site import bytecode, licences, lite, offline
from tendice_edu.locales import LANGUAGES, N_, _, speaking
from tendice_edu.screens.catalogue import ACTIVITIES
from tendice_edu.screens.home.tiles import activity_tiles, language_switch

_STATIC = Path(__file__).parent / "static"
# What is so large that it should come with a progress bar.
_BEFORE_OPENING = {"worksheets": ["typst"]}
# These are small, and some screens import them, so they are kept for use with no network.
_KEPT_FROM_THE_START = ("charset_normalizer", "et_xmlfile", "openpyxl", "segno")
_NOT_LOADED = N_("Part of the site did not load. Check the network, and reload the page.")


def write_static(site: Path) -> str:
    """Write the page's own files, and return their folder."""
    files = page_parts.static_files(_STATIC / "site.js", _STATIC / "site.css")
    files["pages.js"] = (_STATIC / "keeping.js").read_bytes() + files["pages.js"]
    files |= {name: (_STATIC / name).read_bytes() for name in ("store.js", "wheels.js", "worker.js")}
    files |= offline.icons()
    folder = f"static/tendice-{page_parts.fingerprint(files)}/"
    (site / folder).mkdir()
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    return folder


def write_landing(
    site: Path, static: str, lock: dict[str, Any], rest: list[str], language: str | None, signs: str | None
) -> list[str]:
    """Return the files that the page needs with no network. `rest` are the library's late modules."""
    python = _python(site / lite.PYODIDE_FOLDER, lock, rest)
    settings = {"language": language, "signs": signs, "python": python}
    body: list[h.Node] = [
        # The style hides this, so it shows only where the style is missing.
        h.div("#page")[h.p(".td-unstyled")[_(_NOT_LOADED)]],
        [_template(code) for code in LANGUAGES],
        page_parts.json_script("application/json", settings, id="settings"),
        # JupyterLite reads its settings from every page above its own.
        h.script("#jupyter-config-data", type="application/json", data_jupyter_lite_root=".")["{}"],
        h.noscript[_("Turn on JavaScript in your browser to play.")],
    ]
    links = [
        h.link(rel="manifest", href=offline.MANIFEST),
        h.link(rel="apple-touch-icon", href=f"{static}icon-{offline.ICON_PIXELS[0]}.png"),
    ]
    page = page_parts.document(_("Dice Pool and 10 Dice"), static, body, links=links)
    (site / "index.html").write_text(page, encoding="utf-8")
    small = [wheel for module, wheel in python["wheels"].items() if module in _KEPT_FROM_THE_START]
    return [
        "index.html",
        offline.MANIFEST,
        *(static + path.name for path in (site / static).iterdir()),
        *(python["folder"] + file["name"] for file in (*python["core"], python["rest"], *small)),
    ]


def _python(folder: Path, lock: dict[str, Any], rest: list[str]) -> dict[str, Any]:
    def described(name: str) -> dict[str, object]:
        return {"name": name, "size": (folder / name).stat().st_size, "stamp": offline.stamp(folder / name)}

    engine = ["pyodide.asm.mjs.bin", "pyodide.asm.wasm.bin"]
    for name in engine:
        bytecode.write_compressed(folder / name, (folder / name.removesuffix(".bin")).read_bytes())
    return {
        "folder": f"{lite.PYODIDE_FOLDER}/",
        "info": lock["info"],
        "core": [described(name) for name in ("pyodide.mjs", *engine, bytecode.LIBRARY, bytecode.PACKAGES)],
        "wheels": {
            module: described(entry["file_name"])
            for entry in lock["packages"].values()
            for module in entry["imports"]
            if module not in bytecode.AT_THE_START
        },
        "rest": described(bytecode.REST_OF_LIBRARY) | {"modules": rest},
        "beforeOpening": _BEFORE_OPENING,
    }


def _template(language: str) -> h.Element:
    with speaking(language):
        return h.template(data_language=language, data_title=_("Dice Pool and 10 Dice"))[
            _bar(), h.main[_troubles(), _home(), _stage()]
        ]


def _bar() -> h.Element:
    back = h.a(".td-button", href="?", data_on="activity")[
        h.span(aria_hidden="true")["←"], _("All activities")
    ]
    progress = h.label(".td-progress", hidden=True)[_("Getting ready…"), h.progress(max=1)]
    lessons = h.a(".td-button.td-quiet", href=lite.notebooks_page())[_("Lesson notebooks")]
    playing = h.span(".td-chip.td-playing", data_on="activity")
    credits = h.a(".td-button.td-quiet", href=licences.PAGE)[_("Licences")]
    brand = h.div(data_on="home")[page_parts.brand("?")]
    parts = [brand, back, progress, _keeping(), playing, h.div(".td-row", data_on="home")[lessons, credits]]
    return h.header(".td.td-bar")[h.div(".td-header")[parts]]


def _keeping() -> h.Node:
    """site.js shows each part for as long as it is true."""
    advice = [
        h.p[_("The newest work of these is only in this browser:"), " ", h.b(data_uncopied=True)],
        h.p(data_when="fleeting")[_("The browser may erase it. Safari does so after seven days away.")],
        h.p[_("To keep a copy, choose Practice, My progress, Download. Lists and packs have their own.")],
    ]
    return h.div(".td-keeping")[
        h.button(".td-button", type="button", data_when="update", hidden=True)[_("Update the site")],
        h.span(".td-chip", data_when="offline", data_on="home", hidden=True)[_("Works offline")],
        h.details(data_when="uncopied", hidden=True)[
            h.summary(".td-button")[_("No copy yet")], h.div(".td-panel.td-stack")[advice]
        ],
    ]


def _troubles() -> h.Element:
    messages = {
        "file": _("This page cannot run from a file. Put its folder on a web server, and open it there."),
        "browser": _("This browser cannot run the activities. Update it, or try another browser."),
        "network": _(_NOT_LOADED),
        "stopped": _("The activity stopped answering. Reload the page to carry on."),
        "unsaved": _("This browser is not keeping your progress. Download it before you close the page."),
        "refused": "",
    }
    return h.div(".td.td-troubles", role="alert")[
        (
            h.p(".td-notice.td-problem", data_trouble=name, hidden=True)[text]
            for name, text in messages.items()
        )
    ]


def _home() -> h.Element:
    def tile(name: str) -> h.Element:
        title, is_game = _(ACTIVITIES[name].title), ACTIVITIES[name].is_game
        return h.a(
            ".td-home-tile",
            href=f"?activity={name}",
            data_tile=name,
            data_title=title,
            data_resumable=is_game,
        )

    def language(code: str) -> h.Element:
        return h.a(".td-button", href=f"?language={code}", data_speak=code)

    return h.div(".td.td-page.td-front", data_on="home")[
        h.div(".td-stack")[
            h.div(".td-header")[h.h1(tabindex=-1)[_("What shall we play?")], language_switch(language)],
            h.div("#screen.td-corner"),
            h.nav(".td-home-tiles", aria_label=_("Activities"))[activity_tiles(tile)],
            h.nav(".td-home-extras", aria_label=_("For teachers and parents"))[
                activity_tiles(tile, for_teacher=True)
            ],
        ]
    ]


def _stage() -> h.Element:
    return h.div(".td-stage", data_on="activity")[
        h.h1(".td-hidden", tabindex=-1),
        page_parts.loading(h.progress(max=1, aria_label=_("Getting ready…"))),
        h.div("#screen"),
    ]
