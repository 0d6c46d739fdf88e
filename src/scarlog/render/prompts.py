"""Skills and reviewer agents for Claude Code. Where a hand-written one has the name, ours is passed over."""

import os
import re
from collections.abc import Iterator

from scarlog.base.encoding import decode
from scarlog.base.errors import Unreadable
from scarlog.base.layout import folders_above
from scarlog.base.text import slug
from scarlog.model.rules import Area
from scarlog.render.escape import code, frontmatter_text
from scarlog.render.output import Output, header
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.project import Project
from scarlog.vcs.work_tree import WorkTree

SKILLS_FOLDER, AGENTS_FOLDER, _COMMANDS_FOLDER = (
    ".claude/skills",
    ".claude/agents",
    ".claude/commands",
)
_PACKAGED = os.path.join(os.path.dirname(__file__), "prompt_texts")
_REVIEWER = "scarlog-reviewer"


def prompt_outputs(project: Project) -> list[Output]:
    if "claude" not in project.settings.targets or not project.layout.adopted:
        return []
    snapshot = project.snapshot
    outputs = [
        output
        for output in (*_skills(project), *_reviewers(project))
        if _is_free(project, output.path)
    ]
    # No commit can hold a file that git ignores, so it is not missed there.
    absent = (
        []
        if isinstance(snapshot, WorkTree)
        else [o.path for o in outputs if not snapshot.find(o.path)]
    )
    ignored = project.repo.ignored(absent)
    return [output for output in outputs if output.path not in ignored]


def prompt_files(project: Project) -> list[str]:
    """The files that may be skills or agents of ours."""
    skills = [
        path for path in project.snapshot.listing(SKILLS_FOLDER) if path.endswith("/SKILL.md")
    ]
    return skills + [
        path for path in project.snapshot.listing(AGENTS_FOLDER) if path.endswith(".md")
    ]


def _text(project: Project, path: str) -> str | None:
    """None if there is no such file. What cannot be read or written is someone else's, and counts as empty."""
    try:
        data = project.snapshot.peek(project.snapshot.resolve(path))
        return None if data is None else decode(data, path).plain
    except Unreadable:
        return ""


def _is_free(project: Project, path: str) -> bool:
    text = _text(project, path)
    if text is None:
        return not any(map(project.snapshot.find, folders_above(path)))
    return is_generated(text)


def _names_taken(project: Project, folder: str) -> set[str]:
    """The `name` of each hand-written skill or agent in a folder."""
    texts = [
        _text(project, path) or "" for path in prompt_files(project) if path.startswith(folder)
    ]
    found = [
        re.match(r"---\n(?:(?!---).*\n)*?name: *[\"']?([\w-]+)", text)
        for text in texts
        if not is_generated(text)
    ]
    return {match[1] for match in found if match}


def _packaged(name: str) -> str:
    with open(os.path.join(_PACKAGED, name), encoding="utf-8") as stream:
        return stream.read()


def _skills(project: Project) -> Iterator[Output]:
    taken = _names_taken(project, SKILLS_FOLDER)
    for file in (
        sorted(os.listdir(os.path.join(_PACKAGED, "skills"))) if project.settings.skills else ()
    ):
        name = file.removesuffix(".md")
        # A skill would win over a command of its name.
        if name not in taken and _text(project, f"{_COMMANDS_FOLDER}/{file}") is None:
            frontmatter, _, body = _packaged(f"skills/{file}").partition("\n---\n")
            text = f"{frontmatter}\n---\n{header(project.layout.settings)}{body}"
            yield Output(
                f"{SKILLS_FOLDER}/{name}/SKILL.md",
                text.replace("{index}", project.layout.index_file),
            )


def _reviewers(project: Project) -> Iterator[Output]:
    taken, layout = _names_taken(project, AGENTS_FOLDER), project.layout
    if project.settings.reviewer and _REVIEWER not in taken:
        scope = f"The rules are in `{layout.rules}/`, one YAML file for each area, whose `paths` say where it applies."
        about = "Reviews a diff or a plan against this project's rules and past defects. Read-only."
        yield _reviewer(project, _REVIEWER, about, project.settings.reviewer, scope, "")
    for area in [area for area in project.areas if area.reviewer]:
        if (name := f"{_REVIEWER}-{slug(area.name) or area.name}") not in taken:
            taken.add(name)
            about = f"Reviews a diff or a plan against the rules of the area {area.name}, for {_files(area)}. Read-only."
            sources = " and ".join(
                code(path) for path in (area.path, project.prose_path(area)) if path
            )
            scope = f"Your area is {code(area.name)}, for {_files(area)}. Its rules are in {sources}: read them first."
            yield _reviewer(project, name, about, area.reviewer, scope, area.path)


def _files(area: Area) -> str:
    return "every file" if area.unscoped else ", ".join(map(code, area.globs))


def _reviewer(
    project: Project, name: str, about: str, model: str, scope: str, source: str
) -> Output:
    """Bash is left out: Claude Code cannot limit an agent's shell to reading."""
    fields = {"name": name, "description": about, "tools": "Read, Grep, Glob", "model": model}
    frontmatter = "".join(f"{key}: {_plain_if_safe(value)}\n" for key, value in fields.items())
    body = (
        _packaged("reviewer.md")
        .replace("{defects}", project.layout.defects)
        .replace("{scope}", scope)
    )
    text = f"---\n{frontmatter}---\n{header(source or project.layout.settings)}{body}"
    return Output(f"{AGENTS_FOLDER}/{name}.md", text, source)


def _plain_if_safe(value: str) -> str:
    return value if re.fullmatch(r"[A-Za-z](?:[\w ,.]|-(?!-))*", value) else frontmatter_text(value)
