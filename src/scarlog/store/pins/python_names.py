"""The names in a Python file that pytest could run, found without running the file."""

import ast
import warnings
from typing import NamedTuple


class PythonNames(NamedTuple):
    """Names are spelt as pytest does: `TestCart::test_add`."""

    lines: dict[str, int]  # of each function, class, and variable that is named like a test
    inheriting: list[str]  # the classes that may inherit tests from another file


def read_python_names(text: str) -> PythonNames | None:
    """None for a file that this Python cannot parse, which may be written for a newer one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    names = PythonNames({}, [])
    _collect(names, module, prefix="")
    return names


def _collect(names: PythonNames, parent: ast.AST, prefix: str) -> None:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names.lines[prefix + node.name] = node.lineno
        elif isinstance(node, ast.ClassDef):
            class_name = prefix + node.name
            names.lines[class_name] = node.lineno
            for base in node.bases:
                _inherit(names, class_name, ast.unparse(base))
            _collect(names, node, f"{class_name}::")
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Name) and target.id.lower().startswith("test"):
                    names.lines[prefix + target.id] = node.lineno
        elif isinstance(node, ast.stmt | ast.ExceptHandler):  # such as `if` or `try`
            _collect(names, node, prefix)


def _inherit(names: PythonNames, class_name: str, base: str) -> None:
    """Give a class the members of its base, or note that they are not all in this file."""
    members = [(name, line) for name, line in names.lines.items() if name.startswith(f"{base}::")]
    for name, line in members:
        names.lines[class_name + name.removeprefix(base)] = line
    is_known = base in names.lines or base.endswith(("TestCase", "object"))
    if not is_known or base in names.inheriting:
        names.inheriting.append(class_name)
