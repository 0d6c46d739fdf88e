"""Telling each file's format, and importing them all in one step."""

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import Drafts
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import YAML_ENDINGS
from scarlog.credentials.scan import REDACTED, redact
from scarlog.importing.bullets import RuleWriter, import_bullets
from scarlog.importing.cursor import import_cursor_rule, is_cursor_rule
from scarlog.importing.input_files import IMPORTED_ENDINGS, input_files
from scarlog.importing.log import import_log, read_log
from scarlog.importing.outcome import InputFile, Outcome
from scarlog.importing.patterns import import_patterns
from scarlog.importing.triggers import import_triggers
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.write import Rendered
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive
from scarlog.vcs.repo import Repo


def import_path(repo: Repo, typed: str) -> tuple[Outcome, Rendered]:
    """Import a file, or a folder. `typed` is in the system's spelling."""
    with exclusive(repo):
        project = working_project(repo)
        return _import_files(project, input_files(project, typed))


def _import_files(project: Project, sources: list[InputFile]) -> tuple[Outcome, Rendered]:
    refuse_broken_sources(project)
    outcome, drafts, names = Outcome(), Drafts(project), AreaNames(project)
    writer = RuleWriter(drafts, outcome)
    patterns = [source for source in sources if source.shown.endswith(YAML_ENDINGS)]
    import_patterns(
        [source for source in patterns if not project.layout.is_record(source.path or "")],
        drafts,
        outcome,
    )
    for source in [source for source in sources if source not in patterns]:
        if source.shown.lower().endswith(
            ".toml"
        ):  # only when it is named: a folder may hold any other TOML
            import_triggers(source, drafts, outcome)
            continue
        if not source.shown.endswith(IMPORTED_ENDINGS):
            raise ScarlogError(
                f"{source.shown} is in no format that can be imported",
                "see `scarlog import --help`",
            )
        if is_generated(source.text) or project.layout.in_library(source.path or ""):
            continue
        # Ids and file names are derived from the text, so it is redacted first.
        safe = source._replace(text=redact(source.text))
        marks = drafts.count_added(REDACTED) if safe != source else 0
        _import_markdown(safe, drafts, names, writer, outcome)
        if safe != source and drafts.count_added(REDACTED) > marks:
            outcome.notes.append(
                f"a credential in {source.shown} was left out of the record; if it is real, revoke it"
            )
            drafts.back_up_if_cut(source.path or "")
    return outcome, drafts.write() if drafts.changed else Rendered([], [], [])


def _import_markdown(
    source: InputFile, drafts: Drafts, names: AreaNames, writer: RuleWriter, outcome: Outcome
) -> None:
    if is_cursor_rule(source.shown):
        import_cursor_rule(source, drafts, names, writer, outcome)
    elif entries := read_log(source.text):
        import_log(source, entries, drafts, outcome)
    else:
        import_bullets(source, drafts, names, writer, outcome)
