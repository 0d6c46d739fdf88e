"""The files that each agent reads, all from the same rules."""

from collections.abc import Callable

from scarlog.base.errors import Unreadable
from scarlog.base.marked_blocks import MARKDOWN
from scarlog.matching.globs import expanded
from scarlog.model.rules import Area
from scarlog.render.blocked import refuse_broken_sources
from scarlog.render.escape import code, frontmatter_text
from scarlog.render.output import KEEP_AGENTS, Output, header
from scarlog.render.templating import Templates
from scarlog.render.views import area_stamp, area_view
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project

CURSOR_FOLDER, COPILOT_FOLDER = ".cursor/rules", ".github/instructions"
AGENTS_FILE, COPILOT_FILE = "AGENTS.md", ".github/copilot-instructions.md"
BLOCK_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", AGENTS_FILE, COPILOT_FILE)


class Targets:
    """Raises Blocked on a fault in the sources."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._chosen = project.settings.targets
        refuse_broken_sources(project)
        self._templates = Templates(project)
        self._scoped = [area for area in project.areas if not area.unscoped]
        always = [area for area in project.areas if area.unscoped]
        self._always = [area for area in always if area.rules or area_view(project, area).prose]

    def outputs(self) -> list[Output]:
        files: dict[str, Callable[[], list[Output]]] = {
            "claude": self._claude_files,
            "cursor": self._cursor_files,
            "copilot": self._copilot_files,
        }
        return self._blocks() + [
            output for name in files if name in self._chosen for output in files[name]()
        ]

    def _real(self, path: str) -> str:
        try:
            return self._project.snapshot.resolve(path)
        except Unreadable:  # writing it is refused later, with the reason
            return path

    def _blocks(self) -> list[Output]:
        """Of the files that Claude Code loads, only the first holds the rules, and the others point to it."""
        instructions = self._project.instructions
        loaded = {file.path for file in instructions.at_launch}
        loaded |= {
            link.target for link in instructions.links if link.source.at_launch and link.target
        }
        agents, memory = self._real(AGENTS_FILE), self._memory_file()
        keep_agents = not instructions.has_memory and (
            agents in loaded or "agents-md" in self._chosen
        )
        loaded |= {self._real(memory), *[agents] * keep_agents}
        blocks: dict[str, Output] = {}
        home = ""
        for target, path in (
            ("agents-md", AGENTS_FILE),
            ("copilot", COPILOT_FILE),
            ("claude", memory),
        ):
            real = self._real(path)
            if target not in self._chosen or real in blocks:
                continue
            if real in loaded and home:
                text = f"<!-- The rules are in {home}. -->\n"
            else:
                text = self._block(
                    self._always, self._scoped if target == "agents-md" else [], real in loaded
                )
                home = path if real in loaded else home
            preamble = KEEP_AGENTS if path == memory and keep_agents and real != agents else ""
            blocks[real] = Output(path, text, "", MARKDOWN, preamble)
        return list(blocks.values())

    def _memory_file(self) -> str:
        """CLAUDE.md, unless the block is in `.claude/CLAUDE.md`, or in an AGENTS.md that stands in for CLAUDE.md."""
        project = self._project
        # A CLAUDE.md that git ignores may be a link to AGENTS.md. Commits and clones then have AGENTS.md alone.
        is_agents_alone = not project.instructions.has_memory and "agents-md" not in self._chosen
        if (
            is_agents_alone
            and has_block(project, AGENTS_FILE)
            and project.snapshot.peek("CLAUDE.md") is None
        ):
            return AGENTS_FILE
        moved = self._real(".claude/CLAUDE.md") != self._real(AGENTS_FILE) and has_block(
            project, BLOCK_FILES[1]
        )
        return ".claude/CLAUDE.md" if moved and not has_block(project, "CLAUDE.md") else "CLAUDE.md"

    def _block(self, always: list[Area], scoped: list[Area], claude_loads_it: bool = False) -> str:
        """AGENTS.md has no scopes. It holds scoped areas whole, or points to them if Claude Code has them already."""
        project, layout = self._project, self._project.layout
        folders = {"defects": layout.defects, "rules": layout.rules, "index": layout.index_file}
        by_pointer = claude_loads_it and "claude" in self._chosen
        areas, elsewhere = (always, scoped) if by_pointer else (always + scoped, [])
        groups = {"areas": areas, "elsewhere": elsewhere}
        stamp = repr(
            (folders, [[area_stamp(project, area) for area in group] for group in groups.values()])
        )
        return self._templates.fill_once(
            "block.md.j2",
            stamp,
            lambda: (
                {"layout": folders}
                | {name: [area_view(project, a) for a in group] for name, group in groups.items()}
            ),
        )

    def _file(self, path: str, frontmatter: str, area: Area, lead: str = "") -> Output:
        """The frontmatter and the header are not the template's to change: both fail in silence if they are wrong."""
        project = self._project
        body = self._templates.fill_once(
            "area.md.j2", area_stamp(project, area), lambda: {"area": area_view(project, area)}
        )
        return Output(path, f"---\n{frontmatter}---\n{header(area.path)}{lead}{body}", area.path)

    def _claude_files(self) -> list[Output]:
        return [
            self._file(
                f"{RULES_FOLDER}/{area.name}.md",
                "paths:\n" + "".join(f"  - {frontmatter_text(glob)}\n" for glob in area.globs),
                area,
            )
            for area in self._scoped
        ]

    def _cursor_files(self) -> list[Output]:
        """Cursor writes `globs` with commas and without quotes, so we do."""
        always = "alwaysApply: true\n"
        usage = f"---\n{always}---\n{header(self._project.layout.settings)}{self._block([], [])}"
        scopes = [(area, always) for area in self._always]
        scopes += [
            (area, f"globs: {','.join(portable(area.globs))}\nalwaysApply: false\n")
            for area in self._scoped
        ]
        files = [
            self._file(f"{CURSOR_FOLDER}/{area.name}.mdc", scope, area, _exceptions(area))
            for area, scope in scopes
        ]
        return [*files, Output(f"{CURSOR_FOLDER}/scarlog.usage.mdc", usage)]

    def _copilot_files(self) -> list[Output]:
        return [
            self._file(
                f"{COPILOT_FOLDER}/{area.name}.instructions.md",
                f"applyTo: {frontmatter_text(','.join(portable(area.globs)))}\n",
                area,
                _exceptions(area),
            )
            for area in self._scoped
        ]


def has_block(project: Project, path: str) -> bool:
    real = project.snapshot.find(path)
    document = project.document(real) if real else None
    return bool(document and document.block)


def _exceptions(area: Area) -> str:
    """For agents whose globs have no negation, so that the rules do not seem to hold for the files left out."""
    left_out = [code(text[1:]) for text in expanded(area.globs) if text.startswith("!")]
    return f"This does not apply to files that match {', '.join(left_out)}.\n\n" if left_out else ""


def portable(paths: tuple[str, ...]) -> list[str]:
    """Claude Code's patterns as shell-style globs, which start at the root and have no negation."""
    globs = []
    for text in expanded(paths):
        if text.startswith("!"):
            continue
        glob = " ".join(text.split()).replace("---", "-[-]-")
        glob = glob.lstrip("/") if "/" in glob.rstrip("/") else f"**/{glob}"
        name = glob.rpartition("/")[2]
        # A bare name may be a file or a folder, and a folder stands for all that is below it.
        globs += (
            [f"{glob}**"]
            if not name
            else [glob]
            if "*" in name or "." in name[1:]
            else [glob, f"{glob}/**"]
        )
    return list(dict.fromkeys(globs))
