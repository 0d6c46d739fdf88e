"""Claude Code's path patterns, rewritten for agents that take shell-style globs.

Those globs start at the root, and have no negation.
"""

from scarlog.base.text import one_line
from scarlog.matching.globs import expanded
from scarlog.render.escape import code


def portable_globs(patterns: tuple[str, ...]) -> list[str]:
    globs = []
    for pattern in expanded(patterns):
        if not pattern.startswith("!"):
            globs += _globs_for(pattern)
    return list(dict.fromkeys(globs))


def _globs_for(pattern: str) -> list[str]:
    glob = one_line(pattern).replace("---", "-[-]-")  # three hyphens could end the frontmatter
    starts_at_root = "/" in glob.rstrip("/")
    glob = glob.lstrip("/") if starts_at_root else f"**/{glob}"
    if not glob or glob.endswith("/"):  # a folder stands for all that is below it
        return [f"{glob}**"]
    name = glob.rpartition("/")[2]
    has_extension = "." in name.removeprefix(".")
    if "*" in name or has_extension:
        return [glob]
    return [glob, f"{glob}/**"]  # a bare name may be a file or a folder


def exclusion_note(patterns: tuple[str, ...]) -> str:
    """The negated patterns as a sentence, so that the rules do not seem to hold for those files."""
    excluded = []
    for pattern in expanded(patterns):
        if pattern.startswith("!"):
            excluded.append(code(pattern.removeprefix("!")))
    if not excluded:
        return ""
    return f"This does not apply to files that match {', '.join(excluded)}.\n\n"
