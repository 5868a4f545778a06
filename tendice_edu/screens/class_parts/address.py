"""The class's address, for the foot of a printed sheet."""

from urllib.parse import urlsplit

from tendice_edu.ui.session import Ui


def class_address(ui: Ui) -> str | None:
    """An address of this computer alone would lead a child nowhere."""
    address = ui.class_link("", {}) if ui.class_link else None
    return None if urlsplit(address or "").hostname in ("localhost", "127.0.0.1", "::1") else address
