"""The files that each agent reads, all from the same rules."""

from scarlog.base.errors import Unreadable
from scarlog.base.marked_blocks import MARKDOWN
from scarlog.model.rules import Area
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.escape import frontmatter_text
from scarlog.render.output import KEEP_AGENTS, Output, header
from scarlog.render.portable_globs import exclusion_note, portable_globs
from scarlog.render.templating import Templates
from scarlog.render.views import area_stamp, area_view
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project

CURSOR_FOLDER = ".cursor/rules"
COPILOT_FOLDER = ".github/instructions"

_CLAUDE_FILE = "CLAUDE.md"
_NESTED_CLAUDE_FILE = ".claude/CLAUDE.md"
_AGENTS_FILE = "AGENTS.md"
_COPILOT_FILE = ".github/copilot-instructions.md"
BLOCK_FILES = (_CLAUDE_FILE, _NESTED_CLAUDE_FILE, _AGENTS_FILE, _COPILOT_FILE)


class Targets:
    """The outputs for the agents that the settings name. Raises BrokenSources on faulty sources."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._chosen = project.settings.targets
        refuse_broken_sources(project)
        self._templates = Templates(project)
        self._scoped: list[Area] = []
        self._unscoped: list[Area] = []
        for area in project.areas:
            if not area.unscoped:
                self._scoped.append(area)
            elif area.rules or area_view(project, area).prose:
                self._unscoped.append(area)

    def outputs(self) -> list[Output]:
        outputs = self._blocks()
        if "claude" in self._chosen:
            outputs += map(self._claude_file, self._scoped)
        if "cursor" in self._chosen:
            outputs += self._cursor_files()
        if "copilot" in self._chosen:
            outputs += map(self._copilot_file, self._scoped)
        return outputs

    # Blocks, in files that people also edit

    def _blocks(self) -> list[Output]:
        """The first file that Claude Code loads holds the rules, and the others point to it."""
        loaded = self._loaded_at_launch()
        agents_file = self._real(_AGENTS_FILE)
        memory_file = self._memory_file()
        # A first CLAUDE.md switches AGENTS.md off, so it has to import it.
        uses_agents_file = agents_file in loaded or "agents-md" in self._chosen
        imports_agents_file = uses_agents_file and not self._project.instructions.has_memory
        loaded.add(self._real(memory_file))
        if imports_agents_file:
            loaded.add(agents_file)

        paths = {"agents-md": _AGENTS_FILE, "copilot": _COPILOT_FILE, "claude": memory_file}
        blocks: dict[str, Output] = {}  # by real path, since one file may be a link to another
        file_with_rules = ""
        for target, path in paths.items():
            real = self._real(path)
            if target not in self._chosen or real in blocks:
                continue
            if real not in loaded:
                text = self._block_for(target, claude_loads_it=False)
            elif file_with_rules:
                text = f"<!-- The rules are in {file_with_rules}. -->\n"
            else:
                text = self._block_for(target, claude_loads_it=True)
                file_with_rules = path
            preamble = ""
            if imports_agents_file and path == memory_file and real != agents_file:
                preamble = KEEP_AGENTS
            blocks[real] = Output(path, text, markers=MARKDOWN, preamble=preamble)
        return list(blocks.values())

    def _real(self, path: str) -> str:
        try:
            return self._project.snapshot.resolve(path)
        except Unreadable:  # writing it is refused later, with the reason
            return path

    def _loaded_at_launch(self) -> set[str]:
        """With the files that they import, which may not exist yet."""
        instructions = self._project.instructions
        loaded = {file.path for file in instructions.at_launch}
        for link in instructions.links:
            if link.source.at_launch and link.target:
                loaded.add(link.target)
        return loaded

    def _memory_file(self) -> str:
        """The file for Claude Code's block: CLAUDE.md, unless the block is in another already."""
        if self._agents_file_replaces_claude_file():
            return _AGENTS_FILE
        is_own_file = self._real(_NESTED_CLAUDE_FILE) != self._real(_AGENTS_FILE)
        has_nested_block = is_own_file and has_block(self._project, _NESTED_CLAUDE_FILE)
        if has_nested_block and not has_block(self._project, _CLAUDE_FILE):
            return _NESTED_CLAUDE_FILE
        return _CLAUDE_FILE

    def _agents_file_replaces_claude_file(self) -> bool:
        """A git-ignored CLAUDE.md may link to AGENTS.md, which is then all that a clone has."""
        project = self._project
        if project.instructions.has_memory or "agents-md" in self._chosen:
            return False
        return has_block(project, _AGENTS_FILE) and project.snapshot.peek(_CLAUDE_FILE) is None

    def _block_for(self, target: str, claude_loads_it: bool) -> str:
        """AGENTS.md has no scopes, so it holds the scoped areas whole.

        If Claude Code loads it and has those areas as rule files too, it only points to them.
        """
        if target != "agents-md":
            return self._fill_block(self._unscoped, elsewhere=[])
        if claude_loads_it and "claude" in self._chosen:
            return self._fill_block(self._unscoped, elsewhere=self._scoped)
        return self._fill_block(self._unscoped + self._scoped, elsewhere=[])

    def _fill_block(self, areas: list[Area], elsewhere: list[Area]) -> str:
        project = self._project
        layout = project.layout
        folders = {"defects": layout.defects, "rules": layout.rules, "index": layout.index_file}

        def values() -> dict[str, object]:
            return {
                "layout": folders,
                "areas": [area_view(project, area) for area in areas],
                "elsewhere": [area_view(project, area) for area in elsewhere],
            }

        stamps = [area_stamp(project, area) for area in areas]
        stamps_elsewhere = [area_stamp(project, area) for area in elsewhere]
        stamp = repr((folders, [stamps, stamps_elsewhere]))
        return self._templates.fill_lazily("block.md.j2", stamp, values)

    # Whole files, one for each area

    def _area_file(self, path: str, frontmatter: str, area: Area, note: str = "") -> Output:
        """No template writes the frontmatter or the header, since a wrong one fails silently."""
        project = self._project
        body = self._templates.fill_lazily(
            "area.md.j2", area_stamp(project, area), lambda: {"area": area_view(project, area)}
        )
        text = f"---\n{frontmatter}---\n{header(area.path)}{note}{body}"
        return Output(path, text, source=area.path)

    def _claude_file(self, area: Area) -> Output:
        frontmatter = "paths:\n"
        for glob in area.globs:
            frontmatter += f"  - {frontmatter_text(glob)}\n"
        return self._area_file(f"{RULES_FOLDER}/{area.name}.md", frontmatter, area)

    def _cursor_files(self) -> list[Output]:
        usage = self._fill_block([], elsewhere=[])
        text = f"---\nalwaysApply: true\n---\n{header(self._project.layout.settings)}{usage}"
        files = [self._cursor_file(area) for area in self._unscoped + self._scoped]
        return [*files, Output(f"{CURSOR_FOLDER}/scarlog.usage.mdc", text)]

    def _cursor_file(self, area: Area) -> Output:
        if area.unscoped:
            frontmatter = "alwaysApply: true\n"
        else:
            globs = ",".join(portable_globs(area.globs))  # without quotes, as Cursor writes them
            frontmatter = f"globs: {globs}\nalwaysApply: false\n"
        path = f"{CURSOR_FOLDER}/{area.name}.mdc"
        return self._area_file(path, frontmatter, area, exclusion_note(area.globs))

    def _copilot_file(self, area: Area) -> Output:
        globs = ",".join(portable_globs(area.globs))
        frontmatter = f"applyTo: {frontmatter_text(globs)}\n"
        path = f"{COPILOT_FOLDER}/{area.name}.instructions.md"
        return self._area_file(path, frontmatter, area, exclusion_note(area.globs))


def has_block(project: Project, path: str) -> bool:
    real = project.snapshot.find(path)
    document = project.document(real) if real else None
    return bool(document and document.block)
