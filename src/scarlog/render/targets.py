"""The files that each agent reads, all from the same rules."""

from typing import NamedTuple

from scarlog.base.marked_blocks import MARKDOWN
from scarlog.model.rules import Area
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.escape import frontmatter_list, frontmatter_text
from scarlog.render.frame import framed_block, framed_file, kept_from_prettier
from scarlog.render.generators import (
    AGENTS_FILE,
    CLAUDE_FILE,
    COPILOT_FILE,
    RULER,
    SCRIPT,
    USAGE_NAME,
    Generators,
)
from scarlog.render.output import IMPORT_OF_AGENTS, KEEP_AGENTS, Output
from scarlog.render.ownership import is_free, real_or_given
from scarlog.render.portable_globs import exclusion_note, portable_globs
from scarlog.render.relays import AGENTS_BLOCKS, GEMINI_BLOCKS, RULESYNC_RULES, rulesync_frontmatter
from scarlog.render.templating import Templates
from scarlog.render.views import area_prose, area_stamp, area_view
from scarlog.store.instructions.gemini import GEMINI_FILE, split_at_block
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project

CURSOR_FOLDER = ".cursor/rules"
COPILOT_FOLDER = ".github/instructions"

_NESTED_CLAUDE_FILE = ".claude/CLAUDE.md"
BLOCK_FILES = (CLAUDE_FILE, _NESTED_CLAUDE_FILE, AGENTS_FILE, COPILOT_FILE, GEMINI_FILE)
# Of each target's whole files, by their name.
_PATHS = {
    "claude": RULES_FOLDER + "/{}.md",
    "cursor": CURSOR_FOLDER + "/{}.mdc",
    "copilot": COPILOT_FOLDER + "/{}.instructions.md",
}


class _Page(NamedTuple):
    """What one whole file says, before it has an agent's frontmatter."""

    name: str
    globs: tuple[str, ...]  # none if it always loads
    body: str
    source: str = ""


class _Block(NamedTuple):
    """A block, and which areas stand in it whole."""

    output: Output
    has_always_on: bool = False
    has_scoped: bool = False


