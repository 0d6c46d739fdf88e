"""The skills, from one text each, in the folders where the chosen agents look for them.

Claude Code reads only its own folder, and Codex and Gemini only the common one. Copilot and
OpenCode read both, and show a name once.
"""

import os
import re
from collections.abc import Iterator

from scarlog.base.lazy_regex import LazyRegex
from scarlog.render.frame import framed_file
from scarlog.render.generators import RULER, Generators
from scarlog.render.output import Output
from scarlog.render.ownership import hand_written_names, real_or_given, text_at
from scarlog.render.relays import SKILL_SOURCES, relayed_skill
from scarlog.store.project import Project

CLAUDE_SKILLS = ".claude/skills"
COMMON_SKILLS = ".agents/skills"

_COMMANDS_FOLDER = ".claude/commands"
# A skill in the common folder may hide one of the same name in these.
_OTHER_FOLDERS = (
    CLAUDE_SKILLS,
    ".codex/skills",
    ".gemini/skills",
    ".github/skills",
    ".cursor/skills",
    ".opencode/skills",
)
_PACKAGED = os.path.join(os.path.dirname(__file__), "prompt_texts", "skills")
_NEED_COMMON_FOLDER = {"agents-md", "gemini", "cursor"}

_CLAUDE_KEY = LazyRegex(r"(?m)^(?:allowed-tools|argument-hint):.*\n")
_LINE_FOR_CLAUDE = LazyRegex(r"(?m)^.*\$\{CLAUDE_.*\n")
_ONLY_WHEN_ASKED = "disable-model-invocation: true"


def skill_outputs(project: Project) -> Iterator[Output]:
    """Where another tool replaces Claude Code's folder, they go among that tool's sources."""
    targets = set(project.settings.targets)
    generators = Generators(project)
    owner = generators.owner_of_skills
    for_claude = _names_for_claude(project) if "claude" in targets else []
    for name in for_claude:
        skill = _skill(project, CLAUDE_SKILLS, name)
        if owner == RULER:
            skill = skill._replace(copies=(_path(COMMON_SKILLS, name),))
        yield relayed_skill(skill, owner) if owner else skill

    if not targets & _NEED_COMMON_FOLDER and "claude" in targets:
        return
    taken = _names_in(project, COMMON_SKILLS, *_OTHER_FOLDERS)
    for name in project.settings.skills:
        if name in taken or (name in for_claude and (owner == RULER or _is_linked(project, name))):
            continue
        skill = _skill(project, COMMON_SKILLS, name)
        yield skill._replace(is_shared=generators.may_replace(skill.path))


def skill_files(project: Project) -> list[str]:
    """The files that may be skills of ours."""
    return _files_in(project, CLAUDE_SKILLS, COMMON_SKILLS, *SKILL_SOURCES.values())


def _files_in(project: Project, *folders: str) -> list[str]:
    paths = [path for folder in folders for path in project.snapshot.listing(folder)]
    return [path for path in dict.fromkeys(paths) if path.endswith("/SKILL.md")]


def _names_in(project: Project, *folders: str) -> set[str]:
    return hand_written_names(project, _files_in(project, *folders))


def _names_for_claude(project: Project) -> list[str]:
    taken = _names_in(project, CLAUDE_SKILLS)
    names = []
    for name in project.settings.skills:
        # A skill would win over the command of its name.
        if name not in taken and text_at(project, f"{_COMMANDS_FOLDER}/{name}.md") is None:
            names.append(name)
    return names


def _path(folder: str, name: str) -> str:
    return f"{folder}/{name}/SKILL.md"


def _is_linked(project: Project, name: str) -> bool:
    """Whether a link makes the two folders' skills one file."""
    for_claude = real_or_given(project, _path(CLAUDE_SKILLS, name))
    return for_claude == real_or_given(project, _path(COMMON_SKILLS, name))


def _skill(project: Project, folder: str, name: str) -> Output:
    with open(os.path.join(_PACKAGED, f"{name}.md"), encoding="utf-8") as stream:
        frontmatter, _, body = stream.read().removeprefix("---\n").partition("---\n")
    if folder == COMMON_SKILLS:
        frontmatter = _common_frontmatter(frontmatter)
        body = _LINE_FOR_CLAUDE.sub("", body)
    text = framed_file(project.layout.settings, body, frontmatter)
    return Output(_path(folder, name), text.replace("{index}", project.layout.index_file))


def _common_frontmatter(frontmatter: str) -> str:
    """Most other agents ignore `disable-model-invocation`, so the description says it too."""
    frontmatter = _CLAUDE_KEY.sub("", frontmatter)
    if _ONLY_WHEN_ASKED not in frontmatter:
        return frontmatter
    return re.sub(r"(?m)^description: .*", r"\g<0> Use only when asked for by name.", frontmatter)
