"""Waivers: `scarlog: ignore NAME: why` in a comment, `Rule-Exception: NAME: why` on a commit."""

from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import nearest, one_line
from scarlog.lint.run import Run
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.waivers import WAIVER, covered_line, waiver_in
from scarlog.model.findings import Finding, Place
from scarlog.store.instructions.markdown import comments
from scarlog.store.project import Project
from scarlog.vcs.history import Commit
from scarlog.vcs.snapshot import Snapshot

_MARKDOWN = (".md", ".mdc", ".markdown", ".mdx", ".cursorrules")
EXCEPTION_TRAILER = "Rule-Exception"


class FileWaiver(NamedTuple):
    names: list[str]
    reason: str  # empty if it gives no real one
    line: int
    covers: int  # the line that it stands on, or the next one if it stands alone


def without_waived(run: Run, findings: list[Finding]) -> list[Finding]:
    waivers_in_file = cache(partial(_waivers_of, run.project))
    excepted: set[tuple[str, str]] = set()  # a check's name and a path
    for commit in run.change.commits:
        excepted.update(product(exceptions(commit), commit.paths))
    kept = []
    for finding in findings:
        if finding.check == "missing-defect":  # it is about a commit, and has a trailer of its own
            kept.append(finding)
            continue
        places = _waivable_places(finding)
        if excepted and any((finding.check, place.path) in excepted for place in places):
            continue
        waivers = _waivers_for(finding, places, waivers_in_file)
        if not waivers:
            kept.append(finding)
        elif not any(waiver.reason for waiver in waivers):
            note = f"The waiver on line {waivers[0].line} needs a reason after the name and a colon"
            kept.append(finding._replace(help=f"{finding.help}. {note}"))
    return kept


def _waivable_places(finding: Finding) -> list[Place]:
    """A second home, which has a span, can waive the pair. A place given for reference cannot."""
    own, *related = finding.places
    return [own] + [place for place in related if place.span]


def _waivers_for(
    finding: Finding, places: list[Place], waivers_in_file: Callable[[str], list[FileWaiver]]
) -> list[FileWaiver]:
    found = []
    for place in places:
        first, last = place.span or (place.line, place.line)
        for waiver in waivers_in_file(place.path):
            if first <= waiver.covers <= last and set(finding.names) & set(waiver.names):
                found.append(waiver)
    return found


def exceptions(commit: Commit) -> set[str]:
    """The names in a commit's `Rule-Exception` trailers that come with a reason."""
    names = set()
    for value in commit.trailers(EXCEPTION_TRAILER):
        name, _, reason = value.partition(":")
        if reason.strip() and not is_placeholder(reason):
            names.add(name.strip())
    return names


def exception_reasons(commit: Commit, name: str) -> list[str]:
    parts = [value.partition(":") for value in commit.trailers(EXCEPTION_TRAILER)]
    return [reason.strip() for typed, _, reason in parts if typed.strip() == name]


def failed_exception(commits: list[Commit], name: str) -> str:
    """Why a trailer that seems meant for `name` does not count, if there is one."""
    for commit in commits:
        typed = [value.partition(":")[0].strip() for value in commit.trailers(EXCEPTION_TRAILER)]
        if name in typed and name not in exceptions(commit):
            return f"`Rule-Exception: {name}` needs a reason after a colon"
        if name not in typed and (near := nearest(name, typed, cutoff=0.85)):
            return f"`Rule-Exception` names `{near}`, and this rule is `{name}`"
    return ""


def _waivers_of(project: Project, path: str) -> list[FileWaiver]:
    """Few files have one, so the cache spares reading the others."""
    snapshot = project.snapshot

    def search() -> bool:
        return WAIVER.search(snapshot.searchable_text(path)) is not None

    try:
        has_waiver = project.cache.get("has waiver", snapshot.content_id(path), search)
    except Unreadable:
        return []
    return waivers_in(snapshot, path) if has_waiver else []


def waivers_in(snapshot: Snapshot, path: str) -> list[FileWaiver]:
    try:
        text = snapshot.searchable_text(path)
    except Unreadable:
        return []
    if not WAIVER.search(text):
        return []
    lines = text.split("\n")
    candidates = _markdown_comments(text) if path.endswith(_MARKDOWN) else enumerate(lines, 1)
    waivers = []
    for line, comment in candidates:
        if waiver := waiver_in(comment):
            names, reason = waiver
            covers = covered_line(lines, line, line + comment.count("\n"))
            waivers.append(FileWaiver(names, one_line(reason), line, covers))
    return waivers


def _markdown_comments(text: str) -> list[tuple[int, str]]:
    """The line and text of each HTML comment, and of each line that may hold a YAML comment."""
    found = [(comment.line, comment.text) for comment in comments(text)]
    if text.startswith("---"):
        frontmatter = text.partition("\n---")[0]
        found += enumerate(frontmatter.split("\n"), 1)
    return found
