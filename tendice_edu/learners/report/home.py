"""The page for home: what a child can do, what comes next, and a game. It has no level and no comparison."""

from typing import NamedTuple

from tendice_edu.arithmetic.facts import Fact
from tendice_edu.arithmetic.notation import chain, tables_text
from tendice_edu.arithmetic.operations import ADD, DIVIDE, MULTIPLY, SUBTRACT, Operation
from tendice_edu.errors import FileError
from tendice_edu.learners.coach.table_order import ENGLAND
from tendice_edu.learners.report.findings import fact_text
from tendice_edu.learners.report.groups import Why, need_of
from tendice_edu.learners.report.notes import Notes
from tendice_edu.learners.report.span import Span
from tendice_edu.learners.report.summary import Summary
from tendice_edu.locales import N_, Voice, _, in_voice, listing, ngettext, voice

_EXAMPLES = 4
_CAN = {
    ADD: N_("Add without help, as in {example}."),
    SUBTRACT: N_("Subtract without help, as in {example}."),
    MULTIPLY: N_("Multiply without help, as in {example}."),
    DIVIDE: N_("Divide without help, as in {example}."),
}
_NEXT = {
    ADD: N_("More adding. It helps to start from the largest number, and to look for pairs that make ten."),
    SUBTRACT: N_("More subtracting. It helps to count up from the smaller number."),
    MULTIPLY: N_("More multiplying. It helps to start from a fact that is known, such as five or ten times."),
    DIVIDE: N_("More dividing. It helps to ask which multiplication makes the large number."),
}


class Game(NamedTuple):
    """The `example` is about a roll of these `dice`."""

    title: str
    steps: list[str]
    dice: tuple[int, ...]
    example: list[str]


class HomePage(NamedTuple):
    language: str
    title: str
    lead: str
    dates: str
    sections: list[tuple[str, list[str]]]
    game: Game
    closing: str


def family_language(learner: Summary, problems: list[str] | None = None) -> str:
    """Until one is chosen, it is the language being spoken."""
    try:
        return (learner.own and Notes.read(learner.own).language) or voice().language
    except FileError as error:
        if problems is not None:
            problems.append(f"{learner.name} – {error}")
        return voice().language


def remember_language(learner: Summary, language: str) -> None:
    assert learner.own
    Notes.read_or_new(learner.own)._replace(language=language).keep(learner.own)


def home_page(learner: Summary, span: Span, language: str) -> HomePage:
    # The signs stay those that the child meets in class.
    with in_voice(Voice(language, voice().signs)):
        name, can = learner.name, _can_do(learner)
        first = (_("What {name} can do"), can) if can else (_("Where {name} is now"), [_beginning(learner)])
        return HomePage(
            language,
            _("{name}: news from school").format(name=name),
            _("We practise with dice and games. Here is how it is going, and a game to play together."),
            str(span),
            [(first[0].format(name=name), first[1]), (_("What comes next"), _next(learner))],
            _game(learner),
            _("A few minutes, often, is plenty. Take your time, and ask: “How did you work it out?”"),
        )


def _beginning(learner: Summary) -> str:
    if learner.does_numbers or learner.words:
        return _("{name} has made a start, and has had a go. That is how learning begins.").format(
            name=learner.name
        )
    return _("{name} has not started these puzzles yet. The game below is a good way in.").format(
        name=learner.name
    )


def _can_do(learner: Summary) -> list[str]:
    """A guesser's right answers may be luck, so nothing is claimed for them."""
    if learner.guessing:
        return []
    said = [
        _(_CAN[operation]).format(example=str(skill.example).replace(" ", "\N{NO-BREAK SPACE}"))
        for operation, skill in learner.skills.items()
        if skill.example and skill.latest.unaided >= 3 and skill.latest.share > 0.5
    ]
    if not said and learner.latest.helped >= 3:
        said.append(_("Use a hint to work out a puzzle."))
    if tables := learner.mastery.finished_tables():
        said.append(_("Every fact of: {tables}.").format(tables=tables_text(tuple(tables))))
    if known := sorted(learner.mastery.known(), key=lambda fact: (-fact.result, fact)):
        sentence = ngettext(
            "Recall {count} number fact: {facts}.",
            "Recall {count} number facts, such as {facts}.",
            len(known),
        )
        said.append(sentence.format(count=len(known), facts=_facts(known)))
    if words := [word for some in learner.words.values() for word in some.known]:
        sentence = ngettext(
            "Recognise {count} word: {words}.", "Recognise {count} words, such as {words}.", len(words)
        )
        said.append(sentence.format(count=len(words), words=listing(words[-_EXAMPLES:])))
    return said


