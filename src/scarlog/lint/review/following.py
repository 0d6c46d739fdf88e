"""What the base said, with today's paths in it, so that a mere move is no difference."""

from collections.abc import Callable, Iterable

from scarlog.base.text import listing, one_line
from scarlog.lint.compare.scope import fill_wildcards
from scarlog.lint.run import Run
from scarlog.matching.cited_paths import citations
from scarlog.matching.globs import Globs, split_patterns
from scarlog.matching.renaming import renamed
from scarlog.store.following.citations import followed_citation
from scarlog.store.following.globs import followed_glob
from scarlog.store.project import Project

_FILES_SHOWN = 3


def says_the_same(run: Run, old: str, new: str, folder: str = "") -> bool:
    return one_line(new) in (one_line(old), one_line(text_now(run, old, folder)))


def text_now(run: Run, text: str, folder: str = "") -> str:
    renames = {}
    for cited in citations(text):
        path = cited.path.rstrip("/")
        if path and (new := followed_citation(run.project, folder, path)):
            renames[path] = new
    return renamed(text, renames)


def globs_now(run: Run, globs: Iterable[str], base: str = "") -> tuple[str, ...]:
    found = []
    for patterns in globs:
        for glob in split_patterns(patterns):
            is_alive = not base and _matches_a_file(run.project, glob)
            found.append(glob if is_alive else followed_glob(run.project, glob, base) or glob)
    return tuple(found)


def _matches_a_file(project: Project, glob: str) -> bool:
    return bool(project.path_index.select(Globs([glob.removeprefix("!")]), limit=1))


def forbidden_names(run: Run, globs: tuple[str, ...]) -> list[str]:
    """A made-up path for each glob that is meant for files which are never committed."""
    unmatched = [glob for glob in globs if not _matches_a_file(run.before, glob)]
    return [fill_wildcards(glob.replace("**/", "")).strip("/") for glob in unmatched]


def lost_files(paths: Iterable[str], had: Callable[[str], bool], has: Callable[[str], bool]) -> str:
    """In words, or empty if there are none."""
    lost = [path for path in paths if had(path) and not has(path)]
    shown = lost[:_FILES_SHOWN]
    if len(lost) > len(shown):
        shown.append(f"{len(lost) - len(shown):,} more")
    return listing(shown) if shown else ""
