"""What to tell a team whose instruction files another tool generates."""

from scarlog.render.generators import (
    AGENTS_FILE,
    CLAUDE_FILE,
    RULER,
    RULESYNC,
    RULESYNC_FOLDER,
    SCRIPT,
    Generators,
)
from scarlog.render.relays import AGENTS_BLOCKS, GEMINI_BLOCKS
from scarlog.store.instructions.gemini import GEMINI_FILE
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project


def generator_notes(project: Project) -> list[str]:
    """Where the rules went, and what is left to do. Empty if no other tool is at work."""
    generators = Generators(project)
    targets = project.settings.targets
    of_claude_file = generators.of(CLAUDE_FILE) if "claude" in targets else ""
    of_agents_file = generators.of(AGENTS_FILE) if "agents-md" in targets else ""
    notes = []
    if any(map(generators.rulesync_writes, targets)):
        notes.append(
            f"rulesync generates your agents' files, so the rules go to {RULESYNC_FOLDER}/: "
            "run `rulesync generate` after they change"
        )
    if of_claude_file not in ("", RULESYNC) and not of_claude_file == of_agents_file == RULER:
        notes.append(f"{of_claude_file} generates CLAUDE.md, so the rules go to {RULES_FOLDER}/")
    if of_agents_file == RULER:
        notes.append(
            f"Ruler generates AGENTS.md, so the rules go to {AGENTS_BLOCKS[RULER].path}: "
            "run `ruler apply` after they change"
        )
    if of_agents_file == SCRIPT:
        notes.append(
            f"a script generates AGENTS.md: have it append {AGENTS_BLOCKS[SCRIPT].path}, "
            "which holds the rules"
        )
    if "gemini" in targets and generators.of(GEMINI_FILE) in (RULER, SCRIPT):
        notes.append(
            f"another tool generates GEMINI.md: have it append {GEMINI_BLOCKS[SCRIPT].path}, "
            "which holds the rules"
        )
    if "claude" in targets and generators.owner_of_skills == RULER:
        notes.append("Ruler replaces .claude/skills, so the skills load after `ruler apply`")
    return notes
