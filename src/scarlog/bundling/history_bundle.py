"""The bundle of the old fixes: each file's repeats, and the errors that messages quote."""

import contextlib
from collections.abc import Iterator

from scarlog.base.private_files import FILE_MODE, make_private_folder
from scarlog.base.stamps import path_stamp
from scarlog.bundling.hint_rows import CuedHint, hint_rows
from scarlog.history.commit_text import quoted
from scarlog.history.index import history_of
from scarlog.history.overview import SHORT_ID
from scarlog.history.records import History, OldFix, Repeat
from scarlog.local.bundle import (
    HISTORY_BUNDLE,
    KNOWN_HEAD,
    Row,
    bundle_path,
    open_bundle,
    write_bundle,
)
from scarlog.local.database import DatabaseError
from scarlog.matching.hints import FAILURE, FILE, Hint, error_cues, file_cues
from scarlog.store.project import Project

_REPEATS_OF_A_FILE = 2
_FIXES_OF_A_REPEAT = 2
_MOST_ERRORS = 500  # of the latest fixes
_FILES_SHOWN = 3


def refresh_history_bundle(project: Project, history: History | None = None) -> None:
    """A hook never builds this one, so each command that has read the history does."""
    from filelock import FileLock

    repo = project.repo
    history = history or history_of(project)
    known = [history.head, len(history.fixes), path_stamp(repo.head_log)]
    if bundle := open_bundle(repo, HISTORY_BUNDLE):
        with contextlib.closing(bundle):
            if bundle.get(KNOWN_HEAD) == known:
                return
    rows: list[Row] = [(KNOWN_HEAD, "", known), *_rows(history)]
    lock = FileLock(f"{bundle_path(repo, HISTORY_BUNDLE)}.lock", mode=FILE_MODE)
    with contextlib.suppress(OSError, DatabaseError):  # a read-only clone
        make_private_folder(repo.private())
        with lock:
            write_bundle(repo, HISTORY_BUNDLE, rows, stamps={})


def _rows(history: History) -> Iterator[Row]:
    reverted = {link.of for link in history.reverts}
    standing = {fix.commit: fix for fix in history.fixes if fix.commit not in reverted}
    by_file: dict[str, list[Repeat]] = {}
    for repeat in history.repeats:
        by_file.setdefault(repeat.files[0], []).append(repeat)
    yield from hint_rows(FILE, (_of_file(*item, standing) for item in by_file.items()))
    with_errors = [fix for fix in standing.values() if fix.errors]
    yield from hint_rows(FAILURE, map(_of_error, with_errors[:_MOST_ERRORS]))


def _named(fix: OldFix) -> str:
    return f"{fix.commit[:SHORT_ID]} ({fix.day}) {quoted(fix.subject)}"


def _of_file(path: str, repeats: list[Repeat], standing: dict[str, OldFix]) -> CuedHint:
    lines = []
    for repeat in repeats[:_REPEATS_OF_A_FILE]:
        place = f" in {repeat.function}" if repeat.function else ""
        lines.append(f"- {len(repeat.commits)} fixes about {quoted(repeat.topic)}{place}, such as:")
        fixes = [standing[commit] for commit in repeat.commits if commit in standing]
        lines += [f"  {_named(fix)}" for fix in fixes[:_FIXES_OF_A_REPEAT]]
    hint = Hint(name=f"history:{path}", text="\n".join(lines), source="`scarlog history`")
    return hint, file_cues(hint.name, [path])


def _of_error(fix: OldFix) -> CuedHint:
    files = quoted(", ".join(fix.files[:_FILES_SHOWN]), length=200)
    source = f"`git show {fix.commit[:SHORT_ID]}`"
    hint = Hint(
        name=fix.commit, text=f"- {_named(fix)}, in {files}", source=source, written=fix.time
    )
    return hint, error_cues(hint.name, fix.errors)
