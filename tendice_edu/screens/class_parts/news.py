"""Drawing a teacher's screen again after pupils' actions, which must not wait for it."""

import threading

from tendice_edu.ui.session import Ui

_GATHER_SECONDS = 0.1


class News:
    """However much is heard within a moment, it costs one drawing."""

    def __init__(self, ui: Ui) -> None:
        self._ui, self._due = ui, threading.Lock()

    def hear(self) -> None:
        if not self._ui.workspace.served_class:
            # The static site has no threads.
            self._ui.later()
        elif self._ui.is_seen() and self._due.acquire(blocking=False):
            timer = threading.Timer(_GATHER_SECONDS, self._ui.later, [self._due.release])
            timer.daemon = True
            timer.start()
