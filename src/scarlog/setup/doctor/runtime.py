"""Whether the hooks work once they are called."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from datetime import datetime

from scarlog.agents.claude import settings as settings_file
from scarlog.base.files import read_if_present
from scarlog.base.text import listing, plural
from scarlog.local.ageing import DAY
from scarlog.local.database import STATE_FILE, DatabaseError, State
from scarlog.local.log import last_hook_time, latest_hook_failures
from scarlog.local.policy import DEFAULTS, SWITCH
from scarlog.matching.guards import AST
from scarlog.model.findings import ERROR, WARNING
from scarlog.setup.agent_hooks import launcher_script
from scarlog.setup.doctor.diagnosis import INSTALL, NOTE, OK, Diagnosis
from scarlog.store.project import Project
from scarlog.syntax.patterns import NoAstGrep, has_ast_grep
from scarlog.vcs.repo import Repo

_TRIAL_SESSION = "scarlog-doctor"
_TRIAL_SECONDS = 30


def check_policy(project: Project) -> Iterator[Diagnosis]:
    policy = project.policy
    enforced = [rule for rule in project.rules if rule.enforce]
    faults = project.hook_faults
    for fault in faults:
        yield Diagnosis("policy", ERROR, fault.located, fault.help)
    if not faults:
        rules = plural(len(enforced), "enforced rule")
        triggers = plural(len(policy.triggers), "trigger")
        message = f"the policy and the rules can be read: {rules} and {triggers}"
        yield Diagnosis("policy", OK, message)
    if any(one.guard.kind == AST for one in project.enforced) and not has_ast_grep():
        error = NoAstGrep()
        yield Diagnosis("policy", ERROR, f"a guard is not checked: {error.message}", error.remedy)
    switched_off = []
    for key, value in policy.settings.items():
        if key.endswith(".enabled") and DEFAULTS[key] and not value:
            switched_off.append(key.partition(".")[0])
    if switched_off:
        message = f"{project.policy_path} switches off: {listing(switched_off)}"
        yield Diagnosis("policy", NOTE, message)


def check_state(repo: Repo) -> Iterator[Diagnosis]:
    place = repo.local(STATE_FILE)
    try:
        with State(place) as state:
            if not state.is_sound():
                raise DatabaseError("it is damaged")
            last = last_hook_time(state, except_session=_TRIAL_SESSION)
            failures = latest_hook_failures(state, since=time.time() - DAY, limit=3)
    except (DatabaseError, OSError) as error:
        remedy = "check its permissions; the next hook replaces a damaged file"
        yield Diagnosis("state", ERROR, f"{place} cannot be used: {error}", remedy)
        return
    for text in failures:
        yield Diagnosis("state", WARNING, f"in the last day, a hook said: {text}")
    if last:
        when = f"{datetime.fromtimestamp(last):%Y-%m-%d %H:%M}"
        yield Diagnosis("state", OK, f"Claude Code last ran a hook at {when}")
    else:
        remedy = (
            "start a new conversation and trust the folder when asked: until then, no hook runs"
        )
        yield Diagnosis("state", NOTE, "Claude Code has not run a hook in this clone yet", remedy)


def check_launcher(project: Project) -> Diagnosis:
    path = project.layout.launcher
    script = read_if_present(project.repo.on_disk(path))
    if script is None:
        return Diagnosis("launcher", ERROR, f"{path} is missing", INSTALL)
    if b"\r\n" in script:
        message = f"{path} has CRLF line ends, which sh cannot run"
        remedy = f"add `/{path} text eol=lf` to .gitattributes, and {INSTALL}"
        return Diagnosis("launcher", ERROR, message, remedy)
    if script != launcher_script():  # anybody may have written it, so it is parsed and not run
        parses = subprocess.run(["sh", "-n"], input=script, capture_output=True).returncode == 0
        severity = WARNING if parses and b"scarlog-hook" in script else ERROR
        message = f"{path} was edited, or is from another version of scarlog"
        return Diagnosis("launcher", severity, message, INSTALL)
    if problem := _send_trial_event(project):
        message = f"a trial event failed: {problem}"
        return Diagnosis("launcher", ERROR, message, f"reinstall scarlog, and {INSTALL}")
    return Diagnosis("launcher", OK, f"a trial event went through {path}")


def _send_trial_event(project: Project) -> str:
    """Send an event the way Claude Code does, and return what went wrong, if anything."""
    root = project.repo.root
    event = {"session_id": _TRIAL_SESSION, "cwd": root, "hook_event_name": "Doctor"}
    env = {**os.environ, "CLAUDE_PROJECT_DIR": root, SWITCH: ""}
    command = ["sh", "-c", settings_file.command(project.layout.prefix)]
    try:
        done = subprocess.run(
            command,
            input=json.dumps(event).encode(),
            env=env,
            capture_output=True,
            timeout=_TRIAL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if b'"answered"' in done.stdout:
        return ""
    stderr = done.stderr.decode("utf-8", "replace").strip()
    return stderr or f"{project.layout.launcher} finds no working scarlog-hook"
