"""Importing this loads everything that a kernel needs. Kernels forked afterwards share that memory."""

import gc
import multiprocessing
from contextlib import suppress

import tendice_edu
from tendice_edu.classroom.serve.kernel_side import run as run
from tendice_edu.locales import LANGUAGES, _, speaking
from tendice_edu.widgets.home_catalogue import ACTIVITIES

for _activity in ACTIVITIES.values():
    if not _activity.for_teacher:
        # A screen that cannot be imported is reported when it is opened, and the others still work.
        with suppress(Exception):
            getattr(tendice_edu, _activity.screen)
    for _language in LANGUAGES:
        with speaking(_language):
            _(_activity.title)

# Only the process that kernels are copied from has no parent. A lone kernel loads just what it needs.
if multiprocessing.parent_process() is None:
    with suppress(Exception):
        # This loads the tables of concepts, which every language uses.
        tendice_edu.guess(["taxi", "hotel"])

# The collector would otherwise write to every shared page.
gc.freeze()
