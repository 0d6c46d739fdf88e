"""Our text as a source of another generator, which then delivers it with its own."""

import posixpath

from scarlog.base.marked_blocks import MARKDOWN
from scarlog.render.escape import frontmatter_list
from scarlog.render.generators import (
    RULER,
    RULER_FOLDER,
    RULESYNC,
    RULESYNC_FOLDER,
    RULESYNC_TARGETS,
    SCRIPT,
)
from scarlog.render.output import Output

RULESYNC_RULES = f"{RULESYNC_FOLDER}/rules"
SKILL_SOURCES = {RULER: f"{RULER_FOLDER}/skills", RULESYNC: f"{RULESYNC_FOLDER}/skills"}
REVIEWER_SOURCES = f"{RULESYNC_FOLDER}/subagents"
_COMMON_KEYS = ("name:", "description:")  # rulesync wants the other keys under the target's name


def rulesync_frontmatter(target: str, globs: tuple[str, ...] = ()) -> str:
    """Of a rule file that rulesync passes on to one of our targets."""
    frontmatter = "root: false\n" + frontmatter_list("targets", RULESYNC_TARGETS[target])
    if globs:
        return frontmatter + frontmatter_list("globs", globs)
    if target == "cursor":
        return frontmatter + "cursor:\n  alwaysApply: true\n"
    return frontmatter


# Where the block of a generated AGENTS.md stands instead. Its markers travel with it, so that the
# copy is not taken for hand-written rules.
AGENTS_BLOCKS = {
    RULER: Output(f"{RULER_FOLDER}/scarlog.md", None, markers=MARKDOWN),
    RULESYNC: Output(
        f"{RULESYNC_RULES}/scarlog.agents.md",
        None,
        markers=MARKDOWN,
        preamble=f"---\n{rulesync_frontmatter('agents-md')}---\n",
    ),
    SCRIPT: Output("AGENTS.scarlog.md", None, markers=MARKDOWN),
}
# The same for a generated GEMINI.md. Ruler writes none: it has Gemini read AGENTS.md.
GEMINI_BLOCKS = {
    RULESYNC: Output(
        f"{RULESYNC_RULES}/scarlog.gemini.md",
        None,
        markers=MARKDOWN,
        preamble=f"---\n{rulesync_frontmatter('gemini')}---\n",
    ),
    SCRIPT: Output("GEMINI.scarlog.md", None, markers=MARKDOWN),
}


def relayed_skill(skill: Output, generator: str) -> Output:
    name = posixpath.basename(posixpath.dirname(skill.path))
    path = f"{SKILL_SOURCES[generator]}/{name}/SKILL.md"
    if generator == RULESYNC:
        return _for_rulesync(skill, path)
    return skill._replace(path=path, copies=(skill.path, *skill.copies))


def relayed_reviewer(reviewer: Output) -> Output:
    return _for_rulesync(reviewer, f"{REVIEWER_SOURCES}/{posixpath.basename(reviewer.path)}")


def _for_rulesync(prompt: Output, path: str) -> Output:
    frontmatter, _, body = (prompt.text or "").removeprefix("---\n").partition("\n---\n")
    common = ""
    own = ""
    for line in frontmatter.splitlines():
        if line.startswith(_COMMON_KEYS):
            common += f"{line}\n"
        else:
            own += f"  {line}\n"
    targets = frontmatter_list("targets", RULESYNC_TARGETS["claude"])
    text = f"---\n{common}{targets}claudecode:\n{own}---\n{body}"
    return prompt._replace(path=path, text=text, copies=(prompt.path,))
