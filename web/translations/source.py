"""Finds every message in the source: `Text` and `counted` in Python, `_` and `ngettext` in HTML."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[2]
PACKAGES = ("engine", "table", "web")
"""The packages whose words reach a page. The command line speaks English."""


@dataclass(frozen=True)
class Use:
    """One place that says a message."""

    forms: tuple[str, ...]
    """The English template, then its plural if it has one."""
    file: str


def uses(root: Path = ROOT) -> Iterator[Use]:
    readers = {".py": _in_python, ".html": _in_template}
    files = (path for package in PACKAGES for path in (root / package).rglob("*"))
    for path in sorted(files, key=Path.as_posix):
        if path.suffix in readers:
            for forms in readers[path.suffix](path.read_text(encoding="utf-8")):
                if forms and forms[0]:
                    yield Use(forms, path.relative_to(root).as_posix())


def _in_python(source: str) -> Iterator[tuple[str, ...]]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in ("Text", "counted"):
            literals = [each.value for each in call.args[:2] if isinstance(each, ast.Constant)]
            yield tuple(each for each in literals if isinstance(each, str))


def _in_template(source: str) -> Iterator[tuple[str, ...]]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in ("_", "ngettext"):
            yield tuple(each.value for each in call.args[:2] if isinstance(each, nodes.Const))
