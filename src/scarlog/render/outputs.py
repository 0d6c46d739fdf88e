"""Lists of the generated files and blocks that should exist or should go. Nothing here writes."""

import os

from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.marked_blocks import HASH, MARKDOWN
from scarlog.render.backups import lines_not_in
from scarlog.render.compare import inspect_output
from scarlog.render.generators import RULER_FOLDER, Generators
from scarlog.render.output import IMPORT_OF_AGENTS, KEEP_AGENTS, Output
from scarlog.render.ownership import real_or_given
from scarlog.render.prompts import prompt_files, prompt_outputs
from scarlog.render.relays import AGENTS_BLOCKS, GEMINI_BLOCKS, RULESYNC_RULES
from scarlog.render.targets import BLOCK_FILES, COPILOT_FOLDER, CURSOR_FOLDER, Targets, has_block
from scarlog.store.instructions.gemini import GEMINI_FILE
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.instructions.names import AGENTS, RULES_FOLDER
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot

_GENERATED_FOLDERS = (RULES_FOLDER, CURSOR_FOLDER, COPILOT_FOLDER, RULESYNC_RULES)


def instruction_outputs(project: Project) -> list[Output]:
    """What agents read. Raises BrokenSources on a fault in the sources."""
    outputs = Targets(project).outputs() + prompt_outputs(project)
    return outputs + _leftovers(project, outputs)


def git_outputs(project: Project) -> list[Output]:
    """The line that makes git ignore a local index, or merge a committed one by union."""
    ignore_line = None
    attributes_line = None
    if project.settings.index_mode == "committed":
        attributes_line = "/INDEX.md merge=union\n"
    else:
        ignore_line = "/INDEX.md\n"
    folder = project.layout.defects
    return [
        Output(f"{folder}/.gitignore", ignore_line, markers=HASH),
        Output(f"{folder}/.gitattributes", attributes_line, markers=HASH),
    ]


def nested_agents_outputs(project: Project, outputs: list[Output]) -> list[Output]:
    """A CLAUDE.md beside each nested AGENTS.md, to import it.

    A repository's first CLAUDE.md switches every AGENTS.md off.
    """
    instructions = project.instructions
    if instructions.has_memory or not any(output.path == "CLAUDE.md" for output in outputs):
        return []
    if _has_text_on_disk(project, "CLAUDE.md"):  # git may ignore it
        return []
    nested = []
    for file in instructions.files:
        if file.kind != AGENTS or file.base in ("", ".claude"):
            continue
        path = f"{file.base}/CLAUDE.md"
        if not os.path.lexists(project.repo.on_disk(path)):
            nested.append(Output(path, KEEP_AGENTS))
    return nested


def _has_text_on_disk(project: Project, path: str) -> bool:
    try:
        data = project.snapshot.peek(project.snapshot.resolve(path))
    except Unreadable:  # the write is refused later, with the reason
        return True
    return bool(data and data.strip())


def removal_outputs(project: Project, purge: bool) -> list[Output]:
    """Everything generated, as outputs that should not exist. No source has to be readable.

    Without `purge`, the rules stay behind as plain copies.
    """
    removals = []
    if _carries_header(project.snapshot, project.layout.index_file):
        removals.append(Output(project.layout.index_file, None))
    removals += [output.as_removal() for output in git_outputs(project)]

    generated = _ignored_blocks(project) + _leftovers(project, [])
    from_sources = _outputs_by_real_path(project)
    prompts = set(prompt_files(project))
    for output in generated:
        text = from_sources.pop(output.path, output).text or ""
        if purge or output.path in prompts:
            removals.append(output._replace(former=text))
        else:
            removals.append(_kept_as_plain_copy(project, output, text))

    if purge:  # an earlier `uninstall` may have left plain copies
        for path, output in from_sources.items():
            if path not in prompts and _is_plain_copy(project, output):
                removals.append(output.as_removal())
    return removals


def nested_agents_removals(project: Project) -> list[Output]:
    """The unedited files of `nested_agents_outputs`, for when the root's CLAUDE.md goes."""
    removals = []
    for path in project.snapshot.paths:
        if path.endswith("/CLAUDE.md"):
            output = Output(path, None, former=KEEP_AGENTS)
            if _is_plain_copy(project, output):
                removals.append(output)
    return removals


def _ignored_blocks(project: Project) -> list[Output]:
    """A file that git ignores is not in the snapshot, so `_leftovers` misses its block."""
    paths = sorted(project.repo.ignored(["CLAUDE.md", GEMINI_FILE]))
    paths = [path for path in paths if not project.snapshot.find(path)]
    return [Output(path, None, markers=MARKDOWN) for path in paths]


def _outputs_by_real_path(project: Project) -> dict[str, Output]:
    try:
        outputs = [output for output in instruction_outputs(project) if output.text is not None]
    except ScarlogError:
        return {}
    return {project.snapshot.find(output.path) or output.path: output for output in outputs}


def _kept_as_plain_copy(project: Project, output: Output, from_sources: str) -> Output:
    """The file's text stays, with any hand edit. If the sources only add to it, theirs is used."""
    try:
        text = inspect_output(project, output).owned or ""
    except Unreadable:  # the write is refused later, with the reason
        text = ""
    if text and not lines_not_in(text, from_sources):
        text = from_sources
    if not project.areas:  # AGENTS.md may go too
        text = text.replace(f"\n{IMPORT_OF_AGENTS}", "\n")
    return output._replace(former=text, stays_plain=True)


def _is_plain_copy(project: Project, output: Output) -> bool:
    try:
        return inspect_output(project, output).is_copy
    except Unreadable:
        return False


def _leftovers(project: Project, wanted: list[Output]) -> list[Output]:
    """Our blocks, and the files that carry our header, apart from the `wanted` ones."""
    snapshot = project.snapshot
    kept: set[str] = set()
    for output in wanted:
        kept.update(real_or_given(project, path) for path in (output.path, *output.copies))
    leftovers = _leftover_blocks(project, kept, any(output.markers for output in wanted))
    generators = Generators(project)
    candidates = []
    for folder in _GENERATED_FOLDERS:
        candidates += snapshot.listing(folder)
    prompts = prompt_files(project)
    for path in candidates + prompts:
        if path not in kept and _carries_header(snapshot, path):
            is_shared = generators.may_replace(path)
            leftovers.append(Output(path, None, is_shared=is_shared, may_wait=path in prompts))
    return leftovers


def _leftover_blocks(project: Project, kept: set[str], has_original: bool) -> list[Output]:
    """While one of our blocks is wanted, a block in another tool's output may be its copy."""
    snapshot = project.snapshot
    generators = Generators(project)
    relays = {output.path: output for output in (*AGENTS_BLOCKS.values(), *GEMINI_BLOCKS.values())}
    # A team that starts to use a generator moves its CLAUDE.md there, with our block.
    sources = snapshot.under(RULER_FOLDER) + snapshot.under(RULESYNC_RULES)
    with_block = set()
    for path in (*BLOCK_FILES, *relays, *sources):
        if not path.endswith(".md") or not has_block(project, path):
            continue
        if not (has_original and generators.of(path)):
            with_block.add(snapshot.find(path) or path)
    paths = sorted(with_block - kept)
    return [relays.get(path) or Output(path, None, markers=MARKDOWN) for path in paths]


def _carries_header(snapshot: Snapshot, path: str) -> bool:
    try:
        if snapshot.resolve(path) != path:  # we never write a link
            return False
        file = decode(snapshot.peek(path) or b"", path)
        return is_generated(file.plain)
    except Unreadable:
        return False
