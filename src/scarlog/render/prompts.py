"""The skills, and reviewer agents for Claude Code. A hand-written one of the same name wins."""

import os
import re
from collections.abc import Iterator

from scarlog.base.text import slug
from scarlog.model.rules import Area
from scarlog.render.escape import code, frontmatter_text
from scarlog.render.frame import framed_file
from scarlog.render.generators import RULESYNC, Generators
from scarlog.render.output import Output
from scarlog.render.ownership import hand_written_names, is_free
from scarlog.render.relays import REVIEWER_SOURCES, relayed_reviewer
from scarlog.render.skills import skill_files, skill_outputs
from scarlog.store.project import Project
from scarlog.vcs.work_tree import WorkTree

_AGENTS_FOLDER = ".claude/agents"
_PACKAGED = os.path.join(os.path.dirname(__file__), "prompt_texts", "reviewer.md")
_REVIEWER = "scarlog-reviewer"
_REVIEWER_TOOLS = "Read, Grep, Glob"  # no Bash: Claude Code cannot limit a shell to reading

_SAFE_WITHOUT_QUOTES = r"[A-Za-z](?:[\w ,.]|-(?!-))*"


def prompt_outputs(project: Project) -> list[Output]:
    if not project.layout.adopted:
        return []
    outputs = []
    for output in _skills_and_reviewers(project):
        if all(is_free(project, path) for path in (output.path, *output.copies)):
            outputs.append(output._replace(may_wait=True))
    if isinstance(project.snapshot, WorkTree):
        return outputs
    # No commit can hold a file that git ignores, so it is not missed there.
    absent = [output.path for output in outputs if not project.snapshot.find(output.path)]
    ignored = project.repo.ignored(absent)
    return [output for output in outputs if output.path not in ignored]


def _skills_and_reviewers(project: Project) -> Iterator[Output]:
    """Where another tool replaces Claude Code's folders, they go among that tool's sources."""
    yield from skill_outputs(project)
    if "claude" not in project.settings.targets:
        return
    generators = Generators(project)
    for reviewer in _reviewers(project):
        # Releases of rulesync that know no skills drop `tools`, which keeps a reviewer read-only.
        if generators.owner_of_skills == RULESYNC:
            yield relayed_reviewer(reviewer)
        else:
            yield reviewer._replace(is_shared=generators.may_replace(reviewer.path))


def prompt_files(project: Project) -> list[str]:
    """The files that may be skills or agents of ours."""
    agents = _agent_files(project, _AGENTS_FOLDER) + _agent_files(project, REVIEWER_SOURCES)
    return skill_files(project) + agents


def _agent_files(project: Project, folder: str) -> list[str]:
    return [path for path in project.snapshot.listing(folder) if path.endswith(".md")]


def _reviewers(project: Project) -> Iterator[Output]:
    taken = hand_written_names(project, _agent_files(project, _AGENTS_FOLDER))
    if project.settings.reviewer and _REVIEWER not in taken:
        yield _general_reviewer(project)
    for area in project.areas:
        if not area.reviewer:
            continue
        name = f"{_REVIEWER}-{slug(area.name) or area.name}"
        if name not in taken:
            taken.add(name)
            yield _area_reviewer(project, name, area)


def _general_reviewer(project: Project) -> Output:
    about = "Reviews a diff or a plan against this project's rules and past defects. Read-only."
    scope = (
        f"The rules are in `{project.layout.rules}/`, one YAML file for each area, "
        "whose `paths` say where it applies."
    )
    return _reviewer(project, _REVIEWER, about, project.settings.reviewer, scope)


def _area_reviewer(project: Project, name: str, area: Area) -> Output:
    files = "every file" if area.unscoped else ", ".join(map(code, area.globs))
    sources = code(area.path)
    if prose_path := project.prose_path(area):
        sources += f" and {code(prose_path)}"
    about = (
        f"Reviews a diff or a plan against the rules of the area {area.name}, for {files}. "
        "Read-only."
    )
    scope = (
        f"Your area is {code(area.name)}, for {files}. Its rules are in {sources}: read them first."
    )
    return _reviewer(project, name, about, area.reviewer, scope, source=area.path)


def _reviewer(
    project: Project, name: str, about: str, model: str, scope: str, source: str = ""
) -> Output:
    fields = {"name": name, "description": about, "tools": _REVIEWER_TOOLS, "model": model}
    frontmatter = "".join(f"{key}: {_quote_if_needed(value)}\n" for key, value in fields.items())
    with open(_PACKAGED, encoding="utf-8") as stream:
        body = stream.read()
    body = body.replace("{defects}", project.layout.defects).replace("{scope}", scope)
    text = framed_file(source or project.layout.settings, body, frontmatter)
    return Output(f"{_AGENTS_FOLDER}/{name}.md", text, source)


def _quote_if_needed(value: str) -> str:
    if re.fullmatch(_SAFE_WITHOUT_QUOTES, value):
        return value
    return frontmatter_text(value)
