"""Filling Jinja templates. A repository can override them, so they run in a sandbox."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from scarlog.base.digests import digest
from scarlog.base.layout import RECORD_LIMIT
from scarlog.model.findings import Finding
from scarlog.render.blocked import Blocked, source_text
from scarlog.store.project import Project

PACKAGED = os.path.join(os.path.dirname(__file__), "templates")


class Templates:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folder = project.layout.templates
        paths = project.snapshot.under(self._folder)
        self._overrides = {
            path[len(self._folder) + 1 :]: source_text(project, path, RECORD_LIMIT)
            for path in paths
        }
        self._facts = {name: fact.value for name, fact in project.facts.items()}
        self._stamp = repr((self._overrides, self._facts))
        self._sandbox: Any = None

    def fill(self, name: str, **values: Any) -> str:
        """The text, with LF line ends and one at its end. Jinja is not imported while the inputs stay the same."""
        return self.fill_once(name, repr(values), lambda: values)

    def fill_once(self, name: str, stamp: str, values: Callable[[], Mapping[str, Any]]) -> str:
        """For values that are slow to work out, and cannot change while `stamp` stays the same."""
        key = digest(name, self._folder, self._stamp, stamp)
        table = f"rendered-{name.replace('/', '-')}"
        return self._project.cache.get(table, key, lambda: self._fill(name, values()))

    def _fill(self, name: str, values: Mapping[str, Any]) -> str:
        from scarlog.render.sandbox import Sandbox, TemplateFault
        from scarlog.render.sandbox_process import SandboxProcess

        if self._sandbox is None:
            self._sandbox = (SandboxProcess if self._overrides else Sandbox)(
                self._overrides, PACKAGED
            )
        try:
            text: str = self._sandbox.fill(name, {"facts": self._facts, **values})
        except TemplateFault as fault:
            if not self._overrides:
                raise
            culprit = fault.template if fault.template in self._overrides else min(self._overrides)
            remedy = "repair the template, or delete it to use the packaged one"
            finding = Finding(
                "unreadable", f"{self._folder}/{culprit}", fault.line, fault.message, remedy
            )
            raise Blocked([finding]) from None
        return text.strip("\n") + "\n" if text.strip() else ""
