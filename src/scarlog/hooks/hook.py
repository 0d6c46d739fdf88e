"""What a handler gets: the event, the repository's bundles and state, and the reply to fill in."""

from __future__ import annotations

import os
import time
from functools import cached_property

from scarlog.agents.event import Event
from scarlog.agents.reply import Reply
from scarlog.base.errors import ScarlogError
from scarlog.base.git_folders import GitFolders
from scarlog.base.system_text import from_system
from scarlog.credentials.scan import redact, redact_command, redact_known
from scarlog.hooks.deadline import set_deadline
from scarlog.hooks.known_secrets import Allowed, known_secrets, named_files
from scarlog.local.bundle import (
    HISTORY_BUNDLE,
    LESSONS_BUNDLE,
    PERSONAL_BUNDLE,
    POLICY,
    RULES_BUNDLE,
    Bundle,
    bundle_path,
    open_bundle,
)
from scarlog.local.database import (
    IN_MEMORY,
    STATE_FILE,
    DatabaseError,
    State,
    is_damage,
    is_damaged,
    set_aside,
)
from scarlog.local.log import LogLine
from scarlog.local.policy import DEFAULTS
from scarlog.local.site import Site

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

    from scarlog.credentials.known import Secret

_DETAIL_LIMIT = 300


class Hook(Event):
    def __init__(self) -> None:
        super().__init__()
        self.reply = Reply()
        self.now = time.time()
        self.log_lines: list[LogLine] = []
        self.texts_of_lines: dict[LogLine, str] = {}  # the part of the reply that each stands for
        self.notices: dict[str, str] = {}
        self.keeps_state = True  # False where the state lasts for this run alone
        self._bundles: dict[str, Bundle | None] = {}
        self._state: State | None = None
        self._personal_state: State | None = None
        self._deadline = DEFAULTS["deadline"]

    @property
    def saves_personal_lesson(self) -> bool:
        """The text of such a command must not be kept in the repository's log or inbox."""
        return "--personal" in self.command and "scarlog" in self.command

    @cached_property
    def policy(self) -> dict[str, Any]:
        for fault in self.look_up(RULES_BUNDLE, POLICY, "faults", ()):
            self.notify(fault, f"{fault}. Hooks leave that part out until it is fixed")
        given = self.look_up(RULES_BUNDLE, POLICY, "settings", {})
        if "deadline" in given:
            self._deadline = given["deadline"]
            set_deadline(self._deadline)
        return {**DEFAULTS, **given}

    @cached_property
    def allowed_secrets(self) -> Allowed:
        return Allowed(self.policy["secrets.allow"], self.site)

    @cached_property
    def secrets(self) -> list[Secret]:
        named = named_files(self.file, self.commands)
        return known_secrets(self.site, self.cwd, named, self.allowed_secrets)

    def without_secrets(self, text: str) -> str:
        """Text from the event goes through this before it is cut or stored."""
        return redact_known(text, self.secrets) if text else ""

    def look_up(self, bundle_name: str, section: str, key: str = "", default: Any = None) -> Any:
        if bundle := self.bundle(bundle_name):
            return bundle.get(section, key, default)
        return default

    def bundle(self, name: str) -> Bundle | None:
        """Up to date if it can be, or else the last one built. None where it has no home."""
        if name not in self._bundles:
            home = self._home_of(name)
            self._bundles[name] = None
            if home:
                self._bundles[name] = open_bundle(home, name) or self._rebuild(home, name)
            if name == PERSONAL_BUNDLE:
                for fault in self.look_up(name, POLICY, "faults", ()):
                    self.notify(fault, f"a personal lesson has a fault: {fault}")
        return self._bundles[name]

    def _home_of(self, bundle_name: str) -> GitFolders | None:
        """None outside a repository, and where there is no lesson to compile."""
        if self.site is None:
            return None
        if bundle_name == PERSONAL_BUNDLE:
            return self._personal_folder
        lessons = self.site.layout.lessons
        if bundle_name == LESSONS_BUNDLE and not os.path.isdir(self.site.on_disk(lessons)):
            return None
        return self.site

    @cached_property
    def _personal_folder(self) -> GitFolders | None:
        from scarlog.local.personal import personal_folder_in_use

        return personal_folder_in_use()

    def _rebuild(self, home: GitFolders, name: str) -> Bundle | None:
        if name == HISTORY_BUNDLE:  # it can take minutes
            return None
        from scarlog.hooks.rebuilding import REBUILD_SECONDS, rebuild

        set_deadline(REBUILD_SECONDS + 1)
        try:
            rebuild(home.root, name)
        except (ScarlogError, OSError) as error:
            what = "personal lessons" if name == PERSONAL_BUNDLE else name
            self.notify(name, f"the hooks do not have the current {what}: {error}")
        set_deadline(self._deadline)
        return open_bundle(home, name, even_stale=True)

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self._open_state(self.site) or self.fall_back_to_memory()
        return self._state

    def state_for_uses(self, bundle_name: str) -> State:
        """The uses of a personal lesson are counted beside it, and so follow it everywhere."""
        if bundle_name != PERSONAL_BUNDLE:
            return self.state
        if self._personal_state is None:
            self._personal_state = self._open_state(self._personal_folder) or State(IN_MEMORY)
        return self._personal_state

    def _open_state(self, home: GitFolders | None) -> State | None:
        if home is None:
            return None
        for _attempt in range(2):  # a damaged file is set aside after the first
            try:
                return State(home.local(STATE_FILE))
            except (DatabaseError, OSError) as error:
                self.failed("its local state", error)
                if not is_damage(error):
                    break
        return None

    def fall_back_to_memory(self) -> State:
        """A state for this run alone, so that guards still work when the file cannot be used."""
        self.keeps_state = False
        return State(IN_MEMORY)

    def log(
        self,
        guard: str,
        action: str,
        subject: str = "",
        detail: str | None = None,
        *,
        text: str = "",
        why: str = "",
    ) -> None:
        """Add a line to `scarlog hooks log`. By default its detail is the tool call.

        `text` is what the agent is told. By default that is the context that was just added, and
        by default it is also the reason.
        """
        text = text or self._unlogged_context()
        line = self.log_line(guard, action, subject, detail)
        line.why = _shown(redact(self.without_secrets(why or text.removeprefix("scarlog: "))))
        self.log_lines.append(line)
        self.texts_of_lines[line] = text

    def _unlogged_context(self) -> str:
        logged = [text for text in self.texts_of_lines.values() if text]
        for part in reversed(self.reply.context):
            if not any(text in part for text in logged):
                return part
        return ""

    def log_line(
        self, guard: str, action: str, subject: str = "", detail: str | None = None
    ) -> LogLine:
        text = self._redacted_call() if detail is None else redact(self.without_secrets(detail))
        return LogLine(
            time=self.now,
            session=self.session,
            agent=self.agent,
            event=self.name,
            guard=guard,
            action=action,
            subject=subject,
            detail=_shown(text),
        )

    def _redacted_call(self) -> str:
        if self.saves_personal_lesson:
            return f"{self.tool} (a command that saves a personal lesson)"
        if self.command:
            return f"{self.tool} {redact_command(self.without_secrets(self.command))}"
        file = self.file
        if self.site:
            file = file.removeprefix(self.site.root + os.sep)
        return f"{self.tool} {redact(self.without_secrets(from_system(file)))}"

    def refuse(self, guard: str, subject: str, reason: str) -> None:
        if not self.can_refuse:
            self.notify(reason, f"a guard would have stopped this, but cannot here ({subject})")
            return
        self.reply.refusals.append(reason)
        self.log(guard, "blocked", subject, text=reason)

    def notify(self, key: str, text: str) -> None:
        """Tell the person of a failure, once in a conversation."""
        self.notices[key] = text

    def failed(self, what: str, error: Exception | str) -> None:
        """Tell the person that `what` failed, and set a damaged database aside."""
        # An event whose reply is not shown leaves the files, so that a later one can report it.
        if is_damage(error) and self.site and self.reaches_person:
            try:
                self._set_damaged_files_aside(self.site)
            except OSError as second_error:
                error = second_error
            else:
                self.notify("damage", "its local state was damaged, and has been reset")
                return
        reason = error if isinstance(error, str) else repr(error)
        self.notify(what, f"{what} failed and was skipped: {reason}")

    def _set_damaged_files_aside(self, site: Site) -> None:
        """SQLite's error does not say which file it came from. Bundles are cheap to replace."""
        for name in self._bundles:
            if home := self._home_of(name):
                set_aside(bundle_path(home, name))
        if is_damaged(site.local(STATE_FILE)):
            set_aside(site.local(STATE_FILE))
            self._state = None
        personal = self._personal_folder
        if personal and is_damaged(personal.local(STATE_FILE)):
            set_aside(personal.local(STATE_FILE))
            self._personal_state = None


def _shown(redacted: str) -> str:
    """Redact before this shortens the text, or half a credential would be left."""
    return " ".join(redacted.split())[:_DETAIL_LIMIT]
