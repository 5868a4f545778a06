"""Giving a learner their progress as a file, to hand in or to load elsewhere."""

from tendice_edu.learners.store.journal import Journal
from tendice_edu.learners.store.names import SUFFIX, download_name
from tendice_edu.learners.store.progress import MEDIA_TYPE
from tendice_edu.locales import _
from tendice_edu.ui.session import Ui


def download_progress(ui: Ui, journal: Journal) -> None:
    ui.download(f"progress-{download_name(journal.profile.name)}{SUFFIX}", journal.export(), MEDIA_TYPE)
    ui.notify(_("Your progress is in your downloads."), "good")
