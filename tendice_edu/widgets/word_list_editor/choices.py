"""The lists of languages and separators that the editor offers."""

from tendice_edu.locales import LANGUAGES, _, pgettext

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
