import re

import pytest

import tendice_edu as td


def curve(plot):
    path = re.findall(r'<path d="(M[^"]*L[^"]*)"', plot._repr_html_())[-1]
    return [tuple(map(float, point.split())) for point in path[1:].split("L")]


def test_the_line_follows_the_share_so_far():
    plot = td.plot_chance([True, False, None, td.best_removal([4, 3], "add", 7)], td.odds("add", 7, dice=2))
    assert str(plot) == "Lucky rolls: 2 out of 4 (50%). The dashed line is the exact chance, about 17%."
    (_, full), *others = curve(plot)
    [(_, none), _] = curve(td.plot_chance([False, False]))
    assert [(none - y) / (none - full) for _, y in others] == pytest.approx([1 / 2, 1 / 3, 1 / 2], abs=0.001)


def test_a_long_experiment_makes_a_small_picture():
    assert len(curve(td.plot_chance([True, False] * 50_000))) <= 1001


@pytest.mark.parametrize(
    ("results", "exact", "cause"),
    [
        ([], None, "empty"),
        (0.5, None, "must be a list"),
        ([True], 49, "from 0 to 1"),
        ([True], "1/2", "“1/2”"),
    ],
)
def test_bad_input_is_refused(results, exact, cause):
    with pytest.raises(td.TenDiceError, match=cause):
        td.plot_chance(results, exact)
