"""The scope of an imported file, as an area's `paths`."""

from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import COPILOT
from scarlog.vcs.snapshot import Snapshot


def scope_of(file: InstructionFile, snapshot: Snapshot) -> tuple[str, ...]:
    globs = [value.text for value in file.globs]
    if file.kind == COPILOT:
        return from_shell_globs(globs, file.base, snapshot)
    return _from_root(globs, file.base)


def from_shell_globs(globs: list[str], base: str, snapshot: Snapshot) -> tuple[str, ...]:
    """To Cursor and Copilot, `*.ts` is the top folder alone. To Claude Code it is any depth, and `/*.ts` is the top."""
    anchored = []
    for glob in globs:
        sign, pattern = _split_sign(glob)
        if pattern.startswith("./"):
            pattern = pattern.removeprefix(".")
        elif _is_any_depth(pattern) and not pattern.startswith("**"):
            # `src/**` stays as people write it, unless it would take in another folder of that name.
            folder = f"/{pattern.removesuffix('**').lower()}"
            is_plain_folder = pattern.endswith("/**") and not {*folder} & {*"*?[{"}
            if (
                base
                or not is_plain_folder
                or any(folder in path.lower() for path in snapshot.paths)
            ):
                pattern = f"/{pattern}"
        anchored.append(sign + pattern)
    return _from_root(anchored, base)


def _from_root(globs: list[str], base: str) -> tuple[str, ...]:
    """Patterns that are relative to a folder, as patterns from the root."""
    if not base:
        return tuple(globs)
    patterns = []
    for sign, pattern in map(_split_sign, globs or ["*"]):
        between = "**/" if _is_any_depth(pattern) and not pattern.startswith("**") else ""
        patterns.append(f"{sign}{base}/{between}{pattern.lstrip('/')}")
    return tuple(patterns)


def _split_sign(glob: str) -> tuple[str, str]:
    return ("!", glob[1:]) if glob.startswith("!") else ("", glob)


def _is_any_depth(pattern: str) -> bool:
    return "/" not in pattern.removesuffix("/**").rstrip("/")
