"""Adding hints to an agent's context: within a size, and not what it has already."""

from scarlog.agents.claude.fields import text_at
from scarlog.agents.reply import cut_to_length, utf16_length
from scarlog.base.stamps import checksum
from scarlog.hooks.hook import Hook
from scarlog.local.mark_kinds import LAUNCHED, LOADED, SENT
from scarlog.local.policy import CONTEXT_LIMIT
from scarlog.matching.hints import Hint

_POINTER_ROOM = 300  # for naming the sources of what did not fit
_SHORTEST_CUT = 200  # less than this of a hint is not worth sending


def offer(hook: Hook, heading: str, hints: list[Hint]) -> list[Hint]:
    """Send those that this agent has not had lately, in order, as far as they fit."""
    limit = min(hook.policy["context.max_chars"], CONTEXT_LIMIT)
    pointer_room = min(_POINTER_ROOM, limit // 4)
    room = limit - utf16_length("\n\n".join([*hook.reply.context, heading]))
    lines: list[str] = []
    sent: list[Hint] = []
    left_out: list[str] = []
    with hook.state as state:
        fresh = _not_sent_lately(hook, hints)
        if sum(utf16_length(hint.text) + 1 for hint in fresh) > room:
            room -= pointer_room
        for hint in fresh:
            text = hint.text
            # Only the first hint is ever cut. A later one that does not fit is left out.
            if utf16_length(text) >= room and not lines and room > _SHORTEST_CUT:
                text = _cut_short(hint, room)
            if utf16_length(text) >= room:
                left_out.append(hint.source)
                continue
            room -= utf16_length(text) + 1
            lines.append(text)
            sent.append(hint)
            state.mark(SENT, hook.reader, checksum(hint.text))
            hook.log("context", "injected", hint.name, "", text=text, why=hint.why)
    if not lines:
        return []
    if left_out:
        pointer = f"More applies than fits here: see {', '.join(dict.fromkeys(left_out))}"
        lines.append(cut_to_length(pointer, pointer_room - 1))
    hook.reply.context.append("\n".join([heading, *lines]))
    return sent


def _not_sent_lately(hook: Hook, hints: list[Hint]) -> list[Hint]:
    since = hook.now - 60 * hook.policy["context.repeat_minutes"]
    sent_at = hook.state.marks(SENT, hook.reader)
    by_text = {checksum(hint.text): hint for hint in hints}
    return [hint for key, hint in by_text.items() if sent_at.get(key, 0) <= since]


def _cut_short(hint: Hint, room: int) -> str:
    ending = f"\n[cut short: the rest is in {hint.source}]"
    return cut_to_length(hint.text, room - utf16_length(ending) - 1) + ending


def note_loaded(hook: Hook) -> None:
    if not hook.site:
        return
    path = hook.site.relative(hook.place_of(text_at(hook.fields, "file_path")))
    if not path:
        return
    if text_at(hook.fields, "load_reason") in ("session_start", "include", "compact"):
        hook.state.mark(LAUNCHED, hook.session, path)
    else:
        hook.state.mark(LOADED, hook.reader, path)


def loaded_files(hook: Hook) -> set[str]:
    """The instruction files that Claude Code has given this agent."""
    return {
        "CLAUDE.md",
        ".claude/CLAUDE.md",
        *hook.state.marks(LAUNCHED, hook.session),
        *hook.state.marks(LOADED, hook.reader),
    }


def forget_context(hook: Hook) -> None:
    """Compaction drops what was injected, and the path-scoped rules."""
    with hook.state as state:
        state.unmark(SENT, hook.reader)
        state.unmark(LOADED, hook.reader)
