import tendice_edu as td

STAND_IN = """
window.voices = [];
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => voices,
  speak: ({ text, voice }) => said.push(`${voice.name}: ${text}`),
  cancel: () => said.push("stop"),
}) });
window.arrive = (voice) => (voices.push(voice), speechSynthesis.dispatchEvent(new Event("voiceschanged")));
"""


def test_only_a_local_voice_of_the_language_reads(stage):
    screen = stage.show(td.play("5WWY-7H9M-W4R"))
    page, question = screen.page, screen.root.get_by_label("Read the question aloud")
    page.add_init_script(STAND_IN)
    page.reload()
    screen.expect("hidden die")
    for name, lang, local in (("remote", "en-GB", False), ("French", "fr-FR", True), ("ours", "en_GB", True)):
        assert question.is_hidden()
        page.evaluate("arrive", {"name": name, "lang": lang, "localService": local})
    question.click()
    question.click()
    screen.fill("face", "6")
    screen.tap("Hint")
    screen.tap("Another hint")
    assert screen.field("face").input_value() == "6"
    screen.root.get_by_label("Read the hint aloud").click()
    screen.tap("Another hint")
    screen.tap("Show the solution")
    screen.root.get_by_label("Read the explanation aloud").click()
    asked, stopped, hint, moved_on, explanation = page.evaluate("said")
    assert asked.startswith("ours: All these dice together")
    assert stopped == moved_on == "stop"
    assert hint == "ours: Write it down: 19 plus what equals 85."
    assert "Jump on to 20. 19 plus 1 equals 20." in explanation
