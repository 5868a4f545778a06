"""Chromium says which font it really drew with."""

import pytest

import tendice_edu as td

SAMPLE = "Größe ẞ, cœur « Noël » ¿ñ? „Łucja“ ‘Ștefan’ Dvořák Åsa Işık – 0123456789 + − × ÷ · = …"


def fonts_of(page, selector):
    page.evaluate("document.body.offsetWidth, document.fonts.ready.then(() => document.body.offsetWidth)")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return {font["postScriptName"] for font in tools.send("CSS.getPlatformFontsForNode", node)["fonts"]}


@pytest.mark.parametrize(
    ("selector", "style"), [(".td-body", "Regular"), (".td-button", "Bold"), (".td-art text", "Bold")]
)
def test_european_names_and_school_signs_are_drawn_in_the_shipped_font(stage, selector, style):
    page = stage.show(td.play(kind="find", seed=1)).page
    page.locator(selector).first.evaluate("(element, text) => element.textContent = text", SAMPLE)
    assert fonts_of(page, selector) == {f"TendiceScreen-{style}"}
