"""What only a browser can show: that a view for the wall fills the screen, and can be read from afar."""

import tendice_edu as td

PUZZLE = td.puzzle([4, 1, 2, 3, 6, 5], ["add 7"])
MEASURE = """wall => {
    const box = (selector) => wall.querySelector(selector).getBoundingClientRect();
    const table = box('.td-pz-table'), view = wall.querySelector('[data-wall]');
    return {
        share: (table.width * table.height) / (innerWidth * innerHeight),
        line: box('.td-prompt').height / innerHeight,
        overflow: Math.max(view.scrollHeight - view.clientHeight, view.scrollWidth - view.clientWidth),
    };
}"""


def test_a_puzzle_and_the_answers_of_a_round_fill_the_screen(stage):
    screen = stage.show(td.class_round(PUZZLE))
    screen.check_look()
    for width, height in [(1920, 1080), (1024, 768)]:
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.tap("Full screen")
        screen.button("Leave full screen").wait_for()
        screen.tap("Die showing 6")
        found = screen.root.evaluate(MEASURE)
        assert found["share"] > 0.5
        assert found["line"] > 1 / 25
        assert found["overflow"] <= 1
        screen.tap("Leave full screen")
        screen.button("Full screen").wait_for()
    screen.tap("Show the answers")
    screen.check_look(tallest=768)
    screen.tap("4 + 2 + 1 = 7")
    assert screen.root.evaluate(MEASURE.replace(".td-prompt", ".td-headline"))["overflow"] <= 1
