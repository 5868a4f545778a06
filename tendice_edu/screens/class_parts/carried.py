"""Where no server holds an assignment, its link carries all of it."""

import base64
import zlib
from dataclasses import replace

from tendice_edu import storage
from tendice_edu.errors import FileError, TenDiceError
from tendice_edu.learners.assignments import OWN_LEVEL, Assignment, parse_assignment
from tendice_edu.locales import _
from tendice_edu.screens.catalogue import LONGEST_WORK, PRACTICE, WORDS
from tendice_edu.words.builtin import PACK_NAMES


def carried(work: Assignment, key: str = "") -> dict[str, str]:
    """Return the options of the link. It names nobody, and has the questions of the pupil with this key."""
    codes, is_own_list = work.codes_for(key), work.options.get("pack") not in PACK_NAMES
    if work.activity == WORDS and is_own_list and not codes:
        raise TenDiceError(_("With your own list, each pupil needs their own link. Add the learners first."))
    if work.activity == WORDS and not is_own_list and "seed" in work.options and not key:
        # The seed deals them again, and keeps the link short enough for a QR code.
        codes = ()
    alone = replace(
        work, total=len(codes) or work.total, pupils=None, codes=codes, own_codes={}, closed=False
    )
    text = base64.urlsafe_b64encode(zlib.compress(alone.encode(), 9)).decode().rstrip("=")
    if len(text) > LONGEST_WORK:
        raise TenDiceError(_("This work is too long for a link. Print it, or set fewer questions."))
    return {"id": work.id, "work": text}


def has_a_link_each(work: Assignment) -> bool:
    """A pupil's own level is found again on their device, but not their own questions or list of words."""
    is_own_list = work.activity == WORDS and work.options.get("pack") not in PACK_NAMES
    is_dealt_there = work.options.get("level") == OWN_LEVEL and not is_own_list
    return bool(work.own_codes) and work.activity != PRACTICE and not is_dealt_there


def unpacked(work_id: str, text: str) -> Assignment:
    """Both come from a stranger."""
    try:
        packed = base64.urlsafe_b64decode(text + "==")
        content = zlib.decompressobj().decompress(packed, storage.MAX_FILE_BYTES)
        if not (work_id.isascii() and work_id.isalnum()):
            raise ValueError(work_id)
        return replace(parse_assignment(content, work_id), pupils=None, own_codes={})
    except (ValueError, zlib.error, FileError) as error:
        raise damaged_link() from error


def damaged_link() -> TenDiceError:
    return TenDiceError(_("Part of this link is missing. Ask your teacher for it again."))
