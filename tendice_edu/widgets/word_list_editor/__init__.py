"""The screen on which a teacher turns a list of words into a pack."""

from pathlib import Path

from tendice_edu.chance import seed_or_drawn
from tendice_edu.locales import _, speaking
from tendice_edu.widgets.screen import ScreenWidget
from tendice_edu.widgets.word_list_editor.editor import Editor
from tendice_edu.words.packs import open_pack
from tendice_edu.words.wordlist import WordList


def word_list_editor(
    pack: str | Path | WordList | None = None, *, language: str | None = None, seed: int | None = None
) -> ScreenWidget:
    """Paste or upload a word list, check and mend what was understood, and save it as a pack.

    `pack` opens a built-in pack, a saved one or a file at once. `language` is that of the instructions,
    and `seed` picks the dice that are shown as a sample.
    """
    with speaking(language):
        words = None if pack is None else open_pack(pack)
        dice_seed = seed_or_drawn(seed)
        return ScreenWidget(lambda ui: Editor(ui, words, dice_seed), _("Your own word list"))
