"""What a handler gets: the event, the repository's bundles and state, and the reply."""

from __future__ import annotations

import os
import time
from functools import cached_property

from scarlog.agents.claude.event import Event
from scarlog.agents.claude.reply import Reply
from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact, redact_command
from scarlog.hooks.deadline import set_deadline
from scarlog.local.bundle import REBUILD_SECONDS, RULES, Bundle, bundle_path, open_bundle, rebuild
from scarlog.local.database import FILE, State, is_damage, set_aside, sqlite3
from scarlog.local.policy import DEFAULTS
from scarlog.local.site import Site

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNSEEN = ("InstructionsLoaded", "PostCompact")  # a message from these may never reach the person
_DETAIL_LIMIT = 300


class Hook(Event):
    def __init__(self, event: dict[str, Any]) -> None:
        super().__init__(event)
        self.reply, self.now = Reply(), time.time()
        self._bundles: dict[str, Bundle | None] = {}
        self._forgetful = False  # the state cannot be kept
        self._notices: dict[str, str] = {}
        self._records: list[tuple[str, str, str, str]] = []

    @cached_property
    def policy(self) -> dict[str, Any]:
        settings, faults = self.look_up(RULES, "policy", default=({}, ()))
        for fault in faults:
            self.notify(fault, f"{fault}. Hooks leave that part out until it is mended")
        if "deadline" in settings:
            set_deadline(settings["deadline"])
        return {**DEFAULTS, **settings}

    def look_up(self, name: str, section: str, key: str = "", default: Any = None) -> Any:
        bundle = self.bundle(name)
        return bundle.get(section, key, default) if bundle else default

    def bundle(self, name: str) -> Bundle | None:
        """Up to date if it can be, else the last one that was built. None outside a repository."""
        if name not in self._bundles:
            site = self.site
            self._bundles[name] = (
                open_bundle(site, name) or self._rebuilt(site, name) if site else None
            )
        return self._bundles[name]

    def _rebuilt(self, site: Site, name: str) -> Bundle | None:
        set_deadline(REBUILD_SECONDS + 1)
        try:
            rebuild(site, name)
        except (ScarlogError, OSError) as error:
            self.notify(name, f"the hooks do not have the current {name}: {error}")
        set_deadline(self.__dict__.get("policy", DEFAULTS)["deadline"])
        return open_bundle(site, name, even_stale=True)

    @cached_property
    def state(self) -> State:
        """If the file cannot be used, this one lasts for the run alone: the guards that need no memory still work."""
        for _ in range(2) if self.site else ():
            assert self.site
            try:
                return State(self.site.local(FILE))
            except (sqlite3.Error, OSError) as error:
                self.failed("its local state", error)
                if not is_damage(error):
                    break
        self._forgetful = True
        return State(":memory:")

    def log(self, guard: str, action: str, subject: str = "", detail: str | None = None) -> None:
        """Add a line to `scarlog hooks log`. `subject` is a rule's id or the like; `detail` is by default the call."""
        if detail is None:
            target = self.file.removeprefix(self.site.root + os.sep) if self.site else self.file
            detail = f"{self.tool} {redact_command(self.command) or target}"
        self._records.append(
            (guard, action, subject, " ".join(redact(detail).split())[:_DETAIL_LIMIT])
        )

    def refuse(self, guard: str, subject: str, reason: str) -> None:
        self.reply.refusals.append(reason)
        self.log(guard, "blocked", subject)

    def notify(self, key: str, text: str) -> None:
        """Tell the person of a failure, once in a conversation."""
        self._notices[key] = text

    def failed(self, what: str, error: object) -> None:
        if (
            is_damage(error) and self.site and self.name not in _UNSEEN
        ):  # leave it to a hook that can say so
            try:
                # The error does not say which file it came from.
                for path in (bundle_path(self.site, name) for name in self._bundles):
                    set_aside(path)
                if not _is_sound(self.site.local(FILE)):
                    set_aside(self.site.local(FILE))
                    self.__dict__.pop("state", None)
                return self.notify(
                    "damage", "its local state was damaged, and has been started afresh"
                )
            except OSError as second:
                error = second
        return self.notify(
            what,
            f"{what} failed and was skipped: {error if isinstance(error, str) else repr(error)}",
        )

    def finish(self) -> None:
        """Write the log, and put the notices that are new into the reply."""
        if self.name == "PreToolUse" and not self._records:
            self.log("", "allowed")
        for _ in range(2) if self._records or self._notices else ():
            try:
                return self._save(self.state)
            except sqlite3.Error as error:
                self.failed("its local state", error)
                if not is_damage(error):
                    break
        self._forgetful = True
        return self._save(State(":memory:")) if self._notices else None

    def _save(self, state: State) -> None:
        with state:
            notices = {} if self.name in _UNSEEN else self._notices
            new = [text for key, text in notices.items() if self._is_new(state, key)]
            for record in [
                *self._records,
                *(("", "failed", "", text[:_DETAIL_LIMIT]) for text in map(redact, new)),
            ]:
                row = (self.now, self.session, self.agent, self.name, *record)
                state.run("INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
        self.reply.messages += [f"scarlog: {text}. See `scarlog doctor`." for text in new]

    def _is_new(self, state: State, key: str) -> bool:
        if not self._forgetful:
            return state.mark("told", self.session, key) == 1
        import hashlib
        import tempfile

        name = hashlib.sha256(
            ascii((self.site and self.site.root, self.session, key)).encode()
        ).hexdigest()[:24]
        try:
            os.mkdir(os.path.join(tempfile.gettempdir(), f"scarlog-told-{name}"))
        except OSError as error:
            return not isinstance(error, FileExistsError)
        return True


def _is_sound(path: str) -> bool:
    try:
        return not os.path.exists(path) or State(path).run("PRAGMA quick_check") == [("ok",)]
    except sqlite3.Error as error:
        return not is_damage(error)
