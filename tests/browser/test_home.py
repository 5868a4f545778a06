import pytest

import tendice_edu as td
from tendice_edu import home as show_home
from tendice_edu.screens.catalogue import TILES


@pytest.mark.parametrize(("width", "dark", "language"), [(1024, False, "de"), (390, True, "de")])
def test_the_tiles_fit(stage, width, dark, language):
    screen = stage.show(show_home(language=language).children[0], width, dark=dark)
    assert screen.root.locator(".td-home-tile").count() == len(TILES) == 13
    screen.check_look()


def test_every_tile_opens_its_screen_in_the_chosen_language(stage):
    box = show_home(signs="·")
    screen = stage.show(box.children[0], hands="keyboard")
    screen.tap("Français")
    titles = set()
    for name in TILES:
        screen.tap(screen.action(f"open:{name}"))
        opened = box.children[1]
        assert opened.page["language"] == "fr"
        titles.add(opened.page["title"])
        screen.tap(screen.action("back"))
        assert len(box.children) == 1
    assert len(titles) == len(TILES)


def test_an_activity_that_is_left_stays_as_it_was(stage):
    box = show_home("puzzles", operation="multiply", tables=[6, 7], seed=1)
    first = box.children[1]
    assert first.page["html"] == td.play(operation="multiply", tables=[6, 7], seed=1).page["html"]
    screen = stage.show(box.children[0], 390, hands="touch")
    screen.check_look()
    screen.tap("All activities")
    screen.tap(screen.action("open:puzzles"))
    assert box.children[1]._session is first._session


@pytest.mark.parametrize(
    ("activity", "options", "message"),
    [
        ("chess", {}, "must be one of dice-pool"),
        ("puzzles", {"levl": 2}, "must be one of pack, kind"),
        ("puzzles", {"level": 6}, "must be one of 1, 2"),
        ("puzzles", {"pack": "adding", "level": 2}, "Clear the others"),
        ("practice", {"tables": "7" * 500}, "too long"),
        (None, {"level": 2}, "no option “level”"),
    ],
)
def test_bad_options_are_refused(activity, options, message):
    with pytest.raises(td.TenDiceError, match=message):
        show_home(activity, **options)
