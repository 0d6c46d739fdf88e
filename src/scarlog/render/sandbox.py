"""The Jinja environment for templates that a stranger's pull request may have written."""

import os
import sys
import traceback
import tracemalloc
from collections.abc import Callable
from types import FrameType
from typing import Any

from jinja2 import (
    ChoiceLoader,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateSyntaxError,
)
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from scarlog.base.layout import INSTRUCTION_LIMIT

_OUTPUT_LIMIT = 16 * INSTRUCTION_LIMIT
MEMORY_LIMIT = 8 * _OUTPUT_LIMIT
_STEP_LIMIT = (
    3_000_000  # lines of template code for one file; counted, not timed, so that results never vary
)
_OVERRIDE = "<override>"
_TOO_LARGE = "it needs too much memory"


class TemplateFault(Exception):
    def __init__(self, template: str, line: int, message: str) -> None:
        super().__init__(message)
        self.template, self.line, self.message = template, line, message


class _Exhausted(BaseException):
    """Not an Exception: Jinja swallows those while it compiles, and Python stops counting after the first."""


class Sandbox(ImmutableSandboxedEnvironment):
    """Overrides come first. `packaged/NAME` always names the template that ships with scarlog."""

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, overrides: dict[str, str], packaged: str) -> None:
        shipped = FileSystemLoader(packaged)
        own = FunctionLoader(
            lambda name: (overrides[name], _OVERRIDE + name, None) if name in overrides else None
        )
        loader = ChoiceLoader([own, shipped, PrefixLoader({"packaged": shipped})])
        super().__init__(
            loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self.keep_trailing_newline = True
        self._untrusted = bool(overrides)
        del self.globals["lipsum"], self.filters["random"]  # output depends on the sources alone

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [
            abs(side) if isinstance(side, int | float) else len(side) for side in (left, right)
        ]
        if operator == "**" or sizes[0] * sizes[1] > _OUTPUT_LIMIT:
            raise SecurityError(f"the result of `{operator}` could be too large")
        return super().call_binop(context, operator, left, right)

    def fill(self, name: str, values: dict[str, Any]) -> str:
        previous = sys.gettrace()
        try:
            if self._untrusted:  # before compiling, which already works out constant expressions
                sys.settrace(_step_counter())
            template = self.get_template(name)
            pieces, size = [], 0
            for piece in template.generate(values):
                pieces.append(piece)
                if (size := size + len(piece)) > _OUTPUT_LIMIT:
                    raise SecurityError("the output is too large")
            return "".join(pieces)
        except TemplateSyntaxError as error:
            raise TemplateFault(
                error.name or name, error.lineno, f"not a valid template: {error.message}"
            ) from None
        except (
            Exception,
            _Exhausted,
        ) as error:  # a template can raise whatever its expressions can
            sys.settrace(
                previous
            )  # or the counter could raise again, while the fault is being described
            culprit, line = _place_of(error) or (name, 1)
            raise TemplateFault(culprit, line, f"the template failed: {_reason(error)}") from None
        finally:
            sys.settrace(previous)


def _reason(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return _TOO_LARGE
    return str(error) if isinstance(error, _Exhausted) else f"{type(error).__name__}: {error}"


def _place_of(error: BaseException) -> tuple[str, int] | None:
    """The innermost override that was running, and its line."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if _OVERRIDE in frame.f_code.co_filename:
            # Jinja has put the template's own lines into the traceback of an Exception, but not of _Exhausted.
            if template := frame.f_globals.get("__jinja_template__"):
                line = template.get_corresponding_lineno(line)
            return os.path.basename(frame.f_code.co_filename).removeprefix(_OVERRIDE), line
    return None


def _step_counter() -> Callable[..., Any]:
    steps = 0

    def count(frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        nonlocal steps
        if (steps := steps + 1) > _STEP_LIMIT:
            raise _Exhausted("it loops for too long")
        if tracemalloc.get_traced_memory()[0] > MEMORY_LIMIT:
            raise _Exhausted(_TOO_LARGE)
        return count if frame.f_code.co_filename.startswith(_OVERRIDE) else None

    return count
