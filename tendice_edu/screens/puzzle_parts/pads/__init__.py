"""Where an answer is put together. A kind with its own way has a file of its name here, with a `PAD`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from tendice_edu.screens.puzzle_parts.pads.pad import Pad


@cache
def pad_for(kind: str) -> type[Pad]:
    own = f"{__name__}.{kind}"
    pad: type[Pad] = import_module(own if find_spec(own) else f"{__name__}.removal").PAD
    return pad
