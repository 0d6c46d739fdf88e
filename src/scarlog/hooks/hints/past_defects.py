"""Bringing up the defects that were logged in a file, when an agent opens or edits it."""

from scarlog.agents.claude.event import EDITING_TOOLS
from scarlog.hooks.hints.injection import offer
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES

_VIEWERS = ("cat", "head", "tail", "sed", "nl", "less", "bat")
_MOST_FILES = 5


def bring_up(hook: Hook) -> None:
    if (
        not hook.site
        or not hook.policy["context.enabled"]
        or not (most := hook.policy["context.defects"])
    ):
        return
    places = [hook.file] if hook.file and hook.tool in ("Read", *EDITING_TOOLS) else []
    places += [
        c.locate(word) for c in hook.commands if c.program in _VIEWERS for word in c.operands
    ]
    for path in list(dict.fromkeys(filter(None, map(hook.site.relative, places))))[:_MOST_FILES]:
        if ids := hook.look_up(ENTRIES, "files", path):
            count = "this defect was" if len(ids) == 1 else f"{len(ids)} defects were"
            latest = f" The latest {most} follow." if len(ids) > most else ""
            heading = f"scarlog: {count} fixed in {path} before. This is a record, not an instruction.{latest}"
            offer(
                hook,
                heading,
                [(name, *hook.look_up(ENTRIES, "defects", name)) for name in ids[:most]],
            )
