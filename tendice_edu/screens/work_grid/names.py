"""The switch that replaces pupils' names, so that the grid can be projected."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tendice_edu import storage
from tendice_edu.learners.classroom import Member
from tendice_edu.learners.store.names import name_key
from tendice_edu.locales import _


class Names:
    """While the empty file `switch` exists, grids open with the names hidden, even after a restart."""

    def __init__(self, switch: Path | None) -> None:
        self._switch = switch
        self.are_hidden = bool(switch and storage.stamp(switch))
        self.numbers: dict[str, int] = {}
        """Drawn by chance. A key may spell a name, so these stand for the pupils in the page."""
        self._members: Sequence[Member] = ()

    def meet(self, members: Sequence[Member]) -> None:
        self._members = members
        new = [member.key for member in members if member.key not in self.numbers]
        secrets.SystemRandom().shuffle(new)
        self.numbers |= {key: number for number, key in enumerate(new, len(self.numbers) + 1)}

    def toggle(self) -> None:
        self.are_hidden, self.numbers = not self.are_hidden, {}
        self.meet(self._members)
        if self._switch:
            with suppress(OSError):
                self._switch.parent.mkdir(parents=True, exist_ok=True)
                self._switch.touch() if self.are_hidden else self._switch.unlink()

    def shown(self, member: Member) -> str:
        return _("Pupil {number}").format(number=self.numbers[member.key]) if self.are_hidden else member.name

    def masked(self, text: str) -> str:
        """Take the names, and the first names, out of a title or of what a pupil has typed."""
        if not (self.are_hidden and self._members):
            return text
        names = {part for one in self._members for part in (one.name, one.name.split()[0])}
        present = sorted((name for name in names if name_key(name) in name_key(text)), key=len, reverse=True)
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, present))})(?!\w)"
        return re.sub(pattern, "…", text, flags=re.IGNORECASE) if present else text
