"""The workflows and hook configurations from which a change takes scarlog out."""

import re
from collections.abc import Iterator

from scarlog.lint.review.item import REMOVED, WEAKENED, ReviewItem
from scarlog.lint.run import Run
from scarlog.vcs.patch import readable_lines
from scarlog.vcs.snapshot import Snapshot

_WIRING_FILE = (
    r"^\.(?:github/workflows|husky|githooks|circleci|gitlab)/"
    r"|^\.?(?:gitlab-ci|pre-commit-config|lefthook|prek|simple-git-hooks)\.\w+$"
    r"|^(?:package\.json|\.claude/settings\.json)$"
)
_CALL = (
    r"\bcheck\b.*--(?:base|staged|commit-msg)\b|scarlog\S*\s+(?:check|prove)\b"
    r"|scarlog-hook|\b(?:id|uses)\W+\S*scarlog"
)
_SWITCH_OFF = (
    r"(?:continue-on-error|allow_failure|skip|disableAllHooks)\W+true"
    r"|\bif:\W*false|scarlog.*\|\|\s*(?:true|:|exit 0)"
)


def gate_items(run: Run) -> Iterator[ReviewItem]:
    paths = sorted(path for path in run.change.paths if re.search(_WIRING_FILE, path))
    old = {path: _calls(run.before.snapshot, path) for path in paths}
    new = {path: _calls(run.project.snapshot, path) for path in paths}
    # A workflow may be renamed, and one hook manager may take another's place.
    gaining = {_is_workflow(path) for path in paths if len(new[path]) > len(old[path])}
    for path in paths:
        if not old[path]:
            continue
        if not new[path]:
            if _is_workflow(path) not in gaining:
                yield ReviewItem(REMOVED, "gate", path, "it no longer runs scarlog")
        elif len(new[path]) < len(old[path]):
            yield ReviewItem(WEAKENED, "gate", path, "it runs scarlog in fewer places")
        elif "--strict" in "".join(old[path]) and "--strict" not in "".join(new[path]):
            yield ReviewItem(WEAKENED, "gate", path, "it no longer passes `--strict`")
        elif switch := _new_switch(run, path):
            yield ReviewItem(WEAKENED, "gate", path, f"it gains `{switch}`")


def _is_workflow(path: str) -> bool:
    return re.search("workflows/|gitlab|circleci", path) is not None


def _live_lines(snapshot: Snapshot, path: str) -> list[str]:
    lines = map(str.strip, readable_lines(snapshot, path))
    return [line for line in lines if not line.startswith("#")]


def _calls(snapshot: Snapshot, path: str) -> list[str]:
    lines = _live_lines(snapshot, path)
    if not any("scarlog" in line for line in lines):
        return []
    return [line for line in lines if re.search(_CALL, line)]


def _new_switch(run: Run, path: str) -> str:
    known = set(_live_lines(run.before.snapshot, path))
    lines = [line for line in _live_lines(run.project.snapshot, path) if line not in known]
    return next((line for line in lines if re.search(_SWITCH_OFF, line)), "")
