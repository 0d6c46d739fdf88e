"""Waivers: `scarlog: ignore NAME: why` in a comment, and `Rule-Exception: NAME: why` on a commit."""

from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import nearest
from scarlog.lint.run import Run
from scarlog.matching.field_text import is_placeholder
from scarlog.matching.waivers import WAIVER, covered_line, waiver_in
from scarlog.model.findings import Finding, Place
from scarlog.store.instructions.markdown import comments
from scarlog.vcs.history import Commit

_MARKDOWN = (".md", ".mdc", ".markdown", ".mdx", ".cursorrules")


class Waiver(NamedTuple):
    names: list[str]
    has_reason: bool
    line: int
    covers: int  # the line that it stands on, or the next one if it stands alone


def without_waived(run: Run, findings: list[Finding]) -> list[Finding]:
    by_file: dict[str, list[Waiver]] = {}
    excepted = {
        (name, path)
        for commit in run.change.commits
        for name in exceptions(commit)
        for path in commit.paths
    }
    kept = []
    for finding in findings:
        if finding.check == "missing-defect":  # it is about a commit, and has a trailer of its own
            kept.append(finding)
            continue
        # A second home, which has a span, can waive the pair. A place given for reference cannot.
        places = [
            Place(finding.path, finding.line, span=finding.span),
            *(p for p in finding.related if p.span),
        ]
        waivers = []
        for place in places:
            if place.path not in by_file:
                by_file[place.path] = _read_waivers(run, place.path)
            first, last = place.span or (place.line, place.line)
            named = [
                waiver for waiver in by_file[place.path] if set(finding.names) & set(waiver.names)
            ]
            waivers += [waiver for waiver in named if first <= waiver.covers <= last]
        if any(waiver.has_reason for waiver in waivers) or any(
            (finding.check, p.path) in excepted for p in places
        ):
            continue
        note = (
            f". The waiver on line {waivers[0].line} needs a reason after the name and a colon"
            if waivers
            else ""
        )
        kept.append(finding._replace(help=finding.help + note))
    return kept


def exceptions(commit: Commit) -> set[str]:
    """The names in a commit's `Rule-Exception` trailers that come with a reason."""
    pairs = [value.partition(":") for value in commit.trailers("Rule-Exception")]
    return {
        name.strip() for name, _, reason in pairs if reason.strip() and not is_placeholder(reason)
    }


def failed_exception(commits: list[Commit], name: str) -> str:
    """Why a trailer that seems meant for `name` does not count, if there is one."""
    for commit in commits:
        typed = [value.partition(":")[0].strip() for value in commit.trailers("Rule-Exception")]
        if name in typed and name not in exceptions(commit):
            return f"`Rule-Exception: {name}` needs a reason after a colon"
        if name not in typed and (near := nearest(name, typed, cutoff=0.85)):
            return f"`Rule-Exception` names `{near}`, and this rule is `{name}`"
    return ""


def _read_waivers(run: Run, path: str) -> list[Waiver]:
    try:
        text = run.project.snapshot.searchable_text(path)
    except Unreadable:
        return []
    if not WAIVER.search(text):
        return []
    lines = text.split("\n")
    if path.endswith(_MARKDOWN):
        found = [(value.line, value.text) for value in comments(text)]
        # Frontmatter is YAML, and has YAML's comments.
        head = text.partition("\n---")[0].split("\n") if text.startswith("---") else []
        found += list(enumerate(head, 1))
    else:
        found = list(enumerate(lines, 1))
    waivers = []
    for line, comment in found:
        if waiver := waiver_in(comment):
            names, reason = waiver
            covers = covered_line(lines, line, line + comment.count("\n"))
            waivers.append(Waiver(names, bool(reason), line, covers))
    return waivers
