"""A visitor's open screens, so that coming back to an activity finds it as it was left."""

import logging
from typing import Any

from tendice_edu.errors import TenDiceError
from tendice_edu.locales import _, speaking
from tendice_edu.widgets.home_catalogue import find_activity, open_activity
from tendice_edu.widgets.screen import ScreenWidget

KEPT_SCREENS = 4


class Desk:
    def __init__(self) -> None:
        self._screens: dict[str, tuple[dict[str, Any], ScreenWidget]] = {}

    def open(self, resume: bool, **link: Any) -> ScreenWidget:
        """`link` holds the arguments of `open_activity`. Any failure is a TenDiceError, fit for a child."""
        with speaking(link["language"]):
            activity = find_activity(link["name"])
            try:
                return self._open(activity.name, resume, link)
            except TenDiceError:
                raise
            except Exception as error:
                logging.getLogger("tendice_edu").exception("%s could not be opened", activity.name)
                problem = _("Sorry, “{title}” did not start, and it is not your fault. Tell your teacher.")
                raise TenDiceError(problem.format(title=_(activity.title))) from error

    def _open(self, name: str, resume: bool, link: dict[str, Any]) -> ScreenWidget:
        earlier_link, earlier = self._screens.get(name, (None, None))
        # A report is out of date as soon as somebody practises.
        if earlier is not None and earlier_link == link and name != "report":
            screen = earlier
        else:
            same_game = earlier_link is not None and earlier_link["options"] == link["options"]
            screen = open_activity(**link, resume=resume or same_game)
            if earlier is not None:
                earlier.close()
        self._screens.pop(name, None)
        self._screens[name] = link, screen
        if len(self._screens) > KEPT_SCREENS:
            self._screens.pop(next(iter(self._screens)))[1].close()
        return screen