class Targets:
    """The outputs for the agents that the settings name. Raises BrokenSources on faulty sources."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._chosen = project.settings.targets
        refuse_broken_sources(project)
        self._templates = Templates(project)
        self._generators = Generators(project)
        self._scoped: list[Area] = []
        self._unscoped: list[Area] = []
        for area in project.areas:
            if not area.unscoped:
                self._scoped.append(area)
            elif area.rules or area_view(project, area).prose:
                self._unscoped.append(area)

    def outputs(self) -> list[Output]:
        outputs, without_block = self._blocks()
        for target in _PATHS:
            if target in self._chosen:
                outputs += self._files_for(target, with_always_on=target in without_block)
        return outputs

    # Blocks, in files that people also edit

    def _blocks(self) -> tuple[list[Output], set[str]]:
        """The blocks, and the targets that need whole files instead.

        The first file that Claude Code loads holds the rules, and the others point to it.
        """
        agents_file = self._real(AGENTS_FILE)
        memory_file = self._memory_file()
        imports_agents_file = self._has_to_import_agents_file()
        loaded = self._loaded_at_launch() | {self._real(memory_file)}
        if imports_agents_file or self._generators.of(CLAUDE_FILE) == RULER:
            loaded.add(agents_file)  # Ruler gives both files the same text
        if self._generators.of(AGENTS_FILE) == SCRIPT:
            loaded.discard(agents_file)  # it may never get our text

        paths = {"agents-md": AGENTS_FILE, "copilot": COPILOT_FILE}
        gemini_file = self._real(GEMINI_FILE)
        if gemini_file in loaded and gemini_file != self._real(memory_file):
            paths["gemini"] = GEMINI_FILE
        paths["claude"] = memory_file
        blocks: dict[str, _Block] = {}  # by real path, since one file may be a link to another
        without_block = {"cursor"}
        file_with_rules = ""
        for target, path in paths.items():
            real = self._real(path)
            if target not in self._chosen:
                continue
            generator = self._generators.of(path)
            if generator and target != "agents-md":
                if target != "claude" or not file_with_rules:
                    without_block.add(target)
                continue
            if real in blocks:
                continue
            output = Output(path, None, markers=MARKDOWN)
            if generator:
                output = AGENTS_BLOCKS[generator]
            if imports_agents_file and path == memory_file and real != agents_file:
                output = output._replace(preamble=KEEP_AGENTS)
            is_geminis = "gemini" in self._chosen and real == gemini_file
            if real in loaded and file_with_rules:
                text = _pointer_to(file_with_rules)
                if target == "gemini" and self._real(file_with_rules) not in self._gemini_loads:
                    text = f"@{file_with_rules}\n"  # Claude Code loads a file once
                blocks[real] = _Block(output._replace(text=framed_block(text)))
                continue
            has_scopes = target != "agents-md" and not is_geminis
            blocks[real] = self._block_with_rules(output, has_scopes, real in loaded)
            if real in loaded:
                file_with_rules = path
        outputs = [block.output for block in blocks.values()]
        if "gemini" in self._chosen and gemini_file not in blocks:
            outputs.append(self._gemini_block(blocks))
        return outputs, without_block

    def _gemini_block(self, others: dict[str, _Block]) -> Output:
        """It holds what Gemini gets from no other block.

        Gemini loads a file as often as it is named, and has no scopes.
        """
        loads = set(self._gemini_loads)
        agents_file = self._real(AGENTS_FILE)
        if any(others[real].output.preamble == KEEP_AGENTS for real in loads & others.keys()):
            loads.add(agents_file)
        if self._generators.of(AGENTS_FILE) == SCRIPT:  # it may never get our text
            others = {real: block for real, block in others.items() if real != agents_file}
        holders = {real: block for real, block in others.items() if block.has_always_on}
        text = ""
        if agents_file in holders and not loads & holders.keys() and self._gemini_may_import():
            loads.add(agents_file)
            text = IMPORT_OF_AGENTS
        read = [block for real, block in holders.items() if real in loads]
        if not read:
            text = self._fill_block(self._unscoped + self._scoped, elsewhere=[])
        elif self._scoped and not any(block.has_scoped for block in read):
            scoped = self._fill_block(self._scoped, elsewhere=[], usage=False)
            text = f"{text}\n{scoped}" if text else scoped
        output = Output(GEMINI_FILE, None, markers=MARKDOWN)
        if generator := self._generators.of(GEMINI_FILE):
            output = GEMINI_BLOCKS.get(generator, GEMINI_BLOCKS[SCRIPT])
        return output._replace(text=framed_block(text or _pointer_to(read[0].output.path)))

    @property
    def _gemini_loads(self) -> set[str]:
        return self._project.instructions.loaded_by_gemini

    def _gemini_may_import(self) -> bool:
        """A new GEMINI.md imports AGENTS.md, and goes on doing so.

        Copilot reads both files, but skips this import. A GEMINI.md that people wrote may be
        a copy of AGENTS.md.
        """
        if self._generators.of(GEMINI_FILE):
            return False
        written, ours = split_at_block(self._project.snapshot, GEMINI_FILE)
        return not written.strip() or f"\n{IMPORT_OF_AGENTS}" in ours

    def _has_to_import_agents_file(self) -> bool:
        """A first CLAUDE.md switches AGENTS.md off."""
        if self._project.instructions.has_memory or self._generators.of(CLAUDE_FILE):
            return False
        if "agents-md" in self._chosen or self._generators.of(AGENTS_FILE) == RULER:
            return True
        return self._real(AGENTS_FILE) in self._loaded_at_launch()

    def _real(self, path: str) -> str:
        return real_or_given(self._project, path)

    def _loaded_at_launch(self) -> set[str]:
        """With the files that they import, which may not exist yet."""
        instructions = self._project.instructions
        if self._generators.of(CLAUDE_FILE) and not instructions.has_memory:
            return set()  # git ignores the file, so what it imports is unknown
        loaded = {file.path for file in instructions.at_launch}
        for link in instructions.links:
            if link.source.at_launch and link.target:
                loaded.add(link.target)
        return loaded

    def _memory_file(self) -> str:
        """The file for Claude Code's block: CLAUDE.md, unless the block is in another already."""
        if self._agents_file_replaces_claude_file():
            return AGENTS_FILE
        is_own_file = self._real(_NESTED_CLAUDE_FILE) != self._real(AGENTS_FILE)
        has_nested_block = is_own_file and has_block(self._project, _NESTED_CLAUDE_FILE)
        if not has_nested_block:
            return CLAUDE_FILE
        if self._generators.of(CLAUDE_FILE) or not has_block(self._project, CLAUDE_FILE):
            return _NESTED_CLAUDE_FILE
        return CLAUDE_FILE

    def _agents_file_replaces_claude_file(self) -> bool:
        """A git-ignored CLAUDE.md may link to AGENTS.md, which is then all that a clone has."""
        project = self._project
        if project.instructions.has_memory or "agents-md" in self._chosen:
            return False
        if self._generators.of(CLAUDE_FILE):
            return False
        return has_block(project, AGENTS_FILE) and project.snapshot.peek(CLAUDE_FILE) is None

    def _block_with_rules(self, output: Output, has_scopes: bool, claude_loads_it: bool) -> _Block:
        """For an agent that has no scopes, it holds the scoped areas whole.

        If Claude Code loads it and has those areas as rule files too, it only points to them,
        in one sentence that names none: two branches that each added an area would conflict.
        """
        has_scoped = False
        if has_scopes:
            text = self._fill_block(self._unscoped, elsewhere=[])
        elif claude_loads_it and "claude" in self._chosen:
            text = self._fill_block(self._unscoped, elsewhere=self._scoped)
        else:
            text = self._fill_block(self._unscoped + self._scoped, elsewhere=[])
            has_scoped = True
        output = output._replace(text=framed_block(text))
        return _Block(output, has_always_on=True, has_scoped=has_scoped)

    def _fill_block(self, areas: list[Area], elsewhere: list[Area], usage: bool = True) -> str:
        project = self._project
        layout = project.layout
        folders = {"defects": layout.defects, "rules": layout.rules, "index": layout.index_file}

        def values() -> dict[str, object]:
            return {
                "layout": folders,
                "usage": usage,
                "areas": [area_view(project, area) for area in areas],
                "elsewhere": [area_view(project, area) for area in elsewhere],
            }

        stamps = [area_stamp(project, area) for area in areas]
        stamps_elsewhere = [area_stamp(project, area) for area in elsewhere]
        stamp = repr((folders, usage, [stamps, stamps_elsewhere]))
        text = self._templates.fill_lazily("block.md.j2", stamp, values)
        return kept_from_prettier(text, [area_prose(project, area) for area in areas])

    # Whole files, one for each area

    def _area_page(self, area: Area, target: str) -> _Page:
        project = self._project
        body = self._templates.fill_lazily(
            "area.md.j2", area_stamp(project, area), lambda: {"area": area_view(project, area)}
        )
        if target != "claude":
            body = exclusion_note(area.globs) + body
        globs = () if area.unscoped else area.globs
        body = kept_from_prettier(body, [area_prose(project, area)])
        return _Page(area.name, globs, body, area.path)

    def _files_for(self, target: str, with_always_on: bool) -> list[Output]:
        """`with_always_on` is for an agent that has no block."""
        areas = self._unscoped + self._scoped if with_always_on else self._scoped
        pages = [self._area_page(area, target) for area in areas]
        if with_always_on:
            pages.append(_Page(USAGE_NAME, (), self._fill_block([], elsewhere=[])))
        outputs = []
        for page in pages:
            if self._generators.rulesync_writes(target):
                outputs += self._through_rulesync(target, page)
                continue
            # An always-on area had a place in the block, so its name may be a person's file.
            if target != "cursor" and not page.globs:
                page = self._with_free_name(page, _PATHS[target])
            outputs.append(self._file(target, page))
        return outputs

    def _file(self, target: str, page: _Page) -> Output:
        return self._framed(page, _PATHS[target], _frontmatter(target, page.globs))

    def _framed(self, page: _Page, path_format: str, frontmatter: str) -> Output:
        """No template writes the frontmatter or the header, since a wrong one fails silently."""
        text = framed_file(page.source or self._project.layout.settings, page.body, frontmatter)
        return Output(path_format.format(page.name), text, source=page.source)

    def _through_rulesync(self, target: str, page: _Page) -> list[Output]:
        """It empties each agent's folder, and fills it from its own sources."""
        path_format = f"{RULESYNC_RULES}/{{}}.md"
        globs = page.globs
        if target != "claude":
            page = page._replace(name=f"{page.name}.{target}")
            globs = tuple(portable_globs(page.globs))
        if target == "copilot":
            globs = globs or ("**",)
        page = self._with_free_name(page, path_format)
        source = self._framed(page, path_format, rulesync_frontmatter(target, globs))
        copy = self._file(target, page)
        outputs = [source._replace(copies=(copy.path,))]
        # Claude Code's file is written too, so that a new rule loads before the next run.
        if target == "claude" and is_free(self._project, copy.path):
            outputs.append(copy._replace(is_shared=True))
        return outputs

    def _with_free_name(self, page: _Page, path_format: str) -> _Page:
        if is_free(self._project, path_format.format(page.name)):
            return page
        return page._replace(name=f"scarlog.{page.name}")


def _pointer_to(path: str) -> str:
    return f"<!-- The rules are in {path}. -->\n"


def _frontmatter(target: str, patterns: tuple[str, ...]) -> str:
    if target == "claude":
        return frontmatter_list("paths", patterns) if patterns else ""
    globs = ",".join(portable_globs(patterns))
    if target == "copilot":
        return f"applyTo: {frontmatter_text(globs if patterns else '**')}\n"
    if not patterns:
        return "alwaysApply: true\n"
    return f"globs: {globs}\nalwaysApply: false\n"  # without quotes, as Cursor writes them


def has_block(project: Project, path: str) -> bool:
    real = project.snapshot.find(path)
    document = project.document(real) if real else None
    return bool(document and document.block)
