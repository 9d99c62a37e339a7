"""Renaming what would clash in one file. In the lab, each step has a namespace of its own."""

import ast
import builtins
import io
import symtable
import tokenize
from collections.abc import Iterator, Mapping
from itertools import pairwise


def kept_apart(steps: Mapping[str, str]) -> Iterator[str]:
    """Yield each step's code, with a new name for whatever would replace something in use.

    A step's key is the name of the function that it is there to define.
    """
    in_use = {
        name
        for code in steps.values()
        for name in _globals_read(symtable.symtable(code, "", "exec"))
    }
    taken = dict.fromkeys([*dir(builtins), *steps], "")
    for step, code in steps.items():
        bound = dict(_bindings(ast.parse(code)))
        clashes = {
            name
            for name, origin in bound.items()
            if name != step
            and name in in_use & taken.keys()
            and (not origin or origin != taken[name])
        }
        taken = bound | taken
        yield _renamed(code, {name: f"{name}_for_{step}" for name in clashes})


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    """Yield the names that functions look up at the top level, when they are called."""
    for inner in scope.get_children():
        yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from _globals_read(inner)


def _bindings(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Yield each name that is set outside any function, with what it is imported from, if it is."""
    if isinstance(node, ast.Import):
        for each in node.names:
            package = each.name.partition(".")[0]
            yield (each.asname, each.name) if each.asname else (package, package)
    elif isinstance(node, ast.ImportFrom):
        yield from ((each.asname or each.name, f"{node.module}.{each.name}") for each in node.names)
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name, ""
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id, ""
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _bindings(child)


def _renamed(code: str, new_names: Mapping[str, str]) -> str:
    nodes, lines = list(ast.walk(ast.parse(code))), io.StringIO(code).readlines()
    # Tokens count characters and syntax trees count bytes, so these are matched by line and name.
    imported = {(n.lineno, n.name): n.asname for n in nodes if isinstance(n, ast.alias)}
    tokens = tokenize.generate_tokens(io.StringIO(f"\n{code}").readline)
    for before, token in reversed(list(pairwise(tokens))):
        name, (row, start), (_, end) = token.string, token.start, token.end
        if token.type != tokenize.NAME or name not in new_names or before.string in (".", "from"):
            continue
        new = new_names[name]
        if (row - 1, name) in imported and before.string != "as":
            new = name if imported[row - 1, name] else f"{name} as {new}"
        lines[row - 2] = lines[row - 2][:start] + new + lines[row - 2][end:]
    return "".join(lines)