def _facts(facts: list[Fact]) -> str:
    return listing(
        [f"{fact_text(fact)}\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}{fact.result}" for fact in facts[:_EXAMPLES]]
    )


def _words_to_learn(learner: Summary) -> list[str]:
    missed = [word for some in learner.words.values() for word in some.tricky]
    met = [
        word
        for some in learner.words.values()
        for word, trace in some.memory.traces.items()
        if not trace.is_known
    ]
    return list(dict.fromkeys([*missed, *met]))[:6]


def _next(learner: Summary) -> list[str]:
    need, said = need_of(learner), []
    if need.why is Why.GUESSING:
        return [_("Taking time over each puzzle, and saying the answer aloud before choosing it.")]
    if need.operation and need.why is not Why.FACTS:
        said.append(_(_NEXT[need.operation]))
    if learner.tricky:
        said.append(_("Becoming sure of {facts}.").format(facts=_facts(learner.tricky)))
    elif need.why is Why.HARD_FACTS:
        said.append(_("The larger times tables, from 6 to 9."))
    if words := _words_to_learn(learner):
        said.append(_("Becoming sure of these words: {words}.").format(words=listing(words)))
    if need.why is Why.READY:
        said.append(_("New words.") if need.language else _("Puzzles with more dice and larger numbers."))
    return said or [_("A few more puzzles, to find the ones that suit best.")]


def _table(learner: Summary) -> int:
    """Return a table with a fact that is being learnt, or else the first that is not finished."""
    tricky = [fact.small for fact in learner.tricky if fact.operation is MULTIPLY]
    order, finished = (7, 8, 12) if learner.is_at_the_top else ENGLAND, learner.mastery.finished_tables()
    return next(iter(tricky or [table for table in order if table not in finished]), order[-1])


def _game(learner: Summary) -> Game:
    need = need_of(learner)
    if need.language:
        return _word_game(learner, need.language)
    operation = need.operation
    if need.why in (Why.HARD_FACTS, Why.READY):
        operation = MULTIPLY
    if operation in (MULTIPLY, DIVIDE):
        return _table_game(operation, _table(learner))
    if operation is SUBTRACT:
        steps = [
            _("You need one die. Each player starts at 30."),
            _("Take turns to roll. Take the number away from your total, and say the calculation aloud."),
            _("If the number is too large, miss that turn. The first to reach exactly 0 wins."),
        ]
        return Game(_("Dive to zero"), steps, (4,), [f"{chain(SUBTRACT, (30, 4))} = 26"])
    steps = [
        _("You need five dice. Take turns to roll them all."),
        _("Look for two or more dice that add up to 10, and say the calculation aloud."),
        _("Score a point for each die that you used. Can you reach 30 points together?"),
    ]
    return Game(_("Make ten"), steps, (5, 3, 2, 6, 6), [f"{chain(ADD, (5, 3, 2))} = 10"])


def _table_game(operation: Operation | None, table: int) -> Game:
    total = f"{chain(ADD, (4, 3))} = 7"
    if operation is MULTIPLY:
        steps = [
            _("You need two dice, and the numbers 2 to 12 on a piece of paper."),
            _("Take turns to roll. Add the dice, and multiply the total by {table}.").format(table=table),
            _("Write the answer under that total. Help each other, until eight numbers have their answer."),
        ]
        return Game(
            _("Roll and multiply"), steps, (4, 3), [total, f"{chain(MULTIPLY, (7, table))} = {7 * table}"]
        )
    steps = [
        _("You need two dice and a cup. One player rolls, and hides the dice under the cup."),
        _("That player adds the dice, multiplies the total by {table}, and says only the answer.").format(
            table=table
        ),
        _("The other divides to find the total. Lift the cup to check, and swap."),
    ]
    return Game(_("Under the cup"), steps, (4, 3), [f"{chain(DIVIDE, (7 * table, table))} = 7", total])


def _word_game(learner: Summary, language: str) -> Game:
    words = list(dict.fromkeys([*_words_to_learn(learner), *learner.words[language].known]))[:6]
    steps = [
        _("You need one die, and six words from school, numbered 1 to 6."),
        _("Take turns to roll in secret. Draw or act the word with that number, without saying it."),
        _("The other player says the word. Carry on until you have found all six."),
    ]
    numbered = [f"{number}. {word}" for number, word in enumerate([*words, *["……"] * 6][:6], 1)]
    return Game(_("Roll a word"), steps, (), numbered)
