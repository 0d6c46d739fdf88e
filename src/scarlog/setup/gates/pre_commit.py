"""The commit gate through the pre-commit framework, for repositories that use it."""

import os
import re
import shutil
import subprocess
import sysconfig
import textwrap

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.marked_blocks import HASH
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import FIND_EXECUTABLE
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.project import Project
from scarlog.store.writing import load, save
from scarlog.store.yaml.foreign import top_level_keys
from scarlog.store.yaml.write import dump
from scarlog.vcs.commit_hooks import FRAMEWORK_CONFIG, FRAMEWORK_MARK

# Git clients often start hooks without the user's PATH.
_RUN = f"""sh -c '"$({FIND_EXECUTABLE})" "$@"' sh"""
_HOOKS: dict[str, dict[str, object]] = {
    "scarlog": {
        "entry": f"{_RUN} check --staged",
        "stages": ("pre-commit",),
        "pass_filenames": False,
    },
    "scarlog-commit-msg": {"entry": f"{_RUN} check --commit-msg", "stages": ("commit-msg",)},
}
_DEFAULTS = {
    "default_install_hook_types": "default_install_hook_types: [pre-commit, commit-msg]\n",
    "default_stages": (
        "# Hooks that name no stage would otherwise run a second time, on the commit message.\n"
        "default_stages: [pre-commit, pre-merge-commit, pre-push, manual, prepare-commit-msg,\n"
        "                 post-checkout, post-commit, post-merge, post-rewrite, pre-rebase]\n"
    ),
}
_WAS_EMPTY = "  # scarlog: was []"
_NOT_A_LIST = "its `repos` is not a list with one `- repo:` for each item"
_SOURCE_LINE = r"\s*(?:- repo: \S*scarlog|rev: )"  # ours, whatever URL and revision it names


def install(project: Project, source: InstallSource | None) -> tuple[list[Step], bool]:
    """Returns the steps, and whether the framework runs our hooks in this clone."""
    steps = []
    try:
        file = load(project, FRAMEWORK_CONFIG)
        if file is None or not file.text.strip():
            return [], False
        if "id: scarlog" not in file.text:
            text = _with_our_hooks(file, source, _runs_at_commit_msg(project, file))
            save(project, FRAMEWORK_CONFIG, file.encode(text))
            steps.append(Step(f"commit gate: {FRAMEWORK_CONFIG}"))
    except ScarlogError as error:
        note = f"{FRAMEWORK_CONFIG} was left alone, and plain git hooks are used: {error.message}"
        return [Step(note, done=False)], False
    if _run_framework(project, "install", "--hook-type", "pre-commit", "--hook-type", "commit-msg"):
        return steps, True
    note = "`pre-commit install` could not run, so plain git hooks stand in for it"
    steps.append(Step(note, done=False))
    return steps, False


def _repo_entry(source: InstallSource | None) -> str:
    """Our item of `repos`.

    With a revision, the framework installs scarlog for each developer. Without one, it runs theirs.
    """
    if source and source.revision:
        ids = [{"id": name} for name in _HOOKS]
        return dump([{"repo": source.url, "rev": source.revision, "hooks": ids}])
    hooks = []
    for name, options in _HOOKS.items():
        hooks.append({"id": name, "name": name, "language": "system", "always_run": True} | options)
    return dump([{"repo": "local", "hooks": hooks}])


def _runs_at_commit_msg(project: Project, file: Decoded) -> bool:
    """Whether the framework runs at commit-msg already, here or in other clones.

    Hooks that name no stage then do too.
    """
    installed = read_if_present(project.repo.git_path("hooks/commit-msg")) or b""
    if FRAMEWORK_MARK in installed:
        return True
    return bool(re.search(r"(?<![\w-])commit-msg|COMMIT_EDITMSG", file.text))


