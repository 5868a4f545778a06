"""A launcher on the desktop, made by pyshortcuts."""

import re
import shlex
import struct
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tendice_edu import storage
from tendice_edu.art.dice import die
from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _
from tendice_edu.workspace import Workspace

ICON_PIXELS = 256


def png(svg: str, pixels: int = ICON_PIXELS, margin: float = 0, ground: str | None = None) -> bytes:
    """Draw a square icon. `margin` is a share of its width."""
    import typst

    fill = f'rgb("{ground}")' if ground else "none"
    page = f"#set page(width: {pixels}pt, height: {pixels}pt, margin: {margin * pixels}pt, fill: {fill})\n"
    source = page + "#image(bytes(sys.inputs.svg), width: 100%)"
    made = typst.compile(source.encode(), format="png", ppi=72, sys_inputs={"svg": svg})
    return made[0] if isinstance(made, list) else made


def icon_file(svg: str, platform: str) -> tuple[str, bytes]:
    """Return an icon's suffix and content. Windows and macOS each take a PNG inside a small header."""
    image = png(svg)
    if platform == "win32":
        return ".ico", struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(image), 22) + image
    if platform == "darwin":
        return ".icns", struct.pack(">4sI4sI", b"icns", len(image) + 16, b"ic08", len(image) + 8) + image
    return ".png", image


def _desktop_word(word: str) -> str:
    """Quote a word of a desktop entry's Exec line. The line is unescaped twice, so backslashes double."""
    word = word.replace("%", "%%")
    if re.fullmatch(r"[\w%./:=+,@-]+", word):
        return word
    return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\") + '"'


def launch_settings(python: str, words: Sequence[str], platform: str) -> dict[str, object]:
    """pyshortcuts quotes nothing but the program on Windows, and Python's folder may hold a space."""
    arguments = ["-m", "tendice_edu", *words]
    if platform == "win32":
        return {"script": subprocess.list2cmdline(arguments), "executable": python}
    quoted = map(shlex.quote if platform == "darwin" else _desktop_word, [python, *arguments])
    return {"script": " ".join(quoted), "noexe": True}


def make_launcher(name: str, description: str, words: Sequence[str], colour: str) -> Path:
    """Make a launcher for `tendice WORDS`, with a die of this colour as its icon, and return its path."""
    import pyshortcuts

    if pyshortcuts.make_shortcut is None:
        raise TenDiceError(
            _("Launchers can be made on Windows, macOS and Linux. Here, type tendice to start.")
        )
    suffix, icon = icon_file(str(die(5, colour)), sys.platform)
    icon_path = (Workspace.of_user().own / "icons" / f"{colour}{suffix}").absolute()
    storage.write_atomically(icon_path, icon, make_folder=True)
    try:
        made = pyshortcuts.make_shortcut(
            name=name,
            description=description,
            icon=str(icon_path),
            # The window shows the address and the teacher's key, and closing it stops the server.
            terminal=True,
            **launch_settings(sys.executable, words, sys.platform),
        )
    except OSError as error:
        raise storage.file_problem(error, Path(error.filename or pyshortcuts.get_desktop())) from error
    return Path(made.desktop_dir, made.target)
