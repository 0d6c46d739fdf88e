"""`cargo test`, for tests in `tests/` and for those inside a source file."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports import libtest
from scarlog.prove.reports.cases import Case
from scarlog.prove.runners.interface import Finished, Invocation, PinnedTest, Workspace
from scarlog.store.pins.declared_tests import named_by

_NAMED_KINDS = ("bin", "test", "example", "bench")  # any other is a kind of library


class _Target(NamedTuple):
    options: list[str]  # those that select it
    module: tuple[str, ...]  # the path of the test's file within it


def recognises(test: PinnedTest) -> bool:
    return test.file.endswith(".rs") and bool(test.folders_with("Cargo.toml"))


def invocation(test: PinnedTest, workspace: Workspace) -> Invocation:
    if test.path != test.file:
        raise ScarlogError("cargo cannot run a folder", "name the test as `path::name`")
    folder = test.folders_with("Cargo.toml")[0]
    question = ("cargo", "metadata", "--no-deps", "--format-version=1")
    metadata = json.loads(workspace.ask(folder, *question))
    targets = _targets(metadata, Path(workspace.on_disk(folder)), workspace.on_disk(test.file))
    if not targets:
        raise ScarlogError(f"no target of the crate holds {test.file}", "correct `pinned_by`")
    names = _names(test, targets[0].module)
    command = ["cargo", "test", "--no-fail-fast"]
    for target in targets:
        command += target.options
    command += ["--", "--format=pretty", "--color=never", *names]

    def read_cases(finished: Finished) -> list[Case]:
        # A filter matches any part of a name, so other tests may have run too.
        wanted = tuple(f"{name}::" if name else "" for name in names)
        cases = libtest.read_cases(finished.output)
        return [case for case in cases if f"{case.name}::".startswith(wanted)]

    env = _shared_build_folder(workspace, metadata["workspace_root"])
    return Invocation(command, read_cases, folder, env)


def _targets(metadata: dict[str, Any], crate: Path, file: str) -> list[_Target]:
    """The target that starts at this file, or else those that start nearest above it."""
    declared = []
    for package in metadata["packages"]:
        if Path(package["manifest_path"]).parent == crate:
            declared += [one for one in package["targets"] if "custom-build" not in one["kind"]]
    if own := [one for one in declared if os.path.normpath(one["src_path"]) == file]:
        return [_Target(_options(one), ()) for one in own]
    for folder in Path(file).parents:
        if beside := [one for one in declared if Path(one["src_path"]).parent == folder]:
            parts = Path(file).relative_to(folder).with_suffix("").parts
            module = parts[:-1] if parts[-1] == "mod" else parts
            # Without this, one target's features would be needed for the tests of all.
            plain = [one for one in beside if not one.get("required-features")]
            return [_Target(_options(one), module) for one in plain or beside]
    return []


def _options(target: dict[str, Any]) -> list[str]:
    kind = target["kind"][0]
    options = [f"--{kind}={target['name']}" if kind in _NAMED_KINDS else "--lib"]
    return options + [f"--features={name}" for name in target.get("required-features", [])]


def _names(test: PinnedTest, module: tuple[str, ...]) -> list[str]:
    """The full paths of the tests or modules that the pin stands for."""
    declared = test.declarations
    if not test.name:
        paths = [one.names for one in declared if not one.is_group] or [()]
    elif named := named_by(test.file, test.name, declared):
        paths = [one.names for one in named]
    else:  # a macro may write the test
        parts = tuple(test.name.split("::"))
        paths = [parts[len(module) :] if parts[: len(module)] == module else parts]
    names = ["::".join((*module, *path)) for path in paths]
    if any(name.startswith("-") or "\0" in name for name in names):
        raise ScarlogError(f"`{test.name}` is no name of a Rust test", "correct `pinned_by`")
    return names


def _shared_build_folder(workspace: Workspace, cargo_root: str) -> dict[str, str]:
    """Dependencies are built once. The tree's files are new, so cargo builds those each time.

    It is never the user's own folder, where cargo would later take our old code for up to date.
    """
    folder = os.path.join(workspace.cache, "cargo")
    os.makedirs(folder, exist_ok=True)
    usual_place = Path(cargo_root, "target")  # where a test may look for the crate's programs
    is_free = usual_place.is_relative_to(workspace.root) and not os.path.lexists(usual_place)
    if is_free and os.name != "nt":
        usual_place.symlink_to(folder)
    return {"CARGO_TARGET_DIR": folder, "CARGO_BUILD_BUILD_DIR": folder}
