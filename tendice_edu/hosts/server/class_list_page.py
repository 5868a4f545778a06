"""What was read from a class list and what was left out, shown before anybody is added."""

import base64
import binascii
import zlib
from dataclasses import dataclass

from tornado.web import HTTPError

from tendice_edu import markup as h
from tendice_edu import storage
from tendice_edu.hosts import page_parts
from tendice_edu.locales import _, ngettext
from tendice_edu.screens.list_parts.preview import class_preview, note_list
from tendice_edu.spreadsheets.class_list import ClassList
from tendice_edu.ui import parts


@dataclass(frozen=True)
class Sent:
    """A file, and names typed beside it. They ride in the form, so that nothing is kept meanwhile."""

    content: bytes
    name: str
    typed: str = ""

    @classmethod
    def returned(cls, packed: str, name: str, typed: str) -> "Sent":
        try:
            content = zlib.decompressobj().decompress(base64.b64decode(packed), storage.MAX_FILE_BYTES)
        except (binascii.Error, ValueError, zlib.error) as error:
            raise HTTPError(400) from error
        return cls(content, name, typed)

    def fields(self) -> h.Node:
        packed = base64.b64encode(zlib.compress(self.content)).decode()
        values = {"sent": packed, "sent-name": self.name, "names": self.typed}
        return [h.input(type="hidden", name=name, value=value) for name, value in values.items()]


def review(sent: Sent, pupils: ClassList, back: str) -> h.Node:
    """Return the content of the form. `shown-N` tells a changed choice from one that was only looked at."""
    preview, count = pupils.preview, len(pupils.names)
    columns: h.Node = None
    if preview and (len(preview.headings) > 1 or preview.doubts):
        columns = [
            class_preview(preview),
            [
                h.input(type="hidden", name=f"shown-{place}", value=preview.roles.get(place, ""))
                for place in preview.headings
            ],
            h.div[page_parts.submit(_("Read it with these columns"), name="do", value="read")],
        ]
    heading = ngettext("{count} name was read", "{count} names were read", count).format(count=count)
    boxes = (parts.checkbox(name, "pupil", True, value=name) for name in pupils.names)
    return [
        sent.fields(),
        h.h2[_("Check your list")],
        h.p[_("Nobody has been added yet. Untick anyone who is not a pupil.")],
        columns,
        h.h3[heading],
        h.div(".td-preview-names")[boxes],
        bool(pupils.notes) and [h.h3[_("Notes on your list")], note_list(pupils.notes)],
        h.div(".td-row")[
            page_parts.submit(_("Add to the class"), "td-primary", name="do", value="add"),
            h.a(".td-button", href=back)[_("Cancel")],
        ],
    ]
