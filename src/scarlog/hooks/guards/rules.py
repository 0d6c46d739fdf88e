"""Stopping a tool call that breaks a rule's `enforce`, and telling the agent the rule and its reason."""

from __future__ import annotations

import os

from scarlog.base.errors import Unreadable
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scarlog.agents.claude.writes import Write

_ASK = "Do what the rule says. If it should not apply here, ask the user: do not work around it."


def check_call(hook: Hook) -> None:
    if not hook.site or not hook.policy["enforce.enabled"]:
        return
    if hook.command:
        _check_command(hook)
    for write in hook.writes:
        if path := hook.site.relative(write.place):
            _check_edit(hook, write, path)
            _check_content(hook, write, path)
    for parts in (hook.reply.refusals, hook.reply.context):
        parts[:] = list(dict.fromkeys(parts))[:5]
    if hook.reply.refusals:
        hook.reply.refusals.append(_ASK)


def unquoted(command: str) -> str:
    """The text in which to look for a pattern's required words."""
    return command.lower().replace("\\\n", "").translate(dict.fromkeys(b"'\"\\"))


def _check_command(hook: Hook) -> None:
    items = hook.look_up(RULES, "enforce", "command", ())
    # The words of a required text can be parted by quotes, options or more spaces in what was typed.
    typed = unquoted(hook.command) if items else ""
    for rule_id, action, pattern, required, _ in items:
        if all(word in typed for word in required):
            from scarlog.matching.guards import forbids_command, waived

            try:
                if forbids_command(pattern, hook.commands):
                    _report(
                        hook,
                        rule_id,
                        action,
                        "this command",
                        bool(waived(rule_id, hook.command.split("\n"))),
                    )
            except Unreadable as error:
                _too_slow(hook, rule_id, error)


def _check_edit(hook: Hook, write: Write, path: str) -> None:
    for rule_id, action, globs in hook.look_up(RULES, "enforce", "edit", ()):
        from scarlog.matching.globs import Globs

        if Globs(globs).matches(f"{path}/*" if os.path.isdir(write.place) else path):
            from scarlog.matching.guards import waived

            _report(
                hook,
                rule_id,
                action,
                f"changing {path}",
                bool(waived(rule_id, list(write.added.values()))),
            )


def _check_content(hook: Hook, write: Write, path: str) -> None:
    items = hook.look_up(RULES, "enforce", "content", ())
    added = "\n".join(write.added.values()).lower() if items else ""
    for rule_id, action, pattern, required, scope in items if added else ():
        if not all(word in added for word in required):
            continue
        from scarlog.matching.globs import Globs
        from scarlog.matching.guards import forbidden_lines, quotes_rules, waived

        assert hook.site
        if Globs(scope).matches(path) and not quotes_rules(hook.site.prefix, path):
            try:
                numbers = forbidden_lines(pattern, write.added)
            except Unreadable as error:
                _too_slow(hook, rule_id, error)
                continue
            if numbers:
                standing = sorted(set(numbers) - waived(rule_id, write.lines))
                _report(
                    hook,
                    rule_id,
                    action,
                    f"line {(standing or numbers)[0]} of {path}",
                    not standing,
                )


def _report(hook: Hook, rule_id: str, action: str, what: str, is_waived: bool) -> None:
    sentence, source, *_ = hook.look_up(RULES, "texts", rule_id)
    text = f"scarlog: {what} breaks the rule `{rule_id}` ({source}). {sentence}"
    if is_waived:
        hook.log("enforce", "waived", rule_id)
    elif action == "warn":
        hook.reply.context.append(text)
        hook.log("enforce", "warned", rule_id)
    else:
        hook.refuse("enforce", rule_id, text)


def _too_slow(hook: Hook, rule_id: str, error: Unreadable) -> None:
    hook.notify(f"slow {rule_id}", f"the rule `{rule_id}` was not enforced: {error.message}")
