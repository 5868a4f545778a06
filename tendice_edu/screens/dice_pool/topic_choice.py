"""The two selects that choose the tables and the operation, for the game and for its kit."""

from collections.abc import Mapping

from tendice_edu import markup as h
from tendice_edu.arithmetic.notation import operation_name
from tendice_edu.arithmetic.operations import DIVIDE, MULTIPLY, OPERATIONS, Operation
from tendice_edu.games.dice_pool.tables import USUAL_TABLES, Topic, parse_topic, topic_text
from tendice_edu.locales import _
from tendice_edu.ui import parts
from tendice_edu.ui.session import Attributes


def _value(items: tuple[object, ...]) -> str:
    return ",".join(map(str, items))


def read(fields: Mapping[str, str], topic: Topic) -> Topic:
    """Choosing tables drops an operation that they cannot have."""
    tables = fields.get("tables", _value(topic.tables))
    operation = fields.get("operation", _value(topic.named_operations))
    if tables and operation not in (MULTIPLY, DIVIDE):
        operation = ""
    return parse_topic(tables or None, operation or None)


def draw(topic: Topic, attributes: Attributes) -> h.Node:
    tables = {_value(each): topic_text(Topic(each)) for each in (*USUAL_TABLES, topic.tables) if each}
    offered: list[tuple[Operation, ...]] = [
        (one,) for one in ((MULTIPLY, DIVIDE) if topic.tables else OPERATIONS)
    ]
    chosen = topic.named_operations
    operations = {_value(each): ", ".join(map(operation_name, each)) for each in (*offered, chosen) if each}
    every = _("Both") if topic.tables else _("All four")
    return [
        parts.select(
            _("Times tables"), "tables", {"": _("Ordinary dice")} | tables, _value(topic.tables), **attributes
        ),
        parts.select(_("Operation"), "operation", {"": every} | operations, _value(chosen), **attributes),
    ]
