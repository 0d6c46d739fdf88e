"""`scarlog-hook`: one Claude Code event on standard input, the reply on standard output, and always exit 0."""

import os

from scarlog.base.native import restart_as_utf8

# For each event, its handlers in order, as `module:function`. Each takes a Hook, and is imported only when its turn
# comes. The first refusal ends the run. A key with a tool's name adds handlers for that tool. A new event also goes in
# `local.policy.EVENTS`, which `hooks install` registers.
HANDLERS = {
    "SessionStart": (
        "hooks.lifecycle:start",
        "hooks.hints.tags:note_new",
        "hooks.hints.digest:give_digest",
    ),
    "UserPromptSubmit": (
        "hooks.guards.secrets:check_prompt",
        "hooks.capture.corrections:check_prompt",
        "hooks.hints.tags:bring_up",
        "hooks.routing:hint_effort",
    ),
    "PreToolUse": (
        "hooks.guards.secrets:check_call",
        "hooks.guards.rules:check_call",
        "hooks.guards.loops:check_call",
    ),
    "PreToolUse Agent": ("hooks.hints.tags:brief_subagent", "hooks.routing:choose_model"),
    "PostToolUse": (
        "hooks.guards.secret_output:redact_output",
        "hooks.lifecycle:note_work",
        "hooks.capture.episodes:after_success",
        "hooks.hints.past_defects:bring_up",
    ),
    "PostToolUseFailure": (
        "hooks.guards.secret_output:warn_of_leak",
        "hooks.lifecycle:note_work",
        "hooks.capture.episodes:after_failure",
    ),
    "PostToolBatch": ("hooks.guards.loops:check_failed_edits",),
    "SubagentStart": ("hooks.hints.tags:pass_on",),
    "InstructionsLoaded": ("hooks.hints.injection:note_loaded",),
    "PostCompact": ("hooks.hints.injection:forget",),
    "Stop": ("hooks.capture.corrections:keep_summary", "hooks.stop_checks:check_stop"),
    "Doctor": (
        "hooks.lifecycle:answer_doctor",
    ),  # not Claude Code's: the trial that `scarlog doctor` sends
}


def main() -> None:
    restart_as_utf8()
    from scarlog.hooks.runner import run

    run(HANDLERS)
    os._exit(
        0
    )  # everything is written, and tearing the interpreter down would take a tenth of the run
