"""The site's front page. It shows the tiles at once, in any language, while Python loads behind it."""

import gzip
from pathlib import Path
from typing import Any

from tendice_edu import markup as h
from tendice_edu.hosts import page_parts
from tendice_edu.hosts.site import lite, runtime
from tendice_edu.locales import LANGUAGES, N_, _, speaking
from tendice_edu.screens.catalogue import ACTIVITIES
from tendice_edu.screens.home.tiles import activity_tiles, language_switch

_STATIC = Path(__file__).parent / "static"
# Every screen imports these. Any other wheel is fetched when Python first asks for it.
_AT_THE_START = ("tendice_edu", "markupsafe", "platformdirs", "polib")
# What is so large that it should come with a progress bar.
_BEFORE_OPENING = {"worksheets": ["typst"]}
_NOT_LOADED = N_("Part of the site did not load. Check the network, and reload the page.")


def write_landing(site: Path, lock: dict[str, Any], language: str | None, signs: str | None) -> None:
    files = page_parts.static_files(_STATIC / "site.js", _STATIC / "site.css")
    files |= {name: (_STATIC / name).read_bytes() for name in ("store.js", "wheels.js", "worker.js")}
    folder = f"static/tendice-{page_parts.fingerprint(files)}/"
    (site / folder).mkdir()
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    settings = {"language": language, "signs": signs, "python": _python(site, lock)}
    body: list[h.Node] = [
        # The style hides this, so it shows only where the style is missing.
        h.div("#page")[h.p(".td-unstyled")[_(_NOT_LOADED)]],
        [_template(code) for code in LANGUAGES],
        page_parts.json_script("application/json", settings, id="settings"),
        # JupyterLite reads its settings from every page above its own.
        h.script("#jupyter-config-data", type="application/json", data_jupyter_lite_root=".")["{}"],
        h.noscript[_("Turn on JavaScript in your browser to play.")],
    ]
    page = page_parts.document(_("Dice Pool and 10 Dice"), folder, body)
    (site / "index.html").write_text(page, encoding="utf-8")


def _python(site: Path, lock: dict[str, Any]) -> dict[str, Any]:
    def described(name: str) -> dict[str, object]:
        path = site / lite.PYODIDE_FOLDER / name
        return {"name": name, "size": path.stat().st_size, "stamp": runtime.sha256(path)[:10]}

    def compressed(name: str) -> dict[str, object]:
        # Plain hosts compress nothing, and some would unpack a file that ends in ".gz" by themselves.
        path = site / lite.PYODIDE_FOLDER / name
        path.with_name(f"{name}.bin").write_bytes(gzip.compress(path.read_bytes(), compresslevel=6, mtime=0))
        return described(f"{name}.bin") | {"compressed": True}

    wheels = {name: described(entry["file_name"]) for name, entry in lock["packages"].items()}
    return {
        "folder": f"{lite.PYODIDE_FOLDER}/",
        "info": lock["info"],
        "core": [(compressed if ".asm." in name else described)(name) for name in runtime.CORE_FILES],
        "wheels": {
            module: wheels[name] for name, entry in lock["packages"].items() for module in entry["imports"]
        },
        "atTheStart": _AT_THE_START,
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
    lessons = h.a(".td-button.td-quiet", href=lite.NOTEBOOKS_PAGE, data_on="home")[_("Lesson notebooks")]
    playing = h.span(".td-chip.td-playing", data_on="activity")
    brand = h.div(data_on="home")[page_parts.brand("?")]
    return h.header(".td.td-bar")[h.div(".td-header")[brand, back, progress, playing, lessons]]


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
