"""The entry point: streams, arguments, and turning failures into messages and exit codes."""

import contextlib
import gc
import io
import os
import sys

from scarlog.base.errors import ScarlogError
from scarlog.base.native import bytes_of, restart_as_utf8, storable
from scarlog.base.text import printable
from scarlog.credentials.scan import redact


def main() -> None:
    restart_as_utf8()
    gc.set_threshold(
        200_000
    )  # records hold no cycles, and scanning them again and again slows a large check
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # records are Unicode whatever the locale says
            stream.reconfigure(
                encoding="utf-8", errors="replace" if stream is sys.stdin else "backslashreplace"
            )
    try:
        _run([_as_utf8(argument) for argument in sys.argv[1:]])
    except (BrokenPipeError, KeyboardInterrupt):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or the last flush would fail again, aloud
        sys.exit(1)
    except ScarlogError as error:
        _fail(str(error))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(
            f"{place}{error.strerror or error}\n  help: mend that and run the command again; no file is half-written"
        )
    except Exception as error:
        if os.environ.get("SCARLOG_DEBUG"):
            raise
        _fail(
            f"a bug in scarlog: {error!r}\n  help: run it again with SCARLOG_DEBUG=1, and report what that prints"
        )


def _run(arguments: list[str]) -> None:
    if arguments in (["check"], ["check", "--staged"]):
        from scarlog.cli.quick_check import quick_check

        # All is written and flushed by then, and freeing thousands of records one by one would take a tenth of the run.
        os._exit(quick_check(staged="--staged" in arguments))
    from scarlog.cli.group import scarlog

    scarlog.main(arguments, "scarlog", windows_expand_args=False)


def _as_utf8(argument: str) -> str:
    """An argument that is not UTF-8 was typed in the locale's encoding, unless it names a file as it stands."""
    if storable(argument) != argument and not os.path.lexists(argument):
        import locale

        with contextlib.suppress(UnicodeError):
            return bytes_of(argument).decode(locale.getencoding())
    return argument


def _fail(message: str) -> None:
    print(f"error: {printable(redact(message))}", file=sys.stderr)
    sys.exit(2)
