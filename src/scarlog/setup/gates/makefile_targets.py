"""Which targets a makefile has rules for, judged from its text. Make is not run."""

import re
from fnmatch import fnmatchcase

from scarlog.base.errors import Unreadable
from scarlog.vcs.snapshot import Snapshot

_TARGETS = re.compile(r"(?m)^([^\s:#=][^:#=\n]*)::?(?![:=])")  # `a b:` or `a::`, but not `a := b`
_PHONY = re.compile(r"(?m)^\.PHONY\s*:(.*)")
_INCLUDE = re.compile(r"(?m)^[ \t]*[s-]?include[ \t]+([^#\n]*)")
_EXPANSION = re.compile(
    r"\$[({](?!wildcard )[^(){}]*[)}]"  # a variable or a call, but not `$(wildcard ...)`
    r"|(?<=\w)\)"  # the bracket that ends `$(wildcard *.mk)`
)
_VARIABLE = re.compile(r"\$[({]([\w-]+)[)}]")


def targets(makefile: str) -> list[str]:
    return _words(_TARGETS, makefile)


def phony_targets(makefile: str) -> list[str]:
    return _words(_PHONY, makefile)


def has_rule(makefile: str, name: str) -> bool:
    """By its own name, or through a variable, as in `TASKS = lint test` and `$(TASKS):`."""
    names = targets(makefile)
    if name in names:
        return True
    joined = _join_continued_lines(makefile)
    for target in names:
        if variable := _VARIABLE.fullmatch(target):
            assignment = re.compile(rf"(?m)^{variable[1]}\s*[:?+]*=(.*)")
            if name in _words(assignment, joined):
                return True
    return False


def has_pattern_rule(makefile: str, name: str) -> bool:
    globs = [target.replace("%", "?*") for target in targets(makefile) if "%" in target]
    return any(fnmatchcase(name, glob) for glob in globs)


def with_includes(snapshot: Snapshot, name: str, text: str) -> str:
    """The text of the makefile `name`, followed by that of each file that it may include."""
    texts = [text]
    pending = [text]
    seen = {name}
    while pending:
        for path in _included_paths(snapshot, pending.pop()):
            if path in seen:
                continue
            seen.add(path)
            try:
                included = snapshot.searchable_text(path)
            except Unreadable:
                continue
            texts.append(included)
            pending.append(included)
    return "\n".join(texts)


def _included_paths(snapshot: Snapshot, makefile: str) -> list[str]:
    """The values of variables are not known, so a file counts by its name, in any folder."""
    with_wildcards = _EXPANSION.sub("*", _join_continued_lines(makefile))
    includes = _words(_INCLUDE, with_wildcards)
    if not includes:
        return []
    globs = {"*.mk"}
    for include in includes:
        glob = include.rpartition("/")[2]
        if glob.strip("*"):  # a bare `*` would match every file
            globs.add(glob)
    paths = []
    for path in snapshot.paths:
        name = path.rpartition("/")[2]
        if any(fnmatchcase(name, glob) for glob in globs):
            paths.append(path)
    return paths


def _join_continued_lines(makefile: str) -> str:
    return makefile.replace("\\\n", " ")


def _words(pattern: re.Pattern[str], text: str) -> list[str]:
    """The words in the pattern's group, over all of its matches."""
    return " ".join(pattern.findall(text)).split()
