"""`init`: write the starter files, render, set up the gates and record a baseline."""

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.layout import FOLDERS, NESTED, Layout
from scarlog.base.text import listing, plural
from scarlog.lint.baseline_update import record_baseline
from scarlog.model.settings import OBSERVE
from scarlog.render.generator_notes import generator_notes
from scarlog.render.rendering import full_update
from scarlog.render.targets import BLOCK_FILES, has_block
from scarlog.setup import merge_driver
from scarlog.setup.gates import commit_gate, makefile, workflow
from scarlog.setup.gates.source import InstallSource, installed_source, parse_source
from scarlog.setup.step import Step
from scarlog.store.discovery import folders_with_records, taken_names
from scarlog.store.instructions.gemini import shows_use_of_gemini
from scarlog.store.project import Project, working_project
from scarlog.store.records.settings_edit import with_gate
from scarlog.store.writing import exclusive, load, real_path, save
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import at_revision

# No line passes 80 columns, which is an error to yamllint.
_SETTINGS = """\
# scarlog's settings. Every key is optional.
---
version: 1
# `skills: true` writes all of them.
skills: [defect, adopt, review-change]
# For each CLAUDE.md, and for all that loads at launch:
# budget: {lines: 200, bytes: 25000, launch_bytes: 40000}
# checks: {dead-glob: warning}  # error, warning or off
# index: committed              # or local, which git ignores
"""
_FACTS = """\
# Numbers and names that are stated once.
# A rule uses one as {{ facts.upload_limit }}.
# upload_limit: 25 MB
# coverage_floor: {file: pyproject.toml, key: tool.coverage.report.fail_under}
"""
_MOST_FILES_NAMED = 7


def init(
    repo: Repo, nested: bool = False, source_url: str | None = None, observe: bool = False
) -> list[Step]:
    """Each step looks at what is there first.

    So a second run finishes an interrupted one, or changes nothing.
    """
    source = parse_source(source_url) if source_url else installed_source()
    with exclusive(repo):
        before = working_project(repo)
        layout, steps = _choose_layout(before, nested)
        is_first = layout.baseline not in before.snapshot and not _was_set_up(repo, layout)
        drafts = {}
        for path, text in _starter_files(before, layout, is_first).items():
            if not load(before, path):
                drafts[real_path(before, path)] = text.encode()
        if observe:
            drafts |= _observing_settings(before, layout)
        project = working_project(repo, drafts)
        steps += _write_files(project, drafts)
        steps += _install_gates(project, source, source_was_named=source_url is not None)
        steps += merge_driver.install(project)
        if is_first:
            count = plural(record_baseline(repo), "existing finding")
            steps.append(Step(f"baseline: {layout.baseline} lets {count} pass; new ones fail"))
        elif layout.baseline not in project.snapshot:
            text = "there is no baseline; `scarlog check --update-baseline` would record one"
            steps.append(Step(text, done=False))
    return steps


def _choose_layout(project: Project, nested: bool) -> tuple[Layout, list[Step]]:
    layout = project.layout
    if layout.adopted:
        if nested and not layout.prefix:
            raise ScarlogError(
                f"scarlog is set up at the top level already, in {layout.settings}",
                "to nest it, `git mv` scarlog's folders into .scarlog/ "
                "and run `scarlog init` again",
            )
        return layout, []

    why = ""
    if nested:
        layout = Layout(NESTED)
    elif layout.prefix:
        if taken := [f"`{name}`" for name in taken_names(project.snapshot)]:
            why = f"the top-level name {listing(taken)} is in use"
    elif not folders_with_records(project.snapshot):
        targets = makefile.targets_in_the_way(project)
        if targets:
            layout = Layout(NESTED)
            why = f"a folder named `{targets[-1]}` would switch `make {targets[-1]}` off"
    if layout.prefix:
        _refuse_if_it_cannot_nest(project)
    if not why:
        return layout, []
    return layout, [Step(f"scarlog's folders go under {NESTED}, because {why}")]


