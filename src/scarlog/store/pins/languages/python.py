"""Python: pytest and unittest."""

import ast
import warnings

from scarlog.store.pins.languages.declaration import Declaration
from scarlog.store.pins.languages.python_skips import Function, Skips

_Names = tuple[str, ...]


def read_python(source: str) -> list[Declaration] | None:
    """Each function, each class, and each variable that is named like a test.

    None for a file that this Python cannot parse, which may be written for a newer one.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    reader = _Reader(Skips(module))
    reader.collect(module, groups=(), off=reader.skips.of_scope(module))
    return list(reader.found.values())


class _Reader:
    def __init__(self, skips: Skips) -> None:
        self.skips = skips
        self.found: dict[_Names, Declaration] = {}
        self._own_skips: dict[_Names, str] = {}  # without those of the class

    def collect(self, parent: ast.AST, groups: _Names, off: str) -> None:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, Function):
                self._add_function(node, (*groups, node.name), off)
            elif isinstance(node, ast.ClassDef):
                self._add_class(node, (*groups, node.name), off)
            elif isinstance(node, ast.Assign):
                for target in node.targets:
                    if isinstance(target, ast.Name) and target.id.lower().startswith("test"):
                        self._add(_declared(node, (*groups, target.id), off))
            elif isinstance(node, ast.stmt | ast.ExceptHandler):  # such as `if` or `try`
                self.collect(node, groups, off)

    def _add(self, declaration: Declaration) -> None:
        self.found[declaration.names] = declaration

    def _add_function(self, node: Function, names: _Names, off: str) -> None:
        self._own_skips[names] = self.skips.of_function(node)
        declaration = _declared(node, names, self._own_skips[names] or off)
        is_helper = not node.name.startswith("test") or _is_fixture(node)
        self._add(declaration._replace(cases_off=self.skips.of_cases(node), is_helper=is_helper))

    def _add_class(self, node: ast.ClassDef, names: _Names, off: str) -> None:
        off = self.skips.of_scope(node) or off
        inherits = False
        for base in map(ast.unparse, node.bases):
            inherits |= not self._inherit(names, base, off)
        self._add(_declared(node, names, off)._replace(is_group=True, inherits=inherits))
        self.collect(node, names, off)

    def _inherit(self, names: _Names, base: str, off: str) -> bool:
        """Give a class the members of its base. Returns whether they are all in this file."""
        if (base,) not in self.found:
            return base.endswith(("TestCase", "object"))
        for member in list(self.found.values()):
            if len(member.names) > 1 and member.names[0] == base:
                new_names = (*names, *member.names[1:])
                self._own_skips[new_names] = self._own_skips.get(member.names, "")
                self._add(member._replace(names=new_names, off=self._own_skips[new_names] or off))
        return not self.found[(base,)].inherits


def _is_fixture(node: Function) -> bool:
    """pytest does not collect a fixture, even one named `test_app`."""
    for decorator in node.decorator_list:
        name = ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)
        if name.rpartition(".")[2] == "fixture":
            return True
    return False


def _declared(node: ast.stmt, names: _Names, off: str) -> Declaration:
    return Declaration(names, node.lineno, node.end_lineno or node.lineno, off=off)
