"""Routing: a model for subagents that have none, and a hint of the effort that a prompt needs.

It is off by default.
"""

import os
import re
from collections.abc import Iterator

from scarlog.agents.claude.folders import personal_folder
from scarlog.agents.fields import text_at
from scarlog.agents.senders import CLAUDE
from scarlog.hooks.hook import Hook

_BUILT_IN_AGENTS = ("Explore", "claude-code-guide", "statusline-setup", "fork")
_HIGH_EFFORT = (
    *("architecture", "architect", "redesign", "design a", "design the", "trade offs"),
    *("migrate", "migration", "refactor", "rewrite", "across the"),
    *("race condition", "deadlock", "concurrency", "security", "vulnerability"),
    *("root cause", "investigate", "intermittent", "flaky", "memory leak"),
)
_LOW_EFFORT = (
    *("typo", "rename", "format", "reformat", "spelling", "comment", "bump"),
    *("list", "show", "print", "what is", "where is", "thanks", "commit", "status"),
)
_LONG_PROMPT = 200  # words
_SHORT_PROMPT = 20
_ADVICE = {
    "low": "answer directly, and give any subagent a small model",
    "medium": "ordinary care will do",
    "high": "plan first, and check the result",
}
_FRONTMATTER = r"(?s)---[ \t]*\n(.*?)\n---"
_NAME_OR_MODEL = (
    r"(?m)^(name|model):[ \t]*"
    r"""["']?([^"'#\n]*?)["']?"""  # the value, without its quotes
    r"[ \t]*(?:#.*)?$"  # a comment
)


def choose_model(hook: Hook) -> None:
    if not hook.policy["routing.enabled"] or hook.client != CLAUDE or hook.input.get("model"):
        return
    agent_type = text_at(hook.input, "subagent_type")
    # Claude Code chooses for its own agents. A name with a colon belongs to a plugin, whose
    # definitions we cannot read.
    if agent_type in _BUILT_IN_AGENTS or ":" in agent_type:
        return
    if _definition_has_model(hook, agent_type):
        return
    model = hook.policy["routing.model"]
    hook.reply.input = {**hook.input, "model": model}
    hook.log("routing", "routed", model, f"Agent {agent_type}")


def _definition_has_model(hook: Hook, agent_type: str) -> bool:
    for place in _agent_definitions(hook):
        fields = _frontmatter(place)
        if agent_type and fields.get("name") == agent_type:
            return bool(fields.get("model"))
    return False


def _agent_definitions(hook: Hook) -> Iterator[str]:
    for folder in _claude_folders(hook):
        for base, _, names in os.walk(os.path.join(folder, "agents")):
            for name in names:
                place = os.path.join(base, name)
                if name.endswith(".md") and os.path.isfile(place):
                    yield place


def _claude_folders(hook: Hook) -> Iterator[str]:
    """The project's come before the person's own."""
    if hook.launch_folder:
        yield os.path.join(hook.launch_folder, ".claude")
    if hook.site:
        yield os.path.join(hook.site.root, ".claude")
    yield personal_folder()


def _frontmatter(place: str) -> dict[str, str]:
    with open(place, encoding="utf-8-sig", errors="replace") as stream:
        frontmatter = re.match(_FRONTMATTER, stream.read())
    if frontmatter is None:
        return {}
    return dict(re.findall(_NAME_OR_MODEL, frontmatter[1]))


def effort_of(prompt: str) -> str:
    """A guess from English keywords and length."""
    from scarlog.matching.tags import phrase_of

    phrase = phrase_of(prompt)
    length = len(phrase.split())
    if length > _LONG_PROMPT or any(f" {words} " in phrase for words in _HIGH_EFFORT):
        return "high"
    if length <= _SHORT_PROMPT and any(f" {words} " in phrase for words in _LOW_EFFORT):
        return "low"
    return "medium"


def hint_effort(hook: Hook) -> None:
    if not hook.policy["routing.enabled"] or not hook.policy["routing.effort_hint"]:
        return
    if not hook.prompt.strip() or hook.prompt.startswith("/") or hook.is_task_notice:
        return
    effort = effort_of(hook.prompt)
    hint = f"scarlog: this looks like a {effort} effort task (a hint): {_ADVICE[effort]}."
    hook.reply.context.insert(0, hint)
    hook.log("routing", "hinted", effort, "")
