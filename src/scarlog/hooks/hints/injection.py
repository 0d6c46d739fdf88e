"""Adding text to an agent's context: within a size, and not what it has already."""

import os
from _blake2 import blake2b

from scarlog.agents.claude.event import text_at
from scarlog.agents.claude.reply import CONTEXT_LIMIT, cut, size
from scarlog.hooks.hook import Hook

Item = tuple[str, str, str]  # a name for the log, the text, and the file that holds it
_POINTERS = 300  # room for naming what did not fit
_WORTH_CUTTING = 200


def offer(hook: Hook, heading: str, items: list[Item]) -> list[str]:
    """Send those of the items that this agent has not had lately, in order, as far as they fit. Returns their names."""
    limit = min(hook.policy["context.max_chars"], CONTEXT_LIMIT)
    room = limit - sum(size(part) + 2 for part in hook.reply.context) - size(heading)
    since = hook.now - 60 * hook.policy["context.repeat_minutes"]
    names: list[str] = []
    lines: list[str] = []
    left: dict[str, None] = {}
    with hook.state as state:
        sent = state.marks("sent", hook.reader)
        fresh = {_key(item[1]): item for item in items if sent.get(_key(item[1]), 0) <= since}
        if sum(size(text) + 1 for _, text, _ in fresh.values()) > room:
            room -= min(_POINTERS, limit // 4)
        for key, (name, text, source) in fresh.items():
            if size(text) >= room and not lines and room > _WORTH_CUTTING:
                rest = f"\n[cut short: the rest is in {source}]"
                text = cut(text, room - size(rest) - 1) + rest
            if size(text) >= room:
                left[source] = None
                continue
            room -= size(text) + 1
            state.mark("sent", hook.reader, key)
            names.append(name)
            lines.append(text)
    if lines:
        more = [
            cut(
                f"More applies than fits here: see {', '.join(left)}",
                min(_POINTERS, limit // 4) - 1,
            )
        ]
        hook.reply.context.append("\n".join([heading, *lines, *(more if left else [])]))
    for name in names:
        hook.log("context", "injected", name, "")
    return names


def _key(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=10).hexdigest()


def note_loaded(hook: Hook) -> None:
    if hook.site and (
        path := hook.site.relative(os.path.join(hook.cwd, text_at(hook.event, "file_path")))
    ):
        for_good = text_at(hook.event, "load_reason") in ("session_start", "include", "compact")
        hook.state.mark(
            *(("launched", hook.session) if for_good else ("loaded", hook.reader)), path
        )


def loaded_files(hook: Hook) -> set[str]:
    """The instruction files that Claude Code has given this agent."""
    marked = [*hook.state.marks("launched", hook.session), *hook.state.marks("loaded", hook.reader)]
    return {"CLAUDE.md", ".claude/CLAUDE.md", *marked}


def forget(hook: Hook) -> None:
    """Compaction drops what was injected, and the path-scoped rules."""
    with hook.state as state:
        for kind in ("sent", "loaded"):
            state.unmark(kind, hook.reader)
