"""Changing several sources at once: every refusal comes before the first write, and text is added before it is cut."""

from collections.abc import Mapping
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, blaming
from scarlog.base.text import lines_of, listing
from scarlog.render.backups import back_up
from scarlog.render.outputs import instruction_outputs
from scarlog.render.rendering import full_update
from scarlog.render.write import Rendered
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.project import Project, working_project
from scarlog.store.records.area_edit import insert_rule, new_area
from scarlog.store.records.areas import default_title
from scarlog.store.records.settings_edit import with_target
from scarlog.store.writing import load, real_path, save


class Drafts:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._added: dict[str, Decoded] = {}
        self._cut: dict[str, Decoded] = {}
        self._removed: list[str] = []
        self._backed_up: list[str] = []

    @property
    def changed(self) -> bool:
        return bool(self._added or self._cut or self._removed)

    def _current(self, path: str) -> Decoded | None:
        real = real_path(self.project, path)
        return self._cut.get(real) or self._added.get(real) or load(self.project, path)

    def put(self, path: str, text: str) -> None:
        """Set a file's text, which has the file's own line ends."""
        self._added[real_path(self.project, path)] = (self._current(path) or Decoded())._replace(
            text=text
        )

    def area_file(self, name: str, paths: tuple[str, ...], title: str = "") -> str:
        """The path of an area's file, which is created if need be."""
        own = (area.path for area in self.project.own_areas if area.name == name)
        path = next(own, f"{self.project.layout.rules}/{name}.yaml")
        if self._current(path) is None:
            self.put(path, new_area(title or default_title(name), paths))
        return path

    def add_rule(self, path: str, rule: Mapping[str, Any]) -> None:
        with blaming(path):
            self.put(path, insert_rule(self._current(path) or Decoded(), rule))

    def touches(self, path: str) -> bool:
        return real_path(self.project, path) in self._added

    def add_prose(self, area: str, text: str) -> str:
        """Text that is there already, as after an interrupted run, is not added again. Returns the file."""
        path = f"{self.project.layout.rules}/{area}.md"
        file, text = self._current(path) or Decoded(), text.strip("\n") + "\n"
        if text.strip() and f"\n{text}" not in f"\n{file.plain}":
            gap = (
                ""
                if not file.text or file.plain.endswith("\n\n")
                else "\n"
                if file.plain.endswith("\n")
                else "\n\n"
            )
            self.put(path, file.text + (gap + text).replace("\n", file.newline))
        return path

    def cut(self, path: str, numbers: set[int]) -> None:
        """Take lines, counted from 0, out of a file."""
        file = self._current(path) or Decoded()
        kept = "".join(
            line for number, line in enumerate(lines_of(file.text)) if number not in numbers
        )
        self._cut[real_path(self.project, path)] = file._replace(text=kept)

    def remove(self, path: str) -> None:
        self._removed.append(path)

    def missing_targets(self, file: InstructionFile) -> list[str]:
        """Those whose agents read the file, and would lose what moves from it into an area."""
        project = self.project
        return [
            name
            for name in project.instructions.targets_reading(file)
            if name not in project.settings.targets
        ]

    def add_target(self, target: str) -> None:
        path = self.project.layout.settings
        with blaming(path):
            self.put(path, with_target(self._current(path) or Decoded(), target).text)

    def count_added(self, text: str) -> int:
        return sum(file.text.count(text) for file in self._added.values())

    def back_up_if_cut(self, path: str) -> None:
        """For a file whose text does not arrive word for word."""
        if path in self._cut or path in self._removed:
            self._backed_up.append(path)

    def write(self) -> Rendered:
        """Write the sources and render."""
        repo = self.project.repo
        contents = {
            path: file.encode(file.text) for path, file in {**self._added, **self._cut}.items()
        }
        drafted = working_project(repo, {**contents, **dict.fromkeys(self._removed)})
        update = full_update(drafted)
        self._refuse_ignored_homes(drafted)
        backups = [
            back_up(repo, path, load(self.project, path) or Decoded(), [])
            for path in self._backed_up
        ]
        written = [
            path
            for path in contents
            if path not in self._cut and save(self.project, path, contents[path])
        ]
        for path in self._removed:
            repo.remove(path)
        done = update.apply(last=self._cut)
        # A file that holds our block may just have been written, with its cut.
        written += [
            path
            for path in self._cut
            if path not in done.written and save(self.project, path, contents[path])
        ]
        removed = [path for path in self._removed + done.removed if path not in done.written]
        return Rendered(
            list(dict.fromkeys(written + done.written)), removed, backups + done.backups
        )

    def _refuse_ignored_homes(self, drafted: Project) -> None:
        """Text that moves into a file that git ignores is gone from every other clone."""
        homes = list(self._added)
        if self._cut or self._removed:
            areas = {
                area.path
                for area in drafted.areas
                if area.path in homes or drafted.prose_path(area) in homes
            }
            homes += [
                output.path for output in instruction_outputs(drafted) if output.source in areas
            ]
        if ignored := sorted(drafted.repo.ignored(homes)):
            raise ScarlogError(
                f"nothing was moved: git ignores {listing(ignored)}, so other clones would not get the text",
                "stop ignoring that. For `.claude/`, write `.claude/*` and `!.claude/rules/` in .gitignore",
            )
