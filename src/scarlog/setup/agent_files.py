"""One agent's file of hooks: whether it calls us, and putting our part in or taking it out."""

import os

from scarlog.agents import hook_files
from scarlog.agents.senders import CLAUDE
from scarlog.agents.settings_text import ClientSettings, as_bytes, comments_in, read_client_settings
from scarlog.agents.wiring import Wiring
from scarlog.base.encoding import decode
from scarlog.base.errors import Unreadable, naming_file
from scarlog.base.files import read_if_present, write_private
from scarlog.render.backups import lines_not_in
from scarlog.setup.launcher import load_our_file
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.project import Project
from scarlog.store.writing import load, real_path, save


class SettingsFile:
    """A JSON file that we share with the team. Reading it raises ScarlogError."""

    def __init__(self, project: Project, wiring: Wiring) -> None:
        self._project = project
        self.wiring = wiring
        self._file = load(project, wiring.path)
        with naming_file(wiring.path):
            self.settings = read_client_settings(wiring, self._file)

    @property
    def is_wired(self) -> bool:
        return bool(hook_files.our_events(self.settings))

    @property
    def is_current(self) -> bool:
        return self._wanted == self.settings

    @property
    def missing_events(self) -> list[str]:
        return hook_files.events_not_served(self.wiring, self.settings)

    @property
    def _wanted(self) -> ClientSettings:
        return hook_files.with_ours(self.wiring, self.settings, self._project.layout.prefix)

    def install(self) -> list[Step]:
        if self._file and not self.is_wired:
            write_private(self._place_of_original, self._file.encode(self._file.text))
        return self._replace_with(as_bytes(self._wanted, self._file))

    def uninstall(self) -> list[Step]:
        """Byte for byte as it was, unless the rest of the file has been changed since."""
        rest = hook_files.without_ours(self.settings)
        original = read_if_present(self._place_of_original)
        is_link = os.path.islink(self._project.repo.on_disk(self.wiring.path))
        if original is not None and self._is_unchanged_since(original, rest):
            steps = self._replace_with(original)
        elif is_link or self._comments or rest.keys() - dict(self.wiring.header):
            steps = self._replace_with(as_bytes(rest, self._file))
        else:
            steps = self._replace_with(None)
        if original is not None:
            os.unlink(self._place_of_original)
        return steps

    def _replace_with(self, data: bytes | None) -> list[Step]:
        project, path = self._project, self.wiring.path
        kept = comments_in(decode(data or b"", path).plain)
        lost = hook_files.edited_entries(self.wiring, self.settings)
        lost += [comment for comment in self._comments if comment not in kept]
        steps = back_up_edits(project.repo, path, self._file, lost)
        if data is None:
            project.repo.remove(real_path(project, path))
        else:
            save(project, path, data)
        return steps

    @property
    def _comments(self) -> list[str]:
        return comments_in(self._file.plain) if self._file else []

    @property
    def _place_of_original(self) -> str:
        """Where the file is kept as it was before we first wrote to it."""
        name = os.path.basename(self.wiring.path)
        folder = () if self.wiring.name == CLAUDE else (self.wiring.name,)
        return self._project.repo.private("before-hooks", *folder, name)

    def _is_unchanged_since(self, original: bytes, rest: ClientSettings) -> bool:
        try:
            file = decode(original, self.wiring.path)
            settings = read_client_settings(self.wiring, file)
        except Unreadable:
            return False
        has_comments = set(self._comments) <= set(comments_in(file.plain))
        return has_comments and self._meaning(settings) == self._meaning(rest)

    def _meaning(self, settings: ClientSettings) -> ClientSettings:
        hooks = {event: given for event, given in settings.get("hooks", {}).items() if given != []}
        return {**dict(self.wiring.header), **settings, "hooks": hooks}


class PluginFile:
    """A file that is ours alone. Reading it raises ScarlogError if it is someone else's."""

    missing_events: tuple[str, ...] = ()

    def __init__(self, project: Project, wiring: Wiring) -> None:
        assert wiring.plugin
        self._project = project
        self.wiring = wiring
        self._wanted = wiring.plugin(project.layout.prefix)
        self._file = load_our_file(project, wiring.path)

    @property
    def is_wired(self) -> bool:
        return self._file is not None

    @property
    def is_current(self) -> bool:
        return self._file is not None and self._file.plain == self._wanted

    def install(self) -> list[Step]:
        steps = self._back_up_edits()
        save(self._project, self.wiring.path, self._wanted.encode())
        return steps

    def uninstall(self) -> list[Step]:
        steps = self._back_up_edits()
        self._project.repo.remove(real_path(self._project, self.wiring.path))
        return steps

    def _back_up_edits(self) -> list[Step]:
        edited = lines_not_in(self._file.plain, self._wanted) if self._file else []
        return back_up_edits(self._project.repo, self.wiring.path, self._file, edited)


AgentFile = SettingsFile | PluginFile


def open_agent_file(project: Project, wiring: Wiring) -> AgentFile:
    return PluginFile(project, wiring) if wiring.plugin else SettingsFile(project, wiring)
