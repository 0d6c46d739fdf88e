"""What an agent is reminded of before it stops. Each reminder comes once in a conversation."""

from typing import NamedTuple

from scarlog.agents.event import STOP_REMINDER
from scarlog.base.cache import caching
from scarlog.base.text import listing, plural
from scarlog.hooks.hook import Hook
from scarlog.local.ageing import DAY
from scarlog.local.mark_kinds import IDLE, SAID, STARTED
from scarlog.vcs.history import Commit
from scarlog.vcs.pending_work import (
    own_commits_since,
    uncommitted_since,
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


class Work(NamedTuple):
    """What has changed since the conversation started."""

    repo: Repo
    paths: list[str]  # those that are not committed
    commits: list[Commit]


def check_stop(hook: Hook) -> None:
    if hook.was_held_up or hook.has_background_tasks:
        return
    if not hook.site or not hook.policy["stop.enabled"] or hook.state.marks(IDLE, hook.session):
        return
    said = hook.state.marks(SAID, hook.session)
    due = [name for name in _REMINDERS if hook.policy[f"stop.{name}"] and name not in said]
    if not due:
        return
    work = _work_of(hook, repo_in(hook.site))
    lines = []
    for name in due if work.paths or work.commits else ():
        text = _REMINDERS[name](work, hook)
        if text and hook.state.once(SAID, hook.session, name):
            lines.append(f"- {text}")
            hook.log(
                "stop", "reminded" if hook.can_refuse else "told", name.replace("_", "-"), text
            )
    if lines and hook.can_refuse:
        hook.reply.refusals.append("\n".join([STOP_REMINDER, *lines, _CLOSING]))
    elif lines:
        hook.reply.messages.append("\n".join(["scarlog: the agent has stopped:", *lines]))


def _work_of(hook: Hook, repo: Repo) -> Work:
    """Hooks that were installed during the conversation have not seen it start."""
    started = hook.state.marks(STARTED, hook.session).get("", hook.now - DAY)
    return Work(repo, uncommitted_since(repo, started), own_commits_since(repo, started))


def _missing_defect(work: Work, hook: Hook) -> str:
    with caching():
        return _committed_fix(work) or _uncommitted_fix(work, hook)


def _committed_fix(work: Work) -> str:
    """On this person's commits since the conversation started, or those not yet pushed."""
    recent = max(work.commits, unpushed_commits(work.repo), key=len)
    if not recent:
        return ""
    from scarlog.lint.checking import fixes_without_entry

    findings = fixes_without_entry(work.repo, recent)
    if not findings:
        return ""
    messages = "; ".join(finding.message for finding in findings[:_MOST_FIXES_SHOWN])
    sentence = messages.replace("the", "The", 1)  # a finding's message starts in lower case
    return f"{sentence}. Run `scarlog new` while you still know the cause."


def _uncommitted_fix(work: Work, hook: Hook) -> str:
    if not work.paths:
        return ""
    from scarlog.hooks.uncommitted_fix import unlogged_fix

    fixed = [path for path in unlogged_fix(work.repo, hook, work.paths) if path in work.paths]
    if not fixed:
        return ""
    return (
        f"The uncommitted change to {_some_of(fixed)} looks like a fix, and has no defect entry. "
        "If it fixes a bug, run /defect or `scarlog new` while you still know the cause."
    )


def _uncommitted(work: Work, hook: Hook) -> str:
    return f"There is uncommitted work in {_some_of(work.paths)}." if work.paths else ""


def _some_of(paths: list[str]) -> str:
    if len(paths) > _MOST_PATHS_SHOWN:
        shown = paths[: _MOST_PATHS_SHOWN - 1]
        paths = [*shown, f"{len(paths) - len(shown)} more"]
    return listing(paths)


def _unpushed(work: Work, hook: Hook) -> str:
    if count := unpushed_count(work.repo):
        return f"This branch has {plural(count, 'unpushed commit')}."
    return ""


_REMINDERS = {"missing_defect": _missing_defect, "uncommitted": _uncommitted, "unpushed": _unpushed}
