"""The screen on which a teacher turns a list of words into a pack."""

from pathlib import Path

from tendice_edu.chance import seed_or_drawn
from tendice_edu.locales import _
from tendice_edu.screens.word_list_editor.pages import EditorScreen
from tendice_edu.ui.session import Screen, Ui
from tendice_edu.words.lists.packs import open_pack
from tendice_edu.words.wordlist import WordList


def word_list_editor(ui: Ui, pack: str | Path | WordList | None = None, *, seed: int | None = None) -> Screen:
    """Paste or upload a word list, check and mend what was understood, and save it as a pack.

    `pack` opens a built-in pack, a saved one or a file at once. `language` is that of the instructions,
    and `seed` picks the dice that are shown as a sample.
    """
    words = None if pack is None else open_pack(pack, ui.workspace.word_packs)
    dice_seed = seed_or_drawn(seed)
    ui.title = _("Your own word list")
    return EditorScreen(ui, words, dice_seed)