def _with_our_hooks(file: Decoded, source: InstallSource | None, runs_at_commit_msg: bool) -> str:
    keys = top_level_keys(file.plain)
    lines = file.whole_lines()
    repos = keys.get("repos")
    if repos is None or repos.column:
        raise ScarlogError(_NOT_A_LIST)
    if repos.item_column is not None:
        indent = " " * repos.item_column
    elif "[]" in lines[repos.line]:
        indent = "  "
        lines[repos.line] = lines[repos.line].replace(" []", _WAS_EMPTY, 1)
    else:
        raise ScarlogError(_NOT_A_LIST)

    # Our entry goes last, so that it judges the files as formatters leave them.
    later_keys = [key.line for key in keys.values() if key.line > repos.line]
    end = min(repos.document_end, len(lines), *later_keys)
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
        end -= 1

    additions = _between_markers(textwrap.dedent(_repo_entry(source)), indent)
    settled = set(keys)
    if runs_at_commit_msg:
        settled.add("default_stages")
    if defaults := "".join(text for key, text in _DEFAULTS.items() if key not in settled):
        additions += _between_markers(defaults, "")
    lines.insert(end, additions.replace("\n", file.newline))
    return "".join(lines)


def _between_markers(text: str, indent: str) -> str:
    return textwrap.indent(f"{HASH.begin}\n{text}{HASH.end}\n", indent)


def _run_framework(project: Project, *arguments: str) -> bool:
    """Returns whether it is installed and succeeded."""
    search_path = os.pathsep.join([os.environ.get("PATH", ""), sysconfig.get_path("scripts")])
    program = shutil.which("pre-commit", path=search_path)
    if program is None:
        return False
    done = subprocess.run(
        [program, *arguments], cwd=project.repo.root, stdin=subprocess.DEVNULL, capture_output=True
    )
    return done.returncode == 0


def uninstall(project: Project, is_shared: bool) -> list[Step]:
    """`is_shared` says that another work tree still needs the framework's installed hooks."""
    try:
        file = load(project, FRAMEWORK_CONFIG)
    except ScarlogError:
        return []
    if file is None or "scarlog" not in file.text:
        return []
    text = _without_our_blocks(file.text)
    if text is None:
        problem = f"{FRAMEWORK_CONFIG} names scarlog outside a pair of our markers"
        return [Step(f"{problem}: remove that by hand", done=False)]
    steps = [Step(f"removed the commit gate from {FRAMEWORK_CONFIG}")]
    steps += back_up_edits(project.repo, FRAMEWORK_CONFIG, file, _edited_lines(file.text, text))
    has_other_repos = "- repo:" in text
    text = text.replace(_WAS_EMPTY, "" if has_other_repos else " []")
    save(project, FRAMEWORK_CONFIG, file.encode(text))
    # Without our `default_stages`, every hook would run on the message too.
    had_our_stages = "default_stages" in file.text and "default_stages" not in text
    if had_our_stages and "commit-msg" not in text and not is_shared:
        _run_framework(project, "uninstall", "--hook-type", "commit-msg")
    return steps


def _without_our_blocks(text: str) -> str | None:
    """None if there is no block, or if the markers are not in pairs."""
    lines = lines_of(text)
    markers = [line.strip() for line in lines if line.strip() in HASH]
    pairs = len(markers) // 2
    if not pairs or markers != [HASH.begin, HASH.end] * pairs:
        return None
    kept = []
    inside = False
    for line in lines:
        if line.strip() == HASH.begin:
            inside = True
        elif line.strip() == HASH.end:
            inside = False
        elif not inside:
            kept.append(line)
    return "".join(kept)


def _edited_lines(before: str, after: str) -> list[str]:
    """The lines that go with our blocks, and that we would not have written."""
    local_entry = _repo_entry(None)
    remote_entry = _repo_entry(InstallSource("url", "revision"))
    lost = lines_not_in(before, after, *HASH, *_DEFAULTS.values(), local_entry, remote_entry)
    return [line for line in lost if not re.match(_SOURCE_LINE, line)]
