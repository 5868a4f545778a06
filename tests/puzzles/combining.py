"""The kind `combine` by brute force, from its definition alone. It shares no code with the package.

A tree is a number, or (left, sign, right).
"""

import ast
from itertools import permutations

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPPOSITE = dict(zip("+-*/", "-+/*", strict=True))


def outcome(left, sign, right):
    """Return the result of a step, or None if it is not a whole number, 0 or more."""
    if sign == "/":
        return left // right if right and left % right == 0 else None
    made = left + right if sign == "+" else left - right if sign == "-" else left * right
    return made if made >= 0 else None


def worth(tree):
    if isinstance(tree, int):
        return tree
    left, right = worth(tree[0]), worth(tree[2])
    return None if left is None or right is None else outcome(left, tree[1], right)


def leaves(tree):
    return [tree] if isinstance(tree, int) else leaves(tree[0]) + leaves(tree[2])


def read(text):
    """Take a written calculation apart with Python's own grammar."""

    def tree(node):
        return (
            node.value
            if isinstance(node, ast.Constant)
            else (tree(node.left), _SIGNS[type(node.op)], tree(node.right))
        )

    return tree(ast.parse(text.strip().translate(str.maketrans("−×÷", "-*/")), mode="eval").body)


def typed(tree):
    return str(tree) if isinstance(tree, int) else f"({typed(tree[0])}{tree[1]}{typed(tree[2])})"


def trees_of(numbers):
    """Return every allowed tree with the numbers in this order, each with its value."""
    if len(numbers) == 1:
        return [(numbers[0], numbers[0])]
    return [
        ((left, sign, right), made)
        for cut in range(1, len(numbers))
        for rights in [trees_of(numbers[cut:])]
        for left, one in trees_of(numbers[:cut])
        for right, other in rights
        for sign in "+-*/"
        if (made := outcome(one, sign, other)) is not None
    ]


def _neighbours(tree):
    """Yield the trees that are one swap or one regrouping away."""
    if isinstance(tree, int):
        return
    left, sign, right = tree
    alike = (sign, _OPPOSITE[sign])
    if sign in "+*":
        yield right, sign, left
    if isinstance(left, tuple) and left[1] in alike:
        yield left[0], left[1], (left[2], sign if left[1] in "+*" else _OPPOSITE[sign], right)
    if isinstance(right, tuple) and right[1] in alike:
        yield (left, sign, right[0]), right[1] if sign in "+*" else _OPPOSITE[right[1]], right[2]
    yield from ((other, sign, right) for other in _neighbours(left))
    yield from ((left, sign, other) for other in _neighbours(right))


def same_as(tree):
    """Return every tree that reordering and regrouping can turn this one into."""
    found, waiting = {tree}, [tree]
    while waiting:
        new = set(_neighbours(waiting.pop())) - found
        found |= new
        waiting += new
    return frozenset(found)


def every_way(dice, goal):
    """Return a set of trees for each different way."""
    left = {tree for order in set(permutations(dice)) for tree, made in trees_of(order) if made == goal}
    ways = set()
    while left:
        ways.add(way := same_as(left.pop()))
        left -= way
    return ways


def lists_every_way(puzzle):
    """Tell whether a puzzle's JSON has each way once, and each as an allowed calculation."""
    [card], trees = puzzle["cards"], [read(answer["expression"]) for answer in puzzle["answer"]]
    ways = every_way(puzzle["dice"], card["goal"])
    allowed = all(worth(tree) == card["goal"] for tree in trees)
    return allowed and len(trees) == len(ways) and set(map(same_as, trees)) == ways
