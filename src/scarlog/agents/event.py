"""One hook event, whichever agent sent it. Each agent's package fills it in.

Events, tools and their arguments have Claude Code's names, which the log has always stored.
"""

from __future__ import annotations

import os
from functools import cached_property

from scarlog.agents.fields import text_at
from scarlog.base.system_text import to_system
from scarlog.local.site import Site, find_site

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from scarlog.agents.write import Write
    from scarlog.shell.command import Command

EDITING_TOOLS = ("Edit", "Write", "MultiEdit", "NotebookEdit")
COMMAND_TOOLS = ("Bash", "PowerShell", "Monitor")

# What is known of a command that has come back without a failure.
PASSED = "passed"  # its exit code was 0
UNKNOWN = "unknown"  # only its output can tell
UNFINISHED = "unfinished"  # it goes on in the background, or was interrupted

STOP_REMINDER = "scarlog: before you stop:"
_PATCH_START = "*** Begin Patch"


class Event:
    """`cwd` and `file` are absolute, and in the system's spelling."""

    client = ""  # the agent's name, as `--agent` takes it
    name = ""
    session = "-"
    agent = ""  # a subagent's id
    cwd = ""
    launch_folder = ""
    launch_files: Sequence[str] = ()  # the instruction files that this client always loads

    source = ""  # of a conversation's start: startup, resume, fork, clear or compact
    prompt = ""
    loaded_file = ""
    is_loaded_at_launch = False

    tool = ""
    command = ""
    shell = "posix"
    file = ""
    patch = ""  # an edit of one or more files, in the format of `apply_patch`
    failed_edits: Sequence[tuple[str, dict[str, Any]]] = ()  # each tool and its arguments
    failed_commands: Sequence[tuple[str, str]] = ()  # each with output that is not yet sent

    output: Any = None  # as the model will get it: a text, or Claude Code's own data
    printed = ""  # the text of a command's output, or of a tool's error
    outcome = UNKNOWN
    text_before = ""  # of a file that has been written

    last_message = ""
    was_held_up = False  # a hook has refused this stop once already
    has_background_tasks = False

    # What the client does with a reply to this event.
    can_refuse = True
    can_replace_output = False
    takes_context = True
    reaches_person = True
    holds_context_back = False  # some of its events take no context, which then waits for a later

    def __init__(self) -> None:
        self.input: dict[str, Any] = {}  # the tool's arguments

    def set_folder(self, folder: str) -> None:
        self.cwd = to_system(folder) or os.getcwd()

    def set_call(self, tool: str, arguments: dict[str, Any], folder: str = "") -> None:
        """`folder` is the one in which the call asks to run."""
        if folder.strip("\0"):
            self.launch_folder = self.launch_folder or self.cwd
            self.cwd = self.place_of(folder)
        self.tool = tool
        self.input = arguments
        if tool == "PowerShell":
            self.tool = "Bash"
            self.shell = shell_of_tool(tool)
        if tool in COMMAND_TOOLS:
            self.command = text_at(arguments, "command")
        file = text_at(arguments, "file_path") or text_at(arguments, "notebook_path")
        self.file = self.place_of(file) if file.strip("\0") else ""

    def set_patch(self, arguments: object) -> bool:
        """For a tool that may take a patch, under any key. Returns whether it does."""
        values = arguments.values() if isinstance(arguments, dict) else [arguments]
        for value in values:
            if isinstance(value, str) and value.lstrip().startswith(_PATCH_START):
                self.set_call("Edit", {"patch": value})
                self.patch = value
                self.file = next((write.place for write in self.writes), "")
                return True
        return False

    def set_result(self, output: str, exit_code: int | None = None, printed: str = "") -> None:
        """For a client that gives one text, and has one event for a pass and for a failure."""
        self.output = output
        self.printed = printed or output
        if exit_code == 0:
            self.outcome = PASSED
        elif exit_code:
            self.name = "PostToolUseFailure"

    def place_of(self, typed: str) -> str:
        """The absolute path for one that the agent or the user gave."""
        return os.path.join(self.cwd, os.path.expanduser(to_system(typed.replace("\0", ""))))

    @property
    def reader(self) -> str:
        """A subagent has its parent's session, and a context of its own."""
        return f"{self.session} {self.agent}"

    @property
    def is_task_notice(self) -> bool:
        """Clients report a background task's end, or our own reminder, as if it had been typed."""
        return self.prompt.startswith(("<task-notification>", STOP_REMINDER))

    @cached_property
    def site(self) -> Site | None:
        return find_site(self.cwd, self.launch_folder, self.file)

    @cached_property
    def commands(self) -> list[Command]:
        if not self.command:
            return []
        from scarlog.shell.parser import parse

        return parse(self.command, self.cwd, self.shell)

    @cached_property
    def writes(self) -> list[Write]:
        if self.patch:
            from scarlog.agents.patches import writes_of_patch

            return writes_of_patch(self.patch, self.place_of)
        if self.tool in EDITING_TOOLS and self.file:
            from scarlog.agents.tool_writes import write_of_tool

            return [write_of_tool(self.tool, self.file, self.input)]
        writes = []
        for command in self.commands:
            if command.targets:
                from scarlog.agents.command_writes import writes_of_command

                writes += writes_of_command(command)
        return writes


def shell_of_tool(tool: str) -> str:
    return "powershell" if tool == "PowerShell" else "posix"


def renamed(arguments: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    return {names.get(key, key): value for key, value in arguments.items()}
