"""What an agent is reminded of before it stops. Each reminder comes once in a conversation."""

from scarlog.base.cache import caching
from scarlog.base.digests import digest
from scarlog.base.text import listing, plural
from scarlog.hooks.hook import Hook
from scarlog.local.ageing import DAY
from scarlog.local.mark_kinds import IDLE, SAID, STARTED
from scarlog.vcs.pending_work import (
    own_commits_since,
    uncommitted_paths,
    unpushed_commits,
    unpushed_count,
)
from scarlog.vcs.repo import Repo, repo_in

_CLOSING = (
    "This is said once. Deal with what belongs to your task. "
    "Commit or push only if the user wants that; otherwise mention it, and stop."
)
_MOST_PATHS_SHOWN = 5
_MOST_FIXES_SHOWN = 3


def check_stop(hook: Hook) -> None:
    if hook.fields.get("stop_hook_active") or hook.fields.get("background_tasks"):
        return
    if not hook.site or not hook.policy["stop.enabled"]:
        return
    repo = repo_in(hook.site)
    said = hook.state.marks(SAID, hook.session)
    lines = []
    for name, reminder in _REMINDERS.items():
        if not hook.policy[f"stop.{name}"] or name in said:
            continue
        text = reminder(repo, hook)
        if text and _is_due(hook, repo, name, text):
            lines.append(f"- {text}")
            hook.log("stop", "reminded", name.replace("_", "-"), text)
    if lines:
        hook.reply.refusals.append("\n".join(["scarlog: before you stop:", *lines, _CLOSING]))


def _is_due(hook: Hook, repo: Repo, name: str, text: str) -> bool:
    is_new_in_work_tree = hook.state.once(SAID, repo.root, digest(text))
    # A conversation that has only read is not held up for what an earlier one was told.
    if not is_new_in_work_tree and hook.state.marks(IDLE, hook.session):
        return False
    return hook.state.once(SAID, hook.session, name)


def _missing_defect(repo: Repo, hook: Hook) -> str:
    with caching():
        return _committed_fix(repo, hook) or _uncommitted_fix(repo, hook)


def _uncommitted_fix(repo: Repo, hook: Hook) -> str:
    paths = uncommitted_paths(repo)
    if not paths:
        return ""
    from scarlog.hooks.uncommitted_fix import unlogged_fix

    if not (fixed := unlogged_fix(repo, hook, paths)):
        return ""
    return (
        f"The uncommitted change to {_some_of(fixed)} looks like a fix, and has no defect entry. "
        "If it fixes a bug, run /defect or `scarlog new` while you still know the cause."
    )


def _committed_fix(repo: Repo, hook: Hook) -> str:
    """On this person's commits since the conversation started, or those not yet pushed."""
    started = hook.state.marks(STARTED, hook.session).get("", hook.now - DAY)
    recent = max(own_commits_since(repo, started), unpushed_commits(repo), key=len)
    if not recent:
        return ""
    from scarlog.lint.checking import fixes_without_entry

    findings = fixes_without_entry(repo, recent)
    if not findings:
        return ""
    messages = "; ".join(finding.message for finding in findings[:_MOST_FIXES_SHOWN])
    sentence = messages.replace("the", "The", 1)  # a finding's message starts in lower case
    return f"{sentence}. Run `scarlog new` while you still know the cause."


def _uncommitted(repo: Repo, hook: Hook) -> str:
    paths = uncommitted_paths(repo)
    if not paths:
        return ""
    return f"There is uncommitted work in {_some_of(paths)}."


def _some_of(paths: list[str]) -> str:
    if len(paths) > _MOST_PATHS_SHOWN:
        shown = paths[: _MOST_PATHS_SHOWN - 1]
        paths = [*shown, f"{len(paths) - len(shown)} more"]
    return listing(paths)


def _unpushed(repo: Repo, hook: Hook) -> str:
    if count := unpushed_count(repo):
        return f"This branch has {plural(count, 'unpushed commit')}."
    return ""


_REMINDERS = {"missing_defect": _missing_defect, "uncommitted": _uncommitted, "unpushed": _unpushed}
