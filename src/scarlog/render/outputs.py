"""Every generated file and block that should exist, and those that should not any more. Nothing here writes."""

import contextlib
import os

from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.marked_blocks import HASH, MARKDOWN
from scarlog.render.backups import lines_not_in
from scarlog.render.compare import inspect
from scarlog.render.output import KEEP_AGENTS, Output
from scarlog.render.prompts import prompt_files, prompt_outputs
from scarlog.render.targets import BLOCK_FILES, COPILOT_FOLDER, CURSOR_FOLDER, Targets, has_block
from scarlog.store.instructions.markdown import is_generated
from scarlog.store.instructions.names import AGENTS, RULES_FOLDER
from scarlog.store.project import Project
from scarlog.vcs.snapshot import Snapshot

GENERATED_FOLDERS = (RULES_FOLDER, CURSOR_FOLDER, COPILOT_FOLDER)


def instruction_outputs(project: Project) -> list[Output]:
    """What agents read. Raises Blocked on a fault in the sources."""
    outputs = Targets(project).outputs() + prompt_outputs(project)
    return outputs + _leftovers(project, {output.path for output in outputs})


def git_outputs(project: Project) -> list[Output]:
    """The line that makes git ignore a local index, or merge a committed one by union."""
    committed, folder = project.settings.index_mode == "committed", project.layout.defects
    return [
        Output(f"{folder}/.gitignore", None if committed else "/INDEX.md\n", markers=HASH),
        Output(
            f"{folder}/.gitattributes",
            "/INDEX.md merge=union\n" if committed else None,
            markers=HASH,
        ),
    ]


def nested_agents_outputs(project: Project, outputs: list[Output]) -> list[Output]:
    """The first CLAUDE.md switches every AGENTS.md off, so each nested one gets a CLAUDE.md that imports it."""
    instructions, on_disk = project.instructions, project.repo.on_disk
    is_first = not instructions.has_memory and any(output.path == "CLAUDE.md" for output in outputs)
    if not is_first or _has_text_on_disk(project, "CLAUDE.md"):  # git may ignore it
        return []
    folders = [
        file.base
        for file in instructions.files
        if file.kind == AGENTS and file.base not in ("", ".claude")
    ]
    paths = [f"{folder}/CLAUDE.md" for folder in folders]
    return [Output(path, KEEP_AGENTS) for path in paths if not os.path.lexists(on_disk(path))]


def _has_text_on_disk(project: Project, path: str) -> bool:
    try:
        return bool((project.snapshot.peek(project.snapshot.resolve(path)) or b"").strip())
    except Unreadable:  # the write is refused later, with the reason
        return True


def removal_outputs(project: Project, purge: bool) -> list[Output]:
    """Everything generated, as outputs that should not exist. This needs no source to be readable."""
    index = project.layout.index_file
    ours = [Output(index, None)] if _carries_header(project.snapshot, index) else []
    ours += [
        output._replace(text=None, former=output.text or "") for output in git_outputs(project)
    ]
    # The index and a git-ignored CLAUDE.md are on disk alone.
    ignored = [
        path for path in project.repo.ignored(["CLAUDE.md"]) if not project.snapshot.find(path)
    ]
    generated = [Output(path, None, markers=MARKDOWN) for path in ignored] + _leftovers(
        project, set()
    )
    wanted = _wanted_by_real_path(project)
    prompts = set(prompt_files(project))
    for output in generated:
        text = wanted.pop(output.path, output).text or ""
        ours.append(
            output._replace(former=text)
            if purge or output.path in prompts
            else _kept(project, output, text)
        )
    copies = [
        output
        for path, output in wanted.items()
        if purge and path not in prompts and _is_copy(project, output)
    ]
    return ours + [output._replace(text=None, former=output.text or "") for output in copies]


def nested_agents_removals(project: Project) -> list[Output]:
    """The files of `nested_agents_outputs` that nobody has changed, for when the root's CLAUDE.md goes."""
    paths = [path for path in project.snapshot.paths if path.endswith("/CLAUDE.md")]
    outputs = [Output(path, None, former=KEEP_AGENTS) for path in paths]
    return [output for output in outputs if _is_copy(project, output)]


def _wanted_by_real_path(project: Project) -> dict[str, Output]:
    try:
        outputs = [output for output in instruction_outputs(project) if output.text is not None]
    except ScarlogError:
        return {}
    return {project.snapshot.find(output.path) or output.path: output for output in outputs}


def _kept(project: Project, output: Output, from_sources: str) -> Output:
    """The text that loads now stays, with any hand edit. Where the sources only add to it, theirs does."""
    loaded = ""
    with contextlib.suppress(Unreadable):  # the write is refused later, with the reason
        loaded = inspect(project, output).owned or ""
    text = loaded if not loaded or lines_not_in(loaded, from_sources) else from_sources
    return output._replace(former=text, stays_plain=True)


def _is_copy(project: Project, output: Output) -> bool:
    try:
        return inspect(project, output).is_copy
    except Unreadable:
        return False


def _leftovers(project: Project, wanted: set[str]) -> list[Output]:
    """Our blocks, and files that carry our header, that nothing asks for any more."""
    snapshot = project.snapshot
    kept = {snapshot.find(path) or path for path in wanted}
    blocks = {
        snapshot.find(path) or path for path in BLOCK_FILES if has_block(project, path)
    } - kept
    paths = [
        path for folder in GENERATED_FOLDERS for path in snapshot.listing(folder)
    ] + prompt_files(project)
    files = [
        Output(path, None) for path in paths if path not in kept and _carries_header(snapshot, path)
    ]
    return [Output(path, None, markers=MARKDOWN) for path in sorted(blocks)] + files


def _carries_header(snapshot: Snapshot, path: str) -> bool:
    try:
        return snapshot.resolve(path) == path and is_generated(
            decode(snapshot.peek(path) or b"", path).plain
        )
    except Unreadable:
        return False
