"""Changing several source files at once.

Every refusal comes before the first write, and text is added to its new file before it is cut
from the old one, so an interrupted run loses nothing.
"""

from collections.abc import Mapping
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.text import edited_lines, listing
from scarlog.render.backups import back_up
from scarlog.render.outputs import instruction_outputs
from scarlog.render.rendering import full_update
from scarlog.render.write import Rendered
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.project import Project, working_project
from scarlog.store.records.area_edit import insert_rules, new_area
from scarlog.store.records.areas import default_title
from scarlog.store.records.settings_edit import with_target
from scarlog.store.writing import load, real_path, save

UNIGNORE = (
    "stop ignoring that. For `.claude/`, write `.claude/*` and `!.claude/rules/` in .gitignore"
)


class Drafts:
    """Edits that are held in memory until `write`."""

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

    def _current_or_empty(self, path: str) -> Decoded:
        return self._current(path) or Decoded()

    def put(self, path: str, text: str) -> None:
        """Set a file's text, which has the file's own line ends."""
        file = self._current_or_empty(path)
        self._added[real_path(self.project, path)] = file._replace(text=text)

    def area_file(self, name: str, paths: tuple[str, ...], title: str = "") -> str:
        """The path of an area's file, which is created if need be."""
        path = f"{self.project.layout.rules}/{name}.yaml"
        for area in self.project.own_areas:
            if area.name == name:
                path = area.path
                break
        if not self.touches(path) and self._current(path) is None:
            self.put(path, new_area(title or default_title(name), paths))
        return path

    def add_rules(self, path: str, rules: list[Mapping[str, Any]]) -> None:
        with naming_file(path):
            self.put(path, insert_rules(self._current_or_empty(path), *rules))

    def touches(self, path: str) -> bool:
        return real_path(self.project, path) in self._added

    def add_prose(self, area: str, text: str) -> str:
        """Append text to an area's prose, and return that file's path."""
        path = self.project.prose_place(area)
        self.append(path, text)
        return path

    def append(self, path: str, text: str) -> None:
        """Text that is there already, as after an interrupted run, is not added again."""
        file = self._current_or_empty(path)
        text = text.strip("\n") + "\n"
        if text.strip() and f"\n{text}" not in f"\n{file.plain}":
            addition = _paragraph_break(file.plain) + text
            self.put(path, file.text + addition.replace("\n", file.newline))

    def cut(self, path: str, numbers: set[int], inserted: Mapping[int, str] | None = None) -> None:
        """Take lines, counted from 0, out of a file, and put texts above others."""
        file = self._current_or_empty(path)
        new = {line: text.replace("\n", file.newline) for line, text in (inserted or {}).items()}
        kept = edited_lines(file.text, numbers, new)
        self._cut[real_path(self.project, path)] = file._replace(text=kept)

    def remove(self, path: str) -> None:
        self._removed.append(path)

    def missing_targets(self, file: InstructionFile) -> list[str]:
        """The targets whose agents read the file, and would lose what moves into an area."""
        readers = self.project.instructions.targets_reading(file)
        return [name for name in readers if name not in self.project.settings.targets]

    def keep_readers_of(self, file: InstructionFile) -> list[str]:
        """Add those targets to the settings, and return a note on each."""
        path = self.project.layout.settings
        notes = []
        for target in self.missing_targets(file):
            if not self.project.layout.adopted:
                raise ScarlogError(
                    f"other agents read {file.path}, and only the settings can keep it for them",
                    "run `scarlog init` first",
                )
            with naming_file(path):
                self.put(path, with_target(self._current_or_empty(path), target).text)
            notes.append(
                f"added `{target}` to `targets`, so that readers of {file.path} keep what left it"
            )
        return notes

    def count_added(self, text: str) -> int:
        return sum(file.text.count(text) for file in self._added.values())

    def back_up_if_cut(self, path: str) -> None:
        """For a file whose text does not arrive word for word."""
        if path in self._cut or path in self._removed:
            self._backed_up.append(path)

    def _contents(self) -> dict[str, bytes]:
        return {path: file.encode(file.text) for path, file in (self._added | self._cut).items()}

    def drafted(self) -> Project:
        """The project as it will be, before it is rendered."""
        files = {**self._contents(), **dict.fromkeys(self._removed)}
        return working_project(self.project.repo, files)

    def write(self) -> Rendered:
        """Write the sources and render."""
        repo = self.project.repo
        contents = self._contents()
        drafted = self.drafted()
        update = full_update(drafted)
        self._refuse_ignored_destinations(drafted)
        repo.refuse_read_only([*contents, *self._removed])

        backups = []
        for path in self._backed_up:
            backups.append(back_up(repo, path, load(self.project, path) or Decoded(), []))
        written = []
        for path in self._added:
            if path not in self._cut and save(self.project, path, contents[path]):
                written.append(path)
        for path in self._removed:
            repo.remove(path)
        rendered = update.apply(last=self._cut)
        for path in self._cut:
            # Rendering writes a file that holds our block, and the cut with it.
            if path not in rendered.written and save(self.project, path, contents[path]):
                written.append(path)

        removed = self._removed + rendered.removed
        return Rendered(
            written=list(dict.fromkeys(written + rendered.written)),
            removed=[path for path in removed if path not in rendered.written],
            backups=backups + rendered.backups,
            read_only=rendered.read_only,
        )

    def _refuse_ignored_destinations(self, drafted: Project) -> None:
        """Text that moves into a file that git ignores is gone from every other clone."""
        destinations = list(self._added)
        if self._cut or self._removed:
            destinations += self._outputs_of_changed_areas(drafted)
        if ignored := sorted(drafted.repo.ignored(destinations)):
            raise ScarlogError(
                f"nothing was moved: git ignores {listing(ignored)}, "
                "so other clones would not get the text",
                UNIGNORE,
            )

    def _outputs_of_changed_areas(self, drafted: Project) -> list[str]:
        changed = set()
        for area in drafted.areas:
            if area.path in self._added or drafted.prose_path(area) in self._added:
                changed.add(area.path)
        outputs = [output for output in instruction_outputs(drafted) if not output.is_shared]
        return [output.path for output in outputs if output.source in changed]


def _paragraph_break(text: str) -> str:
    """The line ends to add, so that what follows the text starts a paragraph."""
    if not text or text.endswith("\n\n"):
        return ""
    if text.endswith("\n"):
        return "\n"
    return "\n\n"
