"""Keeping the mechanism index current. Git ignores it, so no clone or pull brings it."""

from scarlog.hooks.hook import Hook
from scarlog.local.bundle import INDEX_BUNDLE


def refresh(hook: Hook) -> None:
    if hook.site and hook.site.layout.adopted:
        hook.bundle(INDEX_BUNDLE)


def refresh_before_a_look(hook: Hook) -> None:
    texts = [hook.file, hook.command, hook.input.get("path")]
    if any("INDEX.md" in str(text) for text in texts):
        refresh(hook)
