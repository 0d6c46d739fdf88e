"""What an agent is reminded of before it stops. Each reminder comes once in a conversation."""

from scarlog.base.cache import digest
from scarlog.base.git_env import foreign_environment
from scarlog.base.text import listing, plural
from scarlog.hooks.hook import Hook
from scarlog.local.database import DAY
from scarlog.vcs.history import commits
from scarlog.vcs.repo import Repo

_CLOSING = (
    "This is said once. Deal with what belongs to your task. Commit or push only if the user wants that; "
    "otherwise mention it, and stop."
)
_MOST_COMMITS = 200


def check_stop(hook: Hook) -> None:
    site, event = hook.site, hook.event
    if (
        not site
        or event.get("stop_hook_active")
        or event.get("background_tasks")
        or not hook.policy["stop.enabled"]
    ):
        return
    repo = Repo(
        site.root,
        site.git_dir,
        site.common_dir,
        {**foreign_environment(), "GIT_OPTIONAL_LOCKS": "0"},
    )
    state, lines = hook.state, []
    said = state.marks("said", hook.session)
    for name, look in (
        ("missing_defect", _fix),
        ("uncommitted", _uncommitted),
        ("unpushed", _unpushed),
    ):
        if hook.policy[f"stop.{name}"] and name not in said and (text := look(repo, hook)):
            # A conversation that has only read is not held up for what an earlier one was told.
            is_news = state.once("said", site.root, digest(text))
            if (is_news or not state.marks("idle", hook.session)) and state.once(
                "said", hook.session, name
            ):
                lines.append(f"- {text}")
                hook.log("stop", "reminded", name.replace("_", "-"), text)
    if lines:
        hook.reply.refusals.append("\n".join(["scarlog: before you stop:", *lines, _CLOSING]))


def _uncommitted(repo: Repo, hook: Hook) -> str:
    rows = repo.git("status", "--porcelain", "-z", "--no-renames").split("\0")[:-1]
    paths = [row[3:] for row in rows if not row[3:].startswith(".claude/worktrees/")]
    shown = [*paths[:4], f"{len(paths) - 4} more"] if len(paths) > 5 else paths
    return f"There is uncommitted work in {listing(shown)}." if paths else ""


def _unpushed(repo: Repo, hook: Hook) -> str:
    count = (
        int(repo.ask("rev-list", "--count", "HEAD", "--not", "--remotes") or 0)
        if repo.ask("remote")
        else 0
    )
    return f"This branch has {plural(count, 'unpushed commit')}." if count else ""


def _fix(repo: Repo, hook: Hook) -> str:
    """The `missing-defect` check, on this person's commits since the conversation started and those not yet pushed."""
    if not repo.commit_id("HEAD"):
        return ""
    started = hook.state.marks("started", hook.session).get("", hook.now - DAY)
    limit, email = f"--max-count={_MOST_COMMITS}", repo.ask("config", "user.email")
    own = ["--fixed-strings", f"--author=<{email}>"] if email else []
    recent = commits(repo, limit, f"--since=@{int(started)} +0000", *own, "HEAD")
    unpushed = commits(repo, limit, "HEAD", "--not", "--remotes") if repo.ask("remote") else []
    if not (found := max(recent, unpushed, key=len)):
        return ""
    from scarlog.lint.engine import collect
    from scarlog.lint.run import Run
    from scarlog.vcs.change import Change
    from scarlog.vcs.work_tree import WorkTree

    change = Change(WorkTree(repo), f"{found[0].id}^")
    change.commits = found
    findings = collect(Run(change), ["missing-defect"])
    remedy = "Run `scarlog new` while you still know the cause."
    return (
        f"{'; '.join(finding.message for finding in findings[:3]).replace('the', 'The', 1)}. {remedy}"
        if findings
        else ""
    )
