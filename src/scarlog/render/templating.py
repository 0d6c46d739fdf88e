"""Filling Jinja templates. A repository can override them, so they run in a sandbox."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from scarlog.base.digests import digest
from scarlog.base.layout import RECORD_LIMIT
from scarlog.model.findings import Finding
from scarlog.render.blocked import BrokenSources, source_text
from scarlog.store.project import Project

PACKAGED_TEMPLATES = os.path.join(os.path.dirname(__file__), "templates")


class Templates:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folder = project.layout.templates
        self._overrides = {}
        for path in project.snapshot.under(self._folder):
            name = path.removeprefix(f"{self._folder}/")
            self._overrides[name] = source_text(project, path, RECORD_LIMIT)
        self._facts = {name: fact.value for name, fact in project.facts.items()}
        self._stamp = repr((self._overrides, self._facts))
        self._sandbox: Any = None

    def fill(self, name: str, **values: Any) -> str:
        """The text, with LF line ends and one at its end.

        It is cached, so Jinja is not imported while the inputs stay the same.
        """
        return self.fill_lazily(name, repr(values), lambda: values)

    def fill_lazily(self, name: str, stamp: str, values: Callable[[], Mapping[str, Any]]) -> str:
        """For values that are slow to work out, and cannot change while `stamp` stays the same."""
        key = digest(name, self._folder, self._stamp, stamp)
        table = f"rendered-{name.replace('/', '-')}"
        return self._project.cache.get(table, key, lambda: self._fill(name, values()))

    def _fill(self, name: str, values: Mapping[str, Any]) -> str:
        from scarlog.render.sandbox import Sandbox, TemplateFault
        from scarlog.render.sandbox_process import SandboxProcess

        if self._sandbox is None:
            sandbox_class = SandboxProcess if self._overrides else Sandbox
            self._sandbox = sandbox_class(self._overrides, PACKAGED_TEMPLATES)
        try:
            text: str = self._sandbox.fill(name, {"facts": self._facts, **values})
        except TemplateFault as fault:
            if not self._overrides:  # a packaged template failed, which is our bug
                raise
            raise BrokenSources(
                [self._finding(fault.template, fault.line, fault.message)]
            ) from None
        if not text.strip():
            return ""
        return text.strip("\n") + "\n"

    def _finding(self, template: str, line: int, message: str) -> Finding:
        if template not in self._overrides:  # a finding has to name a file of the repository
            template = min(self._overrides)
        remedy = "repair the template, or delete it to use the packaged one"
        return Finding("unreadable", f"{self._folder}/{template}", line, message, remedy)
