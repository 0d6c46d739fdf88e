"""What switches a Python test off on every machine. Each answer is empty for a test that runs."""

import ast
from collections.abc import Iterable

Function = ast.FunctionDef | ast.AsyncFunctionDef

_ALWAYS = ("skip", "expectedFailure")
_SKIPS_WHEN = {"skipif": True, "skipIf": True, "xfail": True, "skipUnless": False}
_SKIPPING_CALLS = ("pytest.skip", "pytest.xfail", "skip", "xfail", "self.skipTest")
_SET_UP = ("setUp", "setUpClass", "setUpModule", "setup_method", "setup_class", "setup_module")


class Skips:
    def __init__(self, module: ast.Module) -> None:
        self._variables = _assignments(module.body)  # a mark may be kept in one

    def of_function(self, node: Function) -> str:
        return self._of_marks(node.decorator_list) or _of_statements(node.body)

    def of_scope(self, node: ast.Module | ast.ClassDef) -> str:
        """For all the tests in a module or a class."""
        variables = _assignments(node.body)
        if _constant(variables.get("__test__")) is False:
            return "`__test__ = False`"
        marks = _items(variables.get("pytestmark"))
        if isinstance(node, ast.ClassDef):
            marks += node.decorator_list
        reasons = [self._of_marks(marks), _of_statements(node.body)]
        for child in node.body:
            if isinstance(child, Function) and child.name in _SET_UP:
                reasons.append(_of_statements(child.body))
        return next(filter(None, reasons), "")

    def of_cases(self, node: Function) -> dict[str, str]:
        """For each `pytest.param` that is switched off, by its id."""
        cases = {}
        for decorator in node.decorator_list:
            for call in ast.walk(decorator):
                if not isinstance(call, ast.Call):
                    continue
                options = {keyword.arg: keyword.value for keyword in call.keywords}
                if reason := self._of_marks(_items(options.get("marks"))):
                    parts = [options["id"]] if "id" in options else call.args
                    values = [part.value for part in parts if isinstance(part, ast.Constant)]
                    cases["-".join(map(str, values))] = reason
        return cases

    def _of_marks(self, marks: Iterable[ast.expr]) -> str:
        for mark in marks:
            if isinstance(mark, ast.Name):
                mark = self._variables.get(mark.id, mark)
            name = _dotted(mark.func if isinstance(mark, ast.Call) else mark)
            last_part = name.rpartition(".")[2]
            if last_part in _ALWAYS:
                return f"`{name}`"
            if last_part in _SKIPS_WHEN and _condition(mark) is _SKIPS_WHEN[last_part]:
                return f"`{name}`"
        return ""


def _condition(mark: ast.expr) -> bool | None:
    """None if it is only known at run time. A mark without a condition always holds."""
    if not isinstance(mark, ast.Call):
        return True
    named = [keyword.value for keyword in mark.keywords if keyword.arg == "condition"]
    given = [*mark.args, *named]
    return _constant(given[0]) if given else True


def _constant(node: ast.expr | None) -> bool | None:
    """pytest evaluates a text as code, so only numbers and truth values are constants."""
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return bool(node.value)
    return None


def _of_statements(body: list[ast.stmt]) -> str:
    """A call that skips, outside any condition and before any `return`."""
    for position, statement in enumerate(body):
        name = ""
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            name = _dotted(statement.value.func)
        elif isinstance(statement, ast.Raise) and statement.exc:
            raised = statement.exc
            name = _dotted(raised.func if isinstance(raised, ast.Call) else raised)
        if name in _SKIPPING_CALLS or name.endswith("SkipTest"):
            return "" if any(map(_may_return, body[:position])) else f"`{name}`"
    return ""


def _may_return(statement: ast.stmt) -> bool:
    if isinstance(statement, Function | ast.ClassDef):
        return False
    return any(isinstance(node, ast.Return) for node in ast.walk(statement))


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _assignments(body: list[ast.stmt]) -> dict[str, ast.expr]:
    values = {}
    for statement in body:
        if isinstance(statement, ast.Assign):
            for target in statement.targets:
                values[_dotted(target)] = statement.value
    return values


def _items(node: ast.expr | None) -> list[ast.expr]:
    if isinstance(node, ast.List | ast.Tuple):
        return list(node.elts)
    return [node] if node else []
