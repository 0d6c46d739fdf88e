"""From one commit to what the index keeps of it."""

from scarlog.base.layout import BESIDE_ENDINGS, YAML_ENDINGS, stem
from scarlog.history.commit_text import errors_quoted, reverted_by, subject_and_body
from scarlog.history.records import Details, Noted
from scarlog.history.traces import Trace, checksums, trace_of
from scarlog.lint.fixes.classify import fixed_paths
from scarlog.lint.fixes.shipped import is_test
from scarlog.lint.fixes.signs import files_with_new_rust_tests
from scarlog.matching.topics import topics_of, words_of
from scarlog.store.project import Project
from scarlog.vcs.commit_stream import ReadCommit
from scarlog.vcs.edits import Edits

_MOST_FILES_TRACED = 12  # a fix in more is a sweep, and is about no one place
_BODY_COMPARED = 600  # characters


def noted(
    project: Project, read: ReadCommit, rank: int, edits: Edits
) -> tuple[Noted | None, Details | None]:
    """Only a fix has details."""
    commit = read.commit
    fixed = _without_mere_moves(read, fixed_paths(project, commit, edits, or_probably=True))
    entries = tuple(stem(path) for path in commit.paths if _is_new_entry(project, read, path))
    if not (fixed or entries or read.renames or "revert" in commit.message.lower()):
        return None, None
    subject, body = subject_and_body(commit.message)
    note = Noted(
        commit.id,
        rank,
        read.time,
        read.day,
        subject,
        renames=tuple((old, new) for new, old in read.renames.items()),
        entries=entries,
        reverts=reverted_by(subject, body),
    )
    if not fixed:
        return note, None
    traces = [Trace()] * len(fixed)
    if len(fixed) <= _MOST_FILES_TRACED:
        traces = [_trace(read, edits, path) for path in fixed]
    tests = [path for path in commit.paths if is_test(path) and read.files[path][1].exists]
    note = note._replace(
        files=tuple(fixed),
        tests=tuple(dict.fromkeys([*tests, *files_with_new_rust_tests(commit, edits)])),
        wrote=tuple(trace.wrote for trace in traces),
        replaced=tuple(trace.replaced for trace in traces),
        errors=errors_quoted(subject, body),
    )
    names = checksums(name for trace in traces for name in trace.names)
    functions = tuple(trace.functions for trace in traces)
    words = tuple(sorted(words_of(body[:_BODY_COMPARED])))
    return note, Details(body, functions, names, topics_of(subject), words)


def _without_mere_moves(read: ReadCommit, paths: list[str]) -> list[str]:
    """A renamed file counts once, under its new name."""
    old_names = set(read.renames.values())
    return [path for path in paths if path not in old_names] or paths


def _is_new_entry(project: Project, read: ReadCommit, path: str) -> bool:
    if not path.endswith(YAML_ENDINGS) or read.files[path][0].exists or path in read.renames:
        return False
    return path.endswith(BESIDE_ENDINGS) or project.layout.is_record(path)


def _trace(read: ReadCommit, edits: Edits, path: str) -> Trace:
    new = edits.of(path)
    old = edits.of(read.renames.get(path, path))
    return trace_of(old.before or "", new.after or "") if old and new else Trace()
