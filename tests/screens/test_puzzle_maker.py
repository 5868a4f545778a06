"""Make your own: building a puzzle, passing it on, and a teacher's packs."""

import re

import pytest

import tendice_edu as td
from tendice_edu.chance import Chance
from tendice_edu.learners.assignments import Assignments
from tendice_edu.learners.classroom import Classroom
from tendice_edu.puzzles.kinds import KINDS
from tendice_edu.puzzles.packs.pack import load_pack, read_pack
from tendice_edu.screens.play import play
from tendice_edu.screens.puzzle_maker import puzzle_maker
from tendice_edu.screens.work import work
from tendice_edu.workspace import Workspace
from tests.learners.screens import Visit
from tests.printing.reading import CODE, Pdf

CODES = ["6WF9-HYT5", "9N3-DP9-9H2", "5H8X-F4V-66F"]


def build(visit, kind, dice, cards):
    visit.tap(f"choose_kind:{kind}", *["add_card"] * (len(cards) - 2))
    for value in dice:
        visit.tap(f"add_die:{value}") if value <= 12 else visit.tap("add_typed_die", die=str(value))
    fields = {}
    for place, (operation, goal) in enumerate(cards):
        fields |= {f"operation-{place}": operation, f"goal-{place}": str(goal)}
    return visit.tap("change_card", **fields)


def code_of(visit):
    found = re.search(r'td-pz-id" translate="no">([^<]+)', visit.session.page["html"])
    return found and found[1]


def saved():
    packs = map(load_pack, Workspace.of_user().puzzle_packs.glob("*"))
    return {pack.title: [puzzle.code for puzzle in pack.puzzles] for pack in packs}


def with_pack(codes=CODES, title="Friday"):
    return Visit(puzzle_maker).tap("open_packs").tap("add_codes", title=title, codes="\n".join(codes))


@pytest.mark.parametrize("kind", KINDS)
def test_any_kind_is_built_graded_and_opened_by_a_friend(kind):
    [model] = td.generate(kind, level=3, count=1, seed=2, faces=20)
    visit = build(Visit(puzzle_maker), kind, filter(None, model.dice), model.cards)
    made = td.from_code(code_of(visit))
    assert (made.identity, made.level) == (model.identity, 3)
    assert "It has an answer! Level 3 of 5: Swimming." in visit.text
    assert code_of(visit.reloaded()) == made.code
    friend = Workspace.of_user().of_pupil("bo", "Bo")
    for screen in (puzzle_maker, play):
        assert Visit(screen, workspace=friend).tap("open_code", code=made.code.lower()).puzzle == made


@pytest.mark.parametrize(
    ("kind", "dice", "cards", "why_not"),
    [
        ("find", [5], [("add", 7)], "It needs at least 2."),
        ("find", [5, 2], [("add", "seven")], "Type a whole number as the goal"),
        ("find", [5, 2], [("add", 9999999)], "Type a whole number as the goal"),
        ("find", [5, 2], [("divide", 2)], "No dice fit the card “Divide to make 2”."),
        ("most", [5, 2, 4, 3], [("add", 7)], "One way must use more dice than any other."),
        ("every", [5, 2], [("add", 7)], "5 + 2 = 7 is the only way"),
        ("missing", [4], [("subtract", 2)], "could show 2 or 6"),
        ("choose", [5, 2], [("add", 7), ("add", 7)], "Two of the cards are the same."),
        ("clear", [5, 2, 3, 4, 1], [("add", 7), ("multiply", 2)], "cannot empty the pool"),
        ("combine", [1, 1, 1], [("any", 24)], "These dice cannot make 24"),
    ],
)
def test_what_is_no_puzzle_says_why_and_has_no_code(kind, dice, cards, why_not):
    visit = build(Visit(puzzle_maker), kind, dice, cards)
    assert why_not in visit.text
    assert (code_of(visit), visit.offers("try_it"), visit.offers("add_to_pack")) == (None, False, False)


def test_whatever_is_tapped_a_code_opens_the_dice_on_show():
    chance, visit, codes = Chance(1), Visit(puzzle_maker), set()
    for _tap in range(400):
        offers = [name for name in visit.session.ui.offers if re.match("(add|take)_(die|card)|choose", name)]
        visit.tap(chance.choice(offers), **{f"goal-{chance.below(4)}": str(chance.below(25))})
        if code := code_of(visit):
            shown = re.findall(r'aria-label="Take away the (\d+)', visit.session.page["html"])
            assert [str(die) for die in td.from_code(code).dice if die] == shown
            codes.add(code)
        if not visit.offers("add_die:1") and chance.below(2):
            visit.tap("empty_pool")
    assert len(codes) > 30


