"""Giving the temporary tree what git does not hold.

That is installed packages, submodules, generated modules and lock files.
"""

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


def add_dependencies(
    repo: Repo, ignored: list[str], tree: Tree, folder: str, fixed: set[str], checkouts: list[str]
) -> None:
    """`folder` holds the files of `tree`, and `fixed` are the paths that the fix changes."""
    endings = [".py", "Cargo.lock", "gradle-wrapper.jar"]
    # A module that was compiled with the fix must not stand in for the code without it.
    if not any(path.endswith(_COMPILED_FROM) for path in fixed):
        endings += _COMPILED
    modules = _node_modules_folders(tree)
    for path in sorted({*modules, *ignored}):
        source = repo.on_disk(path)
        copy = os.path.join(folder, to_system(path))
        if os.path.lexists(copy) or not os.path.isdir(os.path.dirname(copy)):
            continue
        if path in modules and os.path.isdir(source):
            _link_packages(source, copy, folder, checkouts)
        elif path.endswith(tuple(endings)) and os.path.isfile(source):
            shutil.copy(source, copy)
    _copy_submodules(repo, tree, folder)


def _node_modules_folders(tree: Tree) -> set[str]:
    """The one at the root, and one beside each `package.json`."""
    folders = {_MODULES}
    for path in tree:
        if path.rpartition("/")[2] == "package.json":
            folders.add(path.removesuffix("package.json") + _MODULES)
    return folders


def _copy_submodules(repo: Repo, tree: Tree, folder: str) -> None:
    skip_git = shutil.ignore_patterns(".git")
    for path, entry in tree.items():
        if entry.startswith(SUBMODULE) and os.path.isdir(repo.on_disk(path)):
            copy = os.path.join(folder, to_system(path))
            source = repo.on_disk(path)
            shutil.copytree(source, copy, symlinks=True, ignore=skip_git, dirs_exist_ok=True)


def installed_copy(repo: Repo, fixed: set[str]) -> str | None:
    """An installed Node package through which a test can reach the checkout's fixed code."""
    modules = repo.on_disk(_MODULES)
    folders: set[str] = set()
    for path in fixed:
        folders.update(["", *folders_above(path)])
    for folder in sorted(folders):
        name = _manifest(repo.on_disk(f"{folder}/package.json")).get("name")
        if not isinstance(name, str):
            continue
        installed = os.path.join(modules, name)
        if not os.path.isdir(installed):
            continue
        if os.path.realpath(installed) != os.path.realpath(repo.on_disk(folder)):
            return name
        # Node follows our link to another package, and then finds that one's dependencies in the
        # user's checkout.
        if dependent := _installed_dependent(modules, name):
            return dependent
    return None


def _installed_dependent(modules: str, name: str) -> str | None:
    """A package that depends on `name`, and is not part of the project."""
    for pattern in ("*/package.json", "@*/*/package.json"):
        for place in glob.glob(os.path.join(glob.escape(modules), pattern)):
            if _MODULES in Path(place).resolve().parts and _depends_on(_manifest(place), name):
                return os.path.basename(os.path.dirname(place))
    return None


def _depends_on(manifest: dict[str, object], name: str) -> bool:
    # Searched as text, since these keys may hold a list or anything else in place of a mapping.
    for key in ("dependencies", "peerDependencies"):
        quoted_words = str(manifest.get(key)).split("'")
        if name in quoted_words:
            return True
    return False


def _manifest(place: str) -> dict[str, object]:
    try:
        manifest = json.loads(Path(place).read_bytes())
    except (OSError, ValueError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _link_packages(source: str, copy: str, folder: str, checkouts: list[str]) -> None:
    """Fill the new folder `copy` with a link to each package in `source`."""
    os.mkdir(copy)
    for entry in os.scandir(source):
        if entry.name in _CACHES:
            continue
        link = os.path.join(copy, entry.name)
        holds_links = entry.name.startswith("@") or entry.name == ".bin"
        if holds_links and entry.is_dir(follow_symlinks=False):
            _link_packages(entry.path, link, folder, checkouts)
        else:
            _link(_link_target(entry.path, folder, checkouts), link, entry.is_dir())


def _link_target(package: str, folder: str, checkouts: list[str]) -> str:
    """A package that is part of the project, as in a workspace, comes from the temporary tree."""
    target = os.path.realpath(package)
    for root in checkouts:
        if (target + os.sep).startswith(os.path.join(root, "")):
            relative = os.path.relpath(target, root)
            if _MODULES in relative.split(os.sep):
                return target
            return os.path.join(folder, relative)
    return target


def _link(target: str, link: str, is_folder: bool) -> None:
    if sys.platform != "win32":
        os.symlink(target, link)
    elif not is_folder:  # a symlink needs a privilege there
        shutil.copy(target, link)
    elif os.path.isdir(target):
        make_junction = f'mklink /J "{link}" "{target}"'
        subprocess.run(make_junction, shell=True, capture_output=True, check=True)
