"""Routing, which is off by default: a model for subagents that have none, and a hint of the effort a prompt needs."""

import os
import re

from scarlog.agents.claude.event import text_at
from scarlog.hooks.hook import Hook
from scarlog.matching.words import phrase_of

# Claude Code chooses for these itself.
_BUILT_IN = ("Explore", "claude-code-guide", "statusline-setup", "fork")
_HIGH = (
    "architecture,architect,redesign,design a,design the,migrate,migration,refactor,rewrite,race condition,deadlock,"
    "concurrency,security,vulnerability,root cause,investigate,intermittent,flaky,memory leak,across the,trade offs"
)
_LOW = "typo,rename,format,reformat,spelling,comment,bump,list,show,print,what is,where is,thanks,commit,status"
_ADVICE = {
    "low": "answer directly, and give any subagent a small model",
    "medium": "ordinary care will do",
    "high": "plan first, and check the result",
}


def choose_model(hook: Hook) -> None:
    kind = text_at(hook.input, "subagent_type")
    if (
        not hook.policy["routing.enabled"]
        or hook.input.get("model")
        or kind in _BUILT_IN
        or ":" in kind
    ):
        return  # a name with a colon is a plugin's, whose definition is out of sight
    if not _definition_has_model(hook, kind):
        hook.reply.fields["updatedInput"] = {**hook.input, "model": hook.policy["routing.model"]}
        hook.log("routing", "routed", hook.policy["routing.model"], f"Agent {kind}")


def _definition_has_model(hook: Hook, kind: str) -> bool:
    projects = [os.environ.get("CLAUDE_PROJECT_DIR"), hook.site.root if hook.site else None]
    personal = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")
    for folder in [
        *(os.path.join(project, ".claude") for project in projects if project),
        personal,
    ]:
        for base, _, names in os.walk(os.path.join(folder, "agents")):
            for place in (os.path.join(base, name) for name in names if name.endswith(".md")):
                fields = _frontmatter(place) if os.path.isfile(place) else {}
                if kind and fields.get("name") == kind:
                    return bool(fields.get("model"))
    return False


def _frontmatter(place: str) -> dict[str, str]:
    with open(place, encoding="utf-8-sig", errors="replace") as stream:
        head = re.match(r"(?s)---[ \t]*\n(.*?)\n---", stream.read())
    return dict(
        re.findall(
            r"""(?m)^(name|model):[ \t]*["']?([^"'#\n]*?)["']?[ \t]*(?:#.*)?$""",
            head[1] if head else "",
        )
    )


def effort_of(prompt: str) -> str:
    """A guess from English keywords and length."""
    phrase = phrase_of(prompt)
    length = len(phrase.split())
    if length > 200 or any(f" {word} " in phrase for word in _HIGH.split(",")):
        return "high"
    return (
        "low"
        if length <= 20 and any(f" {word} " in phrase for word in _LOW.split(","))
        else "medium"
    )


def hint_effort(hook: Hook) -> None:
    prompt = text_at(hook.event, "prompt")
    wanted = hook.policy["routing.enabled"] and hook.policy["routing.effort_hint"]
    if wanted and prompt.strip() and not prompt.startswith(("<task-notification>", "/")):
        effort = effort_of(prompt)
        hook.reply.context.insert(
            0, f"scarlog: this looks like a {effort} effort task (a hint): {_ADVICE[effort]}."
        )
        hook.log("routing", "hinted", effort, "")
