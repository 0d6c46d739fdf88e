"""Lending the temporary tree what git does not hold: installed packages, submodules and generated modules."""

import glob
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from scarlog.base.layout import folders_above
from scarlog.base.system_text import to_system
from scarlog.vcs.checkout import Tree
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import SUBMODULE

_MODULES = "node_modules"
_CACHES = (".cache", ".vite", ".vite-temp", ".vitest", ".tmp")
_COMPILED = (".so", ".pyd")
_COMPILED_FROM = (".c", ".cc", ".cpp", ".h", ".hpp", ".pyx", ".pxd", ".rs", ".f90")


def lend(
    repo: Repo, ignored: list[str], tree: Tree, folder: str, fixed: set[str], checkouts: list[str]
) -> None:
    # A module that was compiled with the fix must not stand in for the code without it.
    endings = (
        (".py",) if any(path.endswith(_COMPILED_FROM) for path in fixed) else (".py", *_COMPILED)
    )
    manifests = [path for path in tree if path.rpartition("/")[2] == "package.json"]
    modules = {_MODULES, *(path.removesuffix("package.json") + _MODULES for path in manifests)}
    for path in sorted({*modules, *ignored}):
        source, copy = repo.on_disk(path), os.path.join(folder, to_system(path))
        if os.path.lexists(copy) or not os.path.isdir(os.path.dirname(copy)):
            continue
        if path in modules and os.path.isdir(source):
            _mirror(source, copy, folder, checkouts)
        elif path.endswith(endings) and os.path.isfile(source):
            shutil.copy(source, copy)
    for path in [path for path, entry in tree.items() if entry.startswith(SUBMODULE)]:
        if os.path.isdir(source := repo.on_disk(path)):
            copy, skip = os.path.join(folder, to_system(path)), shutil.ignore_patterns(".git")
            shutil.copytree(source, copy, symlinks=True, ignore=skip, dirs_exist_ok=True)


def installed_copy(repo: Repo, fixed: set[str]) -> str | None:
    """An installed Node package through which a test can reach the code as it is now, with the fix."""
    for folder in sorted({folder for path in fixed for folder in ["", *folders_above(path)]}):
        name = _manifest(repo.on_disk(f"{folder}/package.json")).get("name")
        modules = repo.on_disk(_MODULES)
        if not isinstance(name, str) or not os.path.isdir(installed := os.path.join(modules, name)):
            continue
        if os.path.realpath(installed) != os.path.realpath(repo.on_disk(folder)):
            return name
        # Node follows our link to another package, and finds that one's dependencies in the user's checkout.
        for pattern in ("*/package.json", "@*/*/package.json"):
            for place in glob.glob(os.path.join(glob.escape(modules), pattern)):
                manifest = _manifest(place) if _MODULES in Path(place).resolve().parts else {}
                if any(
                    name in str(manifest.get(key)).split("'")
                    for key in ("dependencies", "peerDependencies")
                ):
                    return os.path.basename(os.path.dirname(place))
    return None


def _manifest(place: str) -> dict[str, object]:
    try:
        manifest = json.loads(Path(place).read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _mirror(source: str, copy: str, folder: str, checkouts: list[str]) -> None:
    """Link each package. One that is part of the project, as in a workspace, is linked to the temporary tree."""
    os.mkdir(copy)
    for entry in os.scandir(source):
        link, target = os.path.join(copy, entry.name), os.path.realpath(entry.path)
        if entry.name in _CACHES:
            continue
        if entry.is_dir(follow_symlinks=False) and (
            entry.name.startswith("@") or entry.name == ".bin"
        ):
            _mirror(entry.path, link, folder, checkouts)
            continue
        root = next(
            (root for root in checkouts if (target + os.sep).startswith(os.path.join(root, ""))),
            None,
        )
        if root and _MODULES not in (inside := os.path.relpath(target, root)).split(os.sep):
            target = os.path.join(folder, inside)
        _link(target, link, entry.is_dir())


def _link(target: str, link: str, is_folder: bool) -> None:
    if sys.platform != "win32":
        os.symlink(target, link)
    elif not is_folder:  # a symlink needs a privilege there
        shutil.copy(target, link)
    elif os.path.isdir(target):
        subprocess.run(
            f'mklink /J "{link}" "{target}"', shell=True, capture_output=True, check=True
        )
