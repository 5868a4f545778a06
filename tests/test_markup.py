import random

import htpy
import pytest
from markupsafe import Markup

from tendice_edu import markup

TEXTS = ["", "plain", "<b>Zoë</b>", "a \"b\" & 'c'", "&amp;", Markup("<i>kept</i>"), 0, 7, True, False, None]
CLASSES = ["one two", "", None, ["a", {"b": True, "c": False}, None], {"d": 0}, '"><script>']


def page(h, luck, depth=0):
    """Build the same random tree with either library."""
    tag = luck.choice(["div", "p", "input", "textarea", "img", "html"])
    selector = luck.choice([[], [".a.b"], ["#only"], ["#both.c"]])
    mapping = {"data-action": luck.choice(TEXTS)}
    named = {"aria_label": luck.choice(TEXTS), "class_": luck.choice(CLASSES), "for_": luck.choice(TEXTS)}
    element = getattr(h, tag)(*selector, mapping, **dict(luck.sample(sorted(named.items()), 2)))
    if tag in ("input", "img"):
        return element
    children = [
        page(h, luck, depth + 1) if depth < 3 else luck.choice(TEXTS) for _ in range(luck.randrange(3))
    ]
    return element[luck.choice(TEXTS), (child for child in children), [[luck.choice(TEXTS)]]]


def test_it_writes_what_htpy_writes():
    for seed in range(500):
        assert str(page(markup, random.Random(seed))) == str(page(htpy, random.Random(seed)))


@pytest.mark.parametrize("content", [1.5, object()])
def test_content_that_is_no_text_is_refused(content):
    with pytest.raises(TypeError):
        markup.p[content]
