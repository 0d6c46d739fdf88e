"""Recognising each file's format, and importing them all in one step."""

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import YAML_ENDINGS
from scarlog.credentials.scan import REDACTED, redact
from scarlog.importing.bullets import RuleWriter, import_bullets
from scarlog.importing.cursor import import_cursor_rule, is_cursor_rule
from scarlog.importing.input_files import IMPORTED_ENDINGS, InputFile, input_files
from scarlog.importing.lesson_writer import LessonWriter
from scarlog.importing.log import import_log
from scarlog.importing.log_parser import read_log
from scarlog.importing.outcome import ImportOutcome
from scarlog.importing.patterns import import_patterns
from scarlog.importing.triggers import import_triggers
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.write import Rendered
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


def import_path(repo: Repo, typed: str) -> tuple[ImportOutcome, Rendered]:
    """Import a file, or a folder. `typed` is in the system's spelling."""
    with exclusive(repo):
        project = working_project(repo)
        sources = input_files(project, typed)
        refuse_broken_sources(project)
        importer = _Importer(project)
        importer.add_files(sources)
        if not importer.drafts.changed:
            return importer.outcome, Rendered([], [], [])
        return importer.outcome, importer.drafts.write()


class _Importer:
    def __init__(self, project: Project) -> None:
        self.outcome = ImportOutcome()
        self.drafts = Drafts(project)
        self._layout = project.layout
        self._names = AreaNames(project)
        self._writer = RuleWriter(self.drafts, self.outcome)
        self._lessons = LessonWriter(self.drafts, self.outcome)

    def add_files(self, sources: list[InputFile]) -> None:
        pattern_files = []
        others = []
        for source in sources:
            if not source.shown.endswith(YAML_ENDINGS):
                others.append(source)
            elif not self._layout.is_record(source.path or ""):
                pattern_files.append(source)
        import_patterns(pattern_files, self._lessons, self.outcome)
        for source in others:
            self._add_file(source)
        self._lessons.flush()

    def _add_file(self, source: InputFile) -> None:
        # A TOML file gets here only if it was named, since a folder may hold unrelated TOML.
        if source.shown.lower().endswith(".toml"):
            import_triggers(source, self.drafts, self.outcome)
        elif not source.shown.endswith(IMPORTED_ENDINGS):
            raise ScarlogError(
                f"{source.shown} is in no format that can be imported",
                "see `scarlog import --help`",
            )
        elif not is_generated(source.text) and not self._layout.in_library(source.path or ""):
            self._add_redacted(source)

    def _add_redacted(self, source: InputFile) -> None:
        """Ids and file names are derived from the text, so it is redacted first."""
        text = redact(source.text)
        if text == source.text:
            self._add_markdown(source)
            return
        redactions_before = self.drafts.count_added(REDACTED)
        self._add_markdown(source._replace(text=text))
        self._lessons.flush()
        if self.drafts.count_added(REDACTED) > redactions_before:
            self.outcome.notes.append(
                f"a credential in {source.shown} was left out of the record; "
                "if it is real, revoke it"
            )
            self.drafts.back_up_if_cut(source.path or "")

    def _add_markdown(self, source: InputFile) -> None:
        if is_cursor_rule(source.shown):
            import_cursor_rule(source, self.drafts, self._names, self._writer, self.outcome)
        elif log := read_log(source.text, loose=not self._is_instruction_file(source)):
            import_log(source, log, self.drafts, self._lessons, self.outcome)
        else:
            import_bullets(source, self.drafts, self._names, self._writer, self.outcome)
        self._writer.flush()

    def _is_instruction_file(self, source: InputFile) -> bool:
        """Its section on troubleshooting does not make it a log."""
        return any(file.path == source.path for file in self.drafts.project.instructions.files)