def _refuse_if_it_cannot_nest(project: Project) -> None:
    if folders := folders_with_records(project.snapshot):
        raise ScarlogError(
            "scarlog's files will live in .scarlog/, "
            f"but there are records in {listing(folders)} at the top level",
            f"run `mkdir -p .scarlog && git mv {' '.join(folders)} .scarlog/` first",
        )
    if project.repo.ignored([f"{NESTED}scarlog.yaml"]):
        raise ScarlogError(f"git ignores {NESTED}", f"add the line `!/{NESTED}` to .gitignore")


def _starter_files(project: Project, layout: Layout, is_first: bool) -> dict[str, str]:
    files = {}
    # A pattern such as `lint/` in the user's .gitignore matches our nested folder too.
    samples = [f"{NESTED}{name}/scarlog.yaml" for name in FOLDERS]
    if layout.prefix and project.repo.ignored(samples):
        files[f"{NESTED}.gitignore"] = "".join(f"!/{name}/\n" for name in FOLDERS)
    if not layout.adopted:
        files[layout.settings] = _new_settings(project)
    if is_first and not project.yaml_files(layout.rules):
        files[f"{layout.rules}/facts.yaml"] = _FACTS
    return files


def _new_settings(project: Project) -> str:
    if shows_use_of_gemini(project.snapshot):
        return _SETTINGS.replace("version: 1\n", "version: 1\ntargets: [claude, gemini]\n")
    return _SETTINGS


def _observing_settings(project: Project, layout: Layout) -> dict[str, bytes]:
    """The settings with `gate: observe`, by their real path. Empty if they say so already."""
    file = load(project, layout.settings)
    with naming_file(layout.settings):
        edited = with_gate(file or Decoded(_new_settings(project)), OBSERVE)
    if edited == file:
        return {}
    return {real_path(project, layout.settings): edited.encode(edited.text)}


def _write_files(project: Project, drafts: dict[str, bytes]) -> list[Step]:
    """Write the starter files and all that is rendered."""
    update = full_update(project)  # any refusal comes before the first write
    for path, data in drafts.items():
        save(project, path, data)
    applied = update.apply()
    written = [*drafts, *applied.written]
    steps = []
    if len(written) > _MOST_FILES_NAMED:
        steps.append(Step(f"wrote {plural(len(written), 'file')}"))
    elif written:
        steps.append(Step(f"wrote {listing(written)}"))
    steps += [Step(backup.text, done=False) for backup in applied.backups]
    steps += [Step(text, done=False) for text in applied.notes]
    if applied.written:
        steps += _notes_on_rendered(project, applied.written)
    return steps


def _notes_on_rendered(project: Project, rendered: list[str]) -> list[Step]:
    steps = []
    nested = [path for path in rendered if path.endswith("/CLAUDE.md") and path not in BLOCK_FILES]
    if nested:
        count = plural(len(nested), "nested AGENTS.md file")
        steps.append(Step(f"{count}: a CLAUDE.md beside each keeps it loading"))
    if notes := generator_notes(project):
        return steps + [Step(note, done=False) for note in notes]
    sample = "area.md"  # stands for any file in its folder
    for path in sorted(project.repo.ignored(["CLAUDE.md", f".claude/rules/{sample}"])):
        ignored = path.removesuffix(sample)
        text = f"git ignores {ignored}, so rendered rules will not reach clones"
        text += f"; add `!{ignored}` to .gitignore"
        if ignored != path:  # git cannot take back a path inside an ignored folder
            text += ", and change a line `.claude/` there to `.claude/*`"
        steps.append(Step(text, done=False))
    return steps


def _install_gates(
    project: Project, source: InstallSource | None, source_was_named: bool
) -> list[Step]:
    steps = []
    if source and source.had_credential:
        text = "what may be a credential was left out of the source's URL: give CI its own access"
        steps.append(Step(text, done=False))
    steps += commit_gate.install(project, source, source_was_named)
    steps += workflow.install(project, source, source_was_named)
    steps += makefile.install(project)
    return steps


def _was_set_up(repo: Repo, layout: Layout) -> bool:
    """Whether a commit shows an earlier `init`. Findings since then must not enter a baseline."""
    committed = Project(at_revision(repo, repo.commit_id("HEAD")))
    if not committed.layout.adopted:
        return False
    has_generated = any(has_block(committed, path) for path in BLOCK_FILES)
    return has_generated or bool(repo.try_git("rev-list", "-1", "HEAD", "--", layout.baseline))
