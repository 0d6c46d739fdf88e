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
# Lines of template code for one file. They are counted, not timed, so that results never vary.
_STEP_LIMIT = 3_000_000
_OVERRIDE = "<override>"  # starts the file name in the frames of a repository's own templates
_TOO_LARGE = "it needs too much memory"


class TemplateFault(Exception):
    def __init__(self, template: str, line: int, message: str) -> None:
        super().__init__(message)
        self.template = template
        self.line = line
        self.message = message


class _Exhausted(BaseException):
    """A template has passed a limit.

    It is not an Exception, since Jinja swallows those while it compiles, and Python stops calling
    a trace function once it has raised.
    """


class Sandbox(ImmutableSandboxedEnvironment):
    """Overrides come first. `packaged/NAME` always names the template that ships with scarlog."""

    intercepted_binops = frozenset({"*", "**"})

    def __init__(self, overrides: dict[str, str], packaged: str) -> None:
        self._overrides = overrides
        shipped = FileSystemLoader(packaged)
        own = FunctionLoader(self._load_override)
        super().__init__(
            loader=ChoiceLoader([own, shipped, PrefixLoader({"packaged": shipped})]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        # These two are random, and output has to depend on the sources alone.
        del self.globals["lipsum"]
        del self.filters["random"]

    def _load_override(self, name: str) -> tuple[str, str, None] | None:
        """The source and its file name, as Jinja's FunctionLoader takes them."""
        if name not in self._overrides:
            return None
        return self._overrides[name], _OVERRIDE + name, None

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        size_of_product = _size_of(left) * _size_of(right)
        if operator == "**" or size_of_product > _OUTPUT_LIMIT:
            raise SecurityError(f"the result of `{operator}` could be too large")
        return super().call_binop(context, operator, left, right)

    def fill(self, name: str, values: dict[str, Any]) -> str:
        previous_trace = sys.gettrace()
        try:
            if self._overrides:  # before compiling, which already works out constant expressions
                sys.settrace(_step_counter())
            pieces = []
            size = 0
            for piece in self.get_template(name).generate(values):
                pieces.append(piece)
                size += len(piece)
                if size > _OUTPUT_LIMIT:
                    raise SecurityError("the output is too large")
            return "".join(pieces)
        except TemplateSyntaxError as error:
            message = f"not a valid template: {error.message}"
            raise TemplateFault(error.name or name, error.lineno, message) from None
        except (Exception, _Exhausted) as error:  # a template's expressions can raise anything
            sys.settrace(previous_trace)  # or the counter could raise again in the next lines
            template, line = _place_of(error) or (name, 1)
            raise TemplateFault(template, line, f"the template failed: {_reason(error)}") from None
        finally:
            sys.settrace(previous_trace)


def _size_of(operand: Any) -> float:
    if isinstance(operand, int | float):
        return abs(operand)
    return len(operand)


def _reason(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return _TOO_LARGE
    if isinstance(error, _Exhausted):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _place_of(error: BaseException) -> tuple[str, int] | None:
    """The innermost override that was running, and its line."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if _OVERRIDE in frame.f_code.co_filename:
            # Jinja maps a traceback to the template's lines for an Exception, not for _Exhausted.
            if template := frame.f_globals.get("__jinja_template__"):
                line = template.get_corresponding_lineno(line)
            return os.path.basename(frame.f_code.co_filename).removeprefix(_OVERRIDE), line
    return None


def _step_counter() -> Callable[..., Any]:
    """A function for `sys.settrace` that stops a template at the limits."""
    steps = 0

    def count(frame: FrameType, event: str, argument: object) -> Callable[..., Any] | None:
        nonlocal steps
        steps += 1
        if steps > _STEP_LIMIT:
            raise _Exhausted("it loops for too long")
        memory_in_use, _peak = tracemalloc.get_traced_memory()
        if memory_in_use > MEMORY_LIMIT:
            raise _Exhausted(_TOO_LARGE)
        return count if frame.f_code.co_filename.startswith(_OVERRIDE) else None

    return count
