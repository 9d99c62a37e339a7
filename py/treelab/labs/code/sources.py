"""The text of the given code, the starters and the reference's solutions, as students see it."""

import ast
import pkgutil
from functools import cache

from treelab.labs.code.spec import Name

PHONE_COLUMNS = 44


@cache
def solution(name: Name | str) -> str:
    """Return a function of solutions.py, without its annotations."""
    return _text(_definitions()[name])


def starter(name: Name) -> str:
    """Return a function's signature and docstring, with its body left to write."""
    opening, docstring, _ = solution(name).split('"""', 2)
    return f'{opening}"""{docstring}"""\n    ...\n'


def given() -> str:
    """Return the code that every exercise may use."""
    node = _definitions()["Node"]
    imports = "from dataclasses import dataclass\n\nimport numpy as np\n"
    return "\n\n".join([imports, f"@dataclass(eq=False)\n{_text(node)}", solution("leaves")])


@cache
def _lines() -> list[str]:
    source = pkgutil.get_data("treelab.labs.code", "solutions.py") or b""
    return source.decode().splitlines(keepends=True)


@cache
def _definitions() -> dict[str, ast.FunctionDef | ast.ClassDef]:
    body = ast.parse("".join(_lines())).body
    return {each.name: each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)}


def _text(definition: ast.FunctionDef | ast.ClassDef) -> str:
    lines = _lines()[: definition.end_lineno]
    functions = [each for each in ast.walk(definition) if isinstance(each, ast.FunctionDef)]
    for function in sorted(functions, key=lambda each: -each.lineno):
        assert function.returns
        lines[function.lineno - 1 : function.returns.end_lineno] = [_signature(function)]
    return "".join(lines[definition.lineno - 1 :])


def _signature(function: ast.FunctionDef) -> str:
    opening = f"{' ' * function.col_offset}def {function.name}("
    lines = [opening]
    for argument in function.args.args:
        if len(lines[-1]) + len(argument.arg) + 2 > PHONE_COLUMNS:
            lines[-1:] = [lines[-1].rstrip(), " " * 8]
        lines[-1] += f"{argument.arg}, "
    return "\n".join(lines).removesuffix(", ") + "):\n"
