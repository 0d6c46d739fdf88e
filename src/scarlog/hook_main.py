"""`scarlog-hook`: one event on standard input, the reply on standard output, and always exit 0."""

import gc
import os
import sys

# For each event, its handlers in order, as `module:function` below `scarlog.hooks`. Each takes a
# Hook, and is imported only when its turn comes. The first refusal ends the run. A key with a
# tool's name adds handlers for that tool. A new event also goes in each agent's `wiring`.
HANDLERS = {
    "SessionStart": (
        "lifecycle:start",
        "local_index:refresh",
        "hints.on_prompt:note_new_tags",
        "hints.digest:give_digest",
        "hints.old_fixes:read_in_background",
    ),
    "UserPromptSubmit": (
        "guards.secrets:check_prompt",
        "capture.corrections:capture_correction",
        "hints.on_prompt:bring_up_tagged",
        "routing:hint_effort",
        "fix_request:note_request",
    ),
    "PreToolUse": (
        "guards.secrets:check_call",
        "guards.rules:check_call",
        "guards.gate:check_call",
        "guards.loops:check_call",
        "local_index:refresh_before_a_look",
    ),
    "PreToolUse Agent": (
        "hints.on_prompt:brief_subagent",
        "routing:choose_model",
    ),
    "PostToolUse": (
        "guards.secret_output:redact_output",
        "lifecycle:note_work",
        "capture.episodes:after_success",
        "hints.on_file:bring_up_records",
    ),
    "PostToolUseFailure": (
        "guards.secret_output:redact_output",
        "lifecycle:note_work",
        "capture.episodes:after_failure",
    ),
    "PostToolBatch": ("guards.secret_output:hold_back_leak", "guards.loops:check_failed_edits"),
    "SubagentStart": ("hints.on_prompt:pass_on_to_subagent",),
    "InstructionsLoaded": ("hints.injection:note_loaded",),
    "PostCompact": ("hints.injection:forget_context",),
    "Stop": (
        "capture.corrections:keep_summary",
        "stop_checks:check_stop",
        "capture.closing_offer:offer_what_is_worth_keeping",
    ),
    "Doctor": ("lifecycle:answer_doctor",),  # the trial event that `scarlog doctor` sends
}


def main() -> None:
    gc.disable()  # the run is short, and its imports would set off many collections
    from scarlog.hooks.runner import NotAnEvent, answer

    try:
        reply = answer(_read_input, HANDLERS, sys.argv[1:])
    except NotAnEvent as error:
        usage = "it takes one hook event of a coding agent, as JSON on standard input"
        print(f"scarlog-hook did nothing ({error}): {usage}", file=sys.stderr)
    else:
        print(reply, end="")
    gc.freeze()  # or Python would spend a tenth of the run on scanning objects as it exits


def _read_input() -> bytes:
    if sys.stdin is None or os.isatty(0):
        return b""
    return sys.stdin.buffer.read()
