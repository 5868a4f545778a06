"""The kinds of puzzle, in teaching order. Each is one file behind the protocol in `kind.py`."""

from tendice_edu.puzzles.kinds.choose import BestCard
from tendice_edu.puzzles.kinds.clear import Clear
from tendice_edu.puzzles.kinds.combine import Combine
from tendice_edu.puzzles.kinds.every import Every
from tendice_edu.puzzles.kinds.find import Find
from tendice_edu.puzzles.kinds.kind import Kind
from tendice_edu.puzzles.kinds.missing import Missing
from tendice_edu.puzzles.kinds.most import Most

KINDS: dict[str, Kind] = {
    kind.name: kind for kind in (Find(), Most(), Every(), Missing(), BestCard(), Clear(), Combine())
}
MIXED = tuple(name for name, kind in KINDS.items() if kind.in_the_mix)
