"""Routine code only shows our panels. A page leaves it out, and runs it without IPython."""

import ast
from collections.abc import Iterable


def _statements(source: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return None


def _takes_names(call: ast.Call, most: int) -> bool:
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    texts = (isinstance(value, ast.Constant) and isinstance(value.value, str) for value in given)
    return len(given) <= most and all(texts)


def _makes_a_book(value: ast.expr) -> bool:
    match value:
        case ast.Call(func=ast.Name(id="Book")):
            return _takes_names(value, 2)
    return False


def _books(statement: ast.stmt) -> list[str]:
    """The names that a statement gives to a `Book`, whatever its arguments."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id="Book"))):
            return [name]
    return []


def _is_routine(statement: ast.stmt, books: set[str]) -> bool:
    match statement:
        case ast.ImportFrom(module="hanbun.widgets", names=[ast.alias(name="Book")]):
            return True
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)) as call):
            named = isinstance(owner, ast.Name) and owner.id in books
            return (named or _makes_a_book(owner)) and _takes_names(call, 1)
        case ast.Assign(value=value):
            return bool(_books(statement)) and _makes_a_book(value)
    return False


def routine(sources: Iterable[str]) -> set[str]:
    """Those of a page's cells that only make a `Book`, or show its panels by name."""
    readable = {source: body for source in sources if (body := _statements(source)) is not None}
    books = {name for body in readable.values() for line in body for name in _books(line)}
    return {
        source
        for source, body in readable.items()
        if all(_is_routine(statement, books) for statement in body)
    }
