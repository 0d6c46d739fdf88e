"""Every generated file and block, worked out from the sources. Nothing here writes."""

from typing import NamedTuple

from scarlog.core.blocks import GENERATED, HASH, MARKDOWN, Markers
from scarlog.core.encoding import decode
from scarlog.core.errors import Unreadable
from scarlog.core.globs import Globs
from scarlog.render.escape import frontmatter_text
from scarlog.render.templating import Templates
from scarlog.render.views import AreaView, area_views
from scarlog.store.instructions import RULES_FOLDER
from scarlog.store.markdown import is_generated
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot

# A new CLAUDE.md would switch AGENTS.md off.
KEEP_AGENTS = "@AGENTS.md\n\n<!-- Claude Code reads AGENTS.md unasked only while there is no CLAUDE.md. -->\n"
GENERATED_FOLDERS = (RULES_FOLDER,)


class Output(NamedTuple):
    """A whole file, or with `markers` a block in one. With no `text`, it should not exist."""

    path: str
    text: str | None
    source: str = ""
    markers: Markers | None = None
    preamble: str = ""  # written once, above the block, when the file is new or empty


def header(source: str) -> str:
    return f"<!-- {GENERATED} from {source.replace('-->', '--')}. Edit there, then run `scarlog render`. -->\n"


def instruction_outputs(project: Project) -> list[Output]:
    """What agents read. Raises Blocked on a fault in the sources."""
    areas, templates = area_views(project), Templates(project)
    scoped = [area for area in areas if not Globs(area.paths).unscoped]
    always = [area for area in areas if Globs(area.paths).unscoped and (area.rules or area.prose)]
    folders = {"defects": project.layout.defects, "rules": project.layout.rules, "index": project.layout.index_file}
    block = templates.fill("block.md.j2", areas=always, layout=folders)
    outputs = [Output(_memory_file(project), block, "", MARKDOWN, _preamble(project))]
    outputs += [_rule_file(area, templates) for area in scoped]
    return outputs + leftovers(project, {output.path for output in outputs})


def _memory_file(project: Project) -> str:
    """CLAUDE.md, unless the block has been moved to `.claude/CLAUDE.md`."""
    moved = project.snapshot.find(".claude/CLAUDE.md")
    document = project.document(moved) if moved and moved != project.snapshot.find("CLAUDE.md") else None
    return ".claude/CLAUDE.md" if document and document.block else "CLAUDE.md"


def _preamble(project: Project) -> str:
    agents = project.snapshot.find("AGENTS.md")
    at_stake = any(file.name == "AGENTS.md" for file in project.instructions.at_launch if file.kind == "agents")
    return KEEP_AGENTS if at_stake and agents != project.snapshot.find(_memory_file(project)) else ""


def _rule_file(area: AreaView, templates: Templates) -> Output:
    """The frontmatter and the header are not the template's to change: both fail in silence when they are wrong."""
    patterns = "".join(f"  - {frontmatter_text(glob)}\n" for glob in area.paths)
    text = f"---\npaths:\n{patterns}---\n{header(area.source)}{templates.fill('area.md.j2', area=area)}"
    return Output(f"{RULES_FOLDER}/{area.name}.md", text, area.source)


def leftovers(project: Project, wanted: set[str]) -> list[Output]:
    """Files that carry our header and have no source any more."""
    snapshot = project.snapshot
    kept = {snapshot.find(path) or path for path in wanted}
    paths = [path for folder in GENERATED_FOLDERS for path in snapshot.listing(folder) if path not in kept]
    return [Output(path, None) for path in paths if _carries_header(snapshot, path)]


def _carries_header(snapshot: Snapshot, path: str) -> bool:
    try:
        return snapshot.resolve(path) == path and is_generated(decode(snapshot.peek(path) or b"").plain)
    except Unreadable:
        return False


def git_outputs(project: Project) -> list[Output]:
    """The line that makes git ignore a local index, or merge a committed one by union."""
    committed, folder = project.settings.index_mode == "committed", project.layout.defects
    return [
        Output(f"{folder}/.gitignore", None if committed else "/INDEX.md\n", markers=HASH),
        Output(f"{folder}/.gitattributes", "/INDEX.md merge=union\n" if committed else None, markers=HASH),
    ]


def removal_outputs(project: Project) -> list[Output]:
    """Everything generated, as outputs that should not exist. This needs no source to be readable."""
    snapshot, index = project.snapshot, project.layout.index_file
    blocks = [Output(_memory_file(project), None, markers=MARKDOWN)]
    blocks += [output._replace(text=None) for output in git_outputs(project)]
    ours = [Output(index, None)] if _carries_header(snapshot, index) else []
    return blocks + ours + leftovers(project, set())
