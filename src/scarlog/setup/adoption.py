"""`init`."""

from scarlog.base.errors import ScarlogError
from scarlog.base.layout import FOLDERS, NESTED, Layout
from scarlog.base.text import listing, plural
from scarlog.lint.baseline_update import record_baseline
from scarlog.render.rendering import full_update
from scarlog.render.targets import BLOCK_FILES, has_block
from scarlog.setup.executable import remember_executable
from scarlog.setup.gates import git_hooks, makefile, pre_commit, workflow
from scarlog.setup.gates.source import installed_source, parse_source
from scarlog.setup.step import Step
from scarlog.store.discovery import folders_with_records, taken_names
from scarlog.store.project import Project, working_project
from scarlog.store.writing import exclusive, load, real_path, save
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import at_revision

_SETTINGS = """\
# scarlog's settings. Every key is optional.
version: 1
# budget: {lines: 200, bytes: 25000, launch_bytes: 40000}   # each CLAUDE.md; all that loads at launch
# checks: {dead-glob: warning}                              # error, warning or off
# index: committed                                          # or local, which git ignores
"""
_FACTS = """\
# Numbers and names that are stated once, and used in a rule as {{ facts.upload_limit }}.
# upload_limit: 25 MB
# coverage_floor: {file: pyproject.toml, key: tool.coverage.report.fail_under}
"""


def init(repo: Repo, nested: bool = False, source_url: str | None = None) -> list[Step]:
    """Each step looks at what is there first, so a second run finishes an interrupted one, or changes nothing."""
    source = parse_source(source_url) if source_url else installed_source()
    with exclusive(repo):
        before = working_project(repo)
        layout, steps = _choose_layout(before, nested)
        starters = {} if layout.adopted else {layout.settings: _SETTINGS}
        if layout.prefix and repo.ignored([f"{NESTED}{name}/scarlog.yaml" for name in FOLDERS]):
            starters = {
                f"{NESTED}.gitignore": "".join(f"!/{name}/\n" for name in FOLDERS),
                **starters,
            }
        is_first = layout.baseline not in before.snapshot and not _was_set_up(repo, layout)
        if is_first and not before.yaml_files(layout.rules):
            starters[f"{layout.rules}/facts.yaml"] = _FACTS
        drafts = {
            real_path(before, path): text.encode()
            for path, text in starters.items()
            if not load(before, path)
        }
        project = working_project(repo, drafts)
        update = full_update(project)  # any refusal comes before the first write
        for path, data in drafts.items():
            save(project, path, data)
        done = update.apply()
        if written := [*drafts, *done.written]:
            steps.append(
                Step(
                    f"wrote {listing(written) if len(written) < 8 else plural(len(written), 'file')}"
                )
            )
        steps += [Step(backup.text, False) for backup in done.backups]
        steps += _warnings(before, done.written)
        if source and source.had_credential:
            steps.append(
                Step(
                    "what may be a credential was left out of the source's URL: give CI its own access",
                    False,
                )
            )

        git_hooks.rejoin(repo)
        remember_executable(repo)
        framework_steps, active = pre_commit.install(project, source)
        steps += framework_steps + ([] if active else git_hooks.install(project))
        steps += workflow.install(project, source, asked=source_url is not None)
        steps += makefile.install(project)

        if is_first:
            count = plural(record_baseline(repo), "existing finding")
            steps.append(Step(f"baseline: {layout.baseline} lets {count} pass; new ones fail"))
        elif layout.baseline not in project.snapshot:
            steps.append(
                Step(
                    "there is no baseline; `scarlog check --update-baseline` would record one",
                    False,
                )
            )
    return steps


def _choose_layout(project: Project, nested: bool) -> tuple[Layout, list[Step]]:
    layout = project.layout
    wanted = layout if layout.adopted or not nested else Layout(NESTED)
    if nested and not wanted.prefix:
        remedy = (
            "to nest it, `git mv` scarlog's folders into .scarlog/ and run `scarlog init` again"
        )
        raise ScarlogError(
            f"scarlog is set up at the top level already, in {layout.settings}", remedy
        )
    if layout.adopted:
        return layout, []
    targets = (
        []
        if wanted.prefix or folders_with_records(project.snapshot)
        else makefile.targets_in_the_way(project)
    )
    if targets:
        wanted = Layout(NESTED)
    if wanted.prefix and (stranded := folders_with_records(project.snapshot)):
        raise ScarlogError(
            f"scarlog's files will live in .scarlog/, but there are records in {listing(stranded)} at the top level",
            f"run `mkdir -p .scarlog && git mv {' '.join(stranded)} .scarlog/` first",
        )
    if wanted.prefix and project.repo.ignored([f"{NESTED}scarlog.yaml"]):
        raise ScarlogError(f"git ignores {NESTED}", f"add the line `!/{NESTED}` to .gitignore")
    taken = taken_names(project.snapshot) if wanted.prefix and not nested else []
    why = (
        f"the top-level name {listing([f'`{name}`' for name in taken])} is in use" if taken else ""
    )
    if targets:
        why = f"a folder named `{targets[-1]}` would switch `make {targets[-1]}` off"
    return wanted, [Step(f"scarlog's folders go under {NESTED}, because {why}")] if why else []


def _warnings(before: Project, written: list[str]) -> list[Step]:
    steps = []
    if nested := [
        path for path in written if path.endswith("/CLAUDE.md") and path not in BLOCK_FILES
    ]:
        steps.append(
            Step(
                f"{plural(len(nested), 'nested AGENTS.md file')}: a CLAUDE.md beside each keeps it loading"
            )
        )
    for path in (
        sorted(before.repo.ignored(["CLAUDE.md", ".claude/rules/area.md"])) if written else ()
    ):
        steps.append(
            Step(
                f"git ignores {path.removesuffix('area.md')}, so rendered rules will not reach clones",
                False,
            )
        )
    return steps


def _was_set_up(repo: Repo, layout: Layout) -> bool:
    """Whether a commit shows an earlier `init`. Whatever has been found since then is new, and no baseline's matter."""
    committed = Project(at_revision(repo, repo.commit_id("HEAD")))
    if not committed.layout.adopted:
        return False
    has_generated = any(has_block(committed, path) for path in BLOCK_FILES)
    return has_generated or bool(repo.ask("rev-list", "-1", "HEAD", "--", layout.baseline))
