"""A notebook's widgets, used with no browser."""

import base64
import re
from xml.etree import ElementTree


def svg_of(widget):
    """Return the picture that a saved notebook keeps. A browser draws it only if it is well-formed."""
    bundle = widget._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    assert "application/vnd.jupyter.widget-view+json" in data
    return ElementTree.fromstring(base64.b64decode(re.search(r'base64,([^"]+)', data["text/html"])[1]))


def text_of(widget):
    return " ".join(svg_of(widget).find(".//{*}div").itertext())


def press(chooser, name):
    session = chooser._session
    session.receive({"action": f"press:{list(chooser._options).index(name)}", "step": session.page["step"]})
    assert not session.page["notices"]
    return chooser._opened[name]
