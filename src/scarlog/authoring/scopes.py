"""The scope of an instruction file, as an area's `paths`."""

from scarlog.matching.globs import literal_glob
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import COPILOT
from scarlog.vcs.snapshot import Snapshot


def scope_of(file: InstructionFile, snapshot: Snapshot) -> tuple[str, ...]:
    globs = [value.text for value in file.globs]
    if file.kind == COPILOT:
        return from_shell_globs(globs, file.base, snapshot)
    return _from_root(globs, file.base)


def from_shell_globs(globs: list[str], base: str, snapshot: Snapshot) -> tuple[str, ...]:
    """Cursor's or Copilot's globs as Claude Code's.

    To Cursor and Copilot, `*.ts` is the top folder alone. To Claude Code it is any depth, and
    `/*.ts` is the top.
    """
    anchored = []
    for glob in globs:
        sign, pattern = _split_sign(glob)
        if pattern.startswith("./"):
            pattern = pattern.removeprefix(".")
        elif _is_unanchored(pattern) and (base or not _is_unique_folder(pattern, snapshot)):
            pattern = f"/{pattern}"
        anchored.append(sign + pattern)
    return _from_root(anchored, base)


def _is_unique_folder(pattern: str, snapshot: Snapshot) -> bool:
    """`src/**` can stay as people write it, if no folder further down has that name."""
    if not pattern.endswith("/**"):
        return False
    folder = pattern.removesuffix("/**").lower()
    if any(wildcard in folder for wildcard in "*?[{"):
        return False
    return not any(f"/{folder}/" in path.lower() for path in snapshot.paths)


def _from_root(globs: list[str], base: str) -> tuple[str, ...]:
    """Patterns that are relative to a folder, as patterns from the root."""
    if not base:
        return tuple(globs)
    base = literal_glob(base)
    patterns = []
    for glob in globs or ["*"]:
        sign, pattern = _split_sign(glob)
        if _is_unanchored(pattern):
            patterns.append(f"{sign}{base}/**/{pattern.lstrip('/')}")
        else:
            patterns.append(f"{sign}{base}/{pattern.lstrip('/')}")
    return tuple(patterns)


def _split_sign(glob: str) -> tuple[str, str]:
    if glob.startswith("!"):
        return "!", glob.removeprefix("!")
    return "", glob


def _is_unanchored(pattern: str) -> bool:
    """Whether Claude Code matches it at any depth, although it does not start with `**`."""
    has_inner_slash = "/" in pattern.removesuffix("/**").rstrip("/")
    return not has_inner_slash and not pattern.startswith("**")
