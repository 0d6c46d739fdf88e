"""The entry point: streams, arguments, and turning failures into messages and exit codes."""

import gc
import io
import os
import sys
from typing import NoReturn

from scarlog.base.cache import caching
from scarlog.base.errors import ScarlogError
from scarlog.base.printable import printable
from scarlog.base.read_only import OUTSIDE_THE_SANDBOX, is_denial
from scarlog.base.system_text import from_system, storable
from scarlog.credentials.scan import redact


def main() -> None:
    # Collect garbage rarely: records hold no cycles, and scanning them slows a large check.
    gc.set_threshold(200_000)
    _use_utf8(sys.stdin, errors="replace")
    _use_utf8(sys.stdout, errors="backslashreplace")
    _use_utf8(sys.stderr, errors="backslashreplace")
    try:
        run(list(map(_as_text, sys.argv[1:])))
    except (BrokenPipeError, KeyboardInterrupt):
        # Python flushes standard output at exit, and would print an error for a closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
    finally:
        gc.freeze()  # or Python would scan every object several times as it exits


def run(arguments: list[str]) -> None:
    """Run one command. It always ends in SystemExit."""
    from scarlog.cli.group import scarlog  # after `main` has made garbage collection rare

    try:
        with caching():
            scarlog.main(arguments, "scarlog", windows_expand_args=False)
    except BrokenPipeError:
        raise
    except ScarlogError as error:
        _fail(error)
    except OSError as error:
        place = f"{from_system(error.filename)}: " if isinstance(error.filename, str) else ""
        remedy = OUTSIDE_THE_SANDBOX if is_denial(error) else "fix that and run the command again"
        remedy += "; no file is half-written"
        _fail(ScarlogError(f"{place}{error.strerror or error}", remedy))
    except Exception as error:
        if os.environ.get("SCARLOG_DEBUG"):
            raise
        remedy = "run it again with SCARLOG_DEBUG=1, and report what that prints"
        _fail(ScarlogError(f"a bug in scarlog: {error!r}", remedy))


def _use_utf8(stream: object, errors: str) -> None:
    """Records are Unicode, whatever the locale says."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors=errors)


def _as_text(argument: str) -> str:
    """Agents pass UTF-8 under any locale. Other bytes stay as Python decoded them."""
    as_utf8 = from_system(argument)
    if storable(as_utf8) == as_utf8 or os.path.lexists(argument):
        return as_utf8
    return argument


def _fail(error: ScarlogError) -> NoReturn:
    print(f"error: {printable(redact(str(error)))}", file=sys.stderr)
    sys.exit(2)
