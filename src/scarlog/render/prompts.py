"""Skills and reviewer agents for Claude Code. A hand-written one of the same name wins."""

import os
import re
from collections.abc import Iterator

from scarlog.base.text import slug
from scarlog.model.rules import Area
from scarlog.render.escape import code, frontmatter_text
from scarlog.render.frame import framed_file
from scarlog.render.generators import RULESYNC, Generators
from scarlog.render.output import Output
from scarlog.render.ownership import is_free, text_at
from scarlog.render.relays import REVIEWER_SOURCES, SKILL_SOURCES, relayed_reviewer, relayed_skill
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.project import Project
from scarlog.vcs.work_tree import WorkTree

SKILLS_FOLDER = ".claude/skills"
_AGENTS_FOLDER = ".claude/agents"
_COMMANDS_FOLDER = ".claude/commands"
_PACKAGED = os.path.join(os.path.dirname(__file__), "prompt_texts")
_REVIEWER = "scarlog-reviewer"
_REVIEWER_TOOLS = "Read, Grep, Glob"  # no Bash: Claude Code cannot limit a shell to reading

_NAME_IN_FRONTMATTER = r"---\n(?:(?!---).*\n)*?name: *[\"']?(?P<name>[\w-]+)"
_SAFE_WITHOUT_QUOTES = r"[A-Za-z](?:[\w ,.]|-(?!-))*"


def prompt_outputs(project: Project) -> list[Output]:
    if "claude" not in project.settings.targets or not project.layout.adopted:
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
    generators = Generators(project)
    owner = generators.owner_of_skills
    for skill in _skills(project):
        yield relayed_skill(skill, owner) if owner else skill
    for reviewer in _reviewers(project):
        # Releases of rulesync that know no skills drop `tools`, which keeps a reviewer read-only.
        if owner == RULESYNC:
            yield relayed_reviewer(reviewer)
        else:
            yield reviewer._replace(is_shared=generators.may_replace(reviewer.path))


def prompt_files(project: Project) -> list[str]:
    """The files that may be skills or agents of ours."""
    files = []
    for folder in (SKILLS_FOLDER, *SKILL_SOURCES.values()):
        files += [path for path in project.snapshot.listing(folder) if path.endswith("/SKILL.md")]
    for folder in (_AGENTS_FOLDER, REVIEWER_SOURCES):
        files += [path for path in project.snapshot.listing(folder) if path.endswith(".md")]
    return files


def _names_taken(project: Project, folder: str) -> set[str]:
    """The `name` of each hand-written skill or agent in a folder."""
    names = set()
    for path in prompt_files(project):
        if not path.startswith(folder):
            continue
        text = text_at(project, path) or ""
        if is_generated(text):
            continue
        if match := re.match(_NAME_IN_FRONTMATTER, text):
            names.add(match["name"])
    return names


def _read_packaged(name: str) -> str:
    with open(os.path.join(_PACKAGED, name), encoding="utf-8") as stream:
        return stream.read()


def packaged_skills() -> list[str]:
    files = os.listdir(os.path.join(_PACKAGED, "skills"))
    return sorted(file.removesuffix(".md") for file in files)


def _skills(project: Project) -> Iterator[Output]:
    taken = _names_taken(project, SKILLS_FOLDER)
    for name in packaged_skills():
        file = f"{name}.md"
        if name in taken or not project.settings.skills:
            continue
        if text_at(project, f"{_COMMANDS_FOLDER}/{file}") is not None:
            continue  # a skill would win over the command of its name
        frontmatter, _, body = _read_packaged(f"skills/{file}").partition("\n---\n")
        text = framed_file(project.layout.settings, body, frontmatter.removeprefix("---\n") + "\n")
        text = text.replace("{index}", project.layout.index_file)
        yield Output(f"{SKILLS_FOLDER}/{name}/SKILL.md", text)


def _reviewers(project: Project) -> Iterator[Output]:
    taken = _names_taken(project, _AGENTS_FOLDER)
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
    body = _read_packaged("reviewer.md")
    body = body.replace("{defects}", project.layout.defects).replace("{scope}", scope)
    text = framed_file(source or project.layout.settings, body, frontmatter)
    return Output(f"{_AGENTS_FOLDER}/{name}.md", text, source)


def _quote_if_needed(value: str) -> str:
    if re.fullmatch(_SAFE_WITHOUT_QUOTES, value):
        return value
    return frontmatter_text(value)
