"""The teacher's own puzzle packs: ordinary pack files in one folder, each with a name for links."""

from functools import lru_cache
from pathlib import Path

from tendice_edu import storage
from tendice_edu.errors import TenDiceError
from tendice_edu.puzzles.packs.pack import FORMAT, VERSION, Pack, read_pack
from tendice_edu.workspace import Workspace


def own_name(path: Path) -> str:
    return f"own-{path.stem.casefold()}"


def own_packs(workspace: Workspace) -> dict[str, tuple[str, Path]]:
    """Return each pack's title and file, by its name."""
    paths = sorted(workspace.puzzle_packs.glob("[!.]*.*"))
    return {own_name(path): (_title(path, storage.stamp(path)), path) for path in paths}


@lru_cache(maxsize=256)
def _title(path: Path, _stamp: object) -> str:
    try:
        return own_pack(path).title
    except TenDiceError:
        return path.stem


def own_pack(path: Path) -> Pack:
    return _proven(storage.read_bytes(path), path.name)


# A whole class opens the same pack, and proving its answers takes time.
_proven = lru_cache(maxsize=4)(read_pack)


def pack_content(pack: Pack) -> bytes:
    """Return a pack's file. A code holds all of its puzzle, the level and the faces too."""
    about = {"title": pack.title, "ages": pack.ages, "curriculum": pack.curriculum}
    body = {key: value for key, value in about.items() if value}
    return storage.dump_document(FORMAT, VERSION, body | {"puzzles": [one.code for one in pack.puzzles]})