def test_a_friends_puzzle_is_recorded_and_ones_own_is_not():
    visit = build(Visit(puzzle_maker, learner="Ada"), "find", [5, 2, 4], [("add", 7)])
    code = code_of(visit)
    assert "5 + 2 = 7" in visit.tap("try_it").solve().text
    assert (code_of(visit.tap("back")), td.Coach("Ada").attempts) == (code, [])
    visit = visit.tap("open_code", code=CODES[0]).reloaded().solve().tap("next_puzzle", "choose_again")
    assert (code_of(visit), len(td.Coach("Ada").attempts)) == (code, 1)


def test_a_pupil_has_no_way_to_the_teachers_packs():
    teacher, pupil = with_pack(), Workspace.of_user().of_pupil("bo", "Bo")
    visit = Visit(puzzle_maker, workspace=pupil, bookmark=teacher.session.page["bookmark"])
    build(visit, "find", [5, 2], [("add", 7)])
    assert not [name for name in visit.session.ui.offers if "pack" in name]
    assert "Friday" not in visit.text + Visit(play, workspace=pupil).text


def test_a_teacher_collects_orders_and_removes_puzzles():
    first, second, third = CODES
    visit = with_pack([f"{first} {second}", "9n3 dp9 9h2", "5H8X-F4V-66X"], "<b>Friday’s</b>")
    assert "2 puzzles were added. 1 was in the pack already." in visit.text
    assert re.search("<textarea[^>]*>5H8X-F4V-66X<", visit.session.page["html"])
    visit.tap("add_codes", codes=third)
    own = code_of(build(visit.tap("make"), "find", [5, 2], [("add", 7)]))
    assert not visit.tap("add_to_pack").offers("add_to_pack")
    visit.tap("open_packs", f"move:{own}:-1", f"move:{first}:1", f"remove:{third}")
    assert saved() == {"<b>Friday’s</b>": [second, first, own]}
    visit.reloaded().tap(f"move:{own}:-1")
    visit.tap("undo", title="Monday")
    assert saved() == {"Monday": [second, own, first, third]}
    visit.tap("delete_pack")
    assert saved() == {}
    visit.tap("undo").tap("new_pack").tap("add_codes", title="Monday!", codes=first)
    assert saved() == {"Monday": [second, own, first, third], "Monday!": [first]}


def test_a_pack_is_played_set_and_printed_in_its_order():
    order, workspace = CODES[::-1], Workspace.of_user()
    td.Coach("Ada").record(td.from_code(CODES[0]), correct=True)
    visit = with_pack(order)
    assert Visit(play).tap("open_own_pack", own="own-friday").puzzle.code == order[0]
    assert visit.tap("go:play").puzzle.code == order[0]
    visit.tap("finish", "choose_again", "go:set_work", "set_work")
    [task] = Assignments(Classroom.of(workspace)).all()
    assert (task.title, list(task.codes)) == ("Friday", order)
    assert Visit(work, id=task.id, learner="Ada").puzzle.code == order[0]
    visit.tap("back", "go:print_sheets")
    [file] = visit.session.receive({"action": "download", "step": visit.session.page["step"]})
    assert (file.name, CODE.findall(Pdf(file.content).texts[0])) == ("friday.pdf", order)


def test_a_long_pack_file_is_taken_in_changed_and_downloaded_with_all_that_it_had():
    entries = ", ".join(f'{{ dice = [{die}, 1], card = "add {die + 1}" }}' for die in range(1, 61))
    content = f'title = "Long"\nages = [7, 9]\ncurriculum = "Y3"\npuzzles = [{entries}]'.encode()
    before, visit = read_pack(content, "long.toml"), Visit(puzzle_maker).tap("open_packs")
    session = visit.session
    session.receive({"action": "upload_pack", "step": session.page["step"], "file": "long.toml"}, [content])
    visit.tap("turn:50", f"move:{before.puzzles[50].code}:-1", f"move:{before.puzzles[50].code}:1")
    visit.tap(f"remove:{before.puzzles[59].code}")
    [file] = session.receive({"action": "download", "step": session.page["step"]})
    after = read_pack(file.content, file.name)
    assert (after.ages, after.curriculum, after.puzzles) == ((7, 9), ("Y3",), before.puzzles[:59])


def test_a_code_may_follow_a_name_and_a_bad_one_is_named():
    visit = with_pack([f"Ada: {CODES[0]}", "Bo: 6WF9-HYT6"])
    assert "1 puzzle was added. What is left in the box needs mending. Bo: 6WF9-HYT6 – " in visit.text


def test_a_damaged_pack_is_named_and_left_alone():
    with_pack()
    [path] = Workspace.of_user().puzzle_packs.iterdir()
    path.write_text("{ broken")
    visit = build(Visit(puzzle_maker), "find", [5, 2], [("add", 7)])
    assert "“friday.txt” cannot be read as a pack" in visit.tap("open_packs").text
    visit.tap("new_pack").tap("add_codes", title="Friday", codes=CODES[0])
    assert path.read_text() == "{ broken"
