"""Reading the shared library at its source, which is a folder or a git repository."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError, Unreadable, naming_file
from scarlog.base.files import read_limited
from scarlog.base.layout import RECORD_LIMIT, YAML_ENDINGS, stem
from scarlog.base.system_text import to_system
from scarlog.model.findings import Finding, errors_among
from scarlog.render.blocked import BrokenSources
from scarlog.store.records.areas import read_area
from scarlog.vcs.fetch import fetched
from scarlog.vcs.repo import Repo

_TOPIC_FOLDERS = ("", "rules/", "library/")  # the first of these that holds a topic is used
_GIT_URL = r"\w+://|[\w.-]+@[\w.-]+:"  # `https://host/path`, or `user@host:path`
_RULES_KEY = r"(?im)^[\s{\"]*rules\"?:"

_ReadFile = Callable[[str], bytes]


class LibraryContents(NamedTuple):
    files: dict[str, str]  # each topic's YAML and prose by file name, with LF line ends
    commit: str  # empty for a folder


def read_source(repo: Repo, source: str, revision: str) -> LibraryContents:
    if re.match(_GIT_URL, source):
        return _read_repository(source, source.removeprefix("git+"), revision)
    folder = _local_folder(repo, source)
    if not os.path.isdir(folder):
        raise ScarlogError(
            f"the library's folder {source} does not exist",
            "it is relative to the repository's root",
        )
    if revision or _is_bare(folder):
        return _read_repository(source, folder, revision)
    return _read_folder(source, folder)


def _read_repository(source: str, location: str, revision: str) -> LibraryContents:
    with fetched(location, revision or "HEAD") as (snapshot, commit):
        paths = [path for path in snapshot.paths if not snapshot.link_target(path)]
        files = _topic_files(source, paths, lambda path: snapshot.read(path, RECORD_LIMIT))
    return LibraryContents(files, commit)


def _read_folder(source: str, root: str) -> LibraryContents:
    def read(path: str) -> bytes:
        return read_limited(os.path.join(root, path), RECORD_LIMIT)

    paths = []
    for prefix in _TOPIC_FOLDERS:
        folder = os.path.join(root, prefix)
        if not os.path.isdir(folder):
            continue
        for entry in os.scandir(folder):
            if entry.is_file(follow_symlinks=False):
                paths.append(prefix + entry.name)
    return LibraryContents(_topic_files(source, paths, read), commit="")


def _topic_files(source: str, paths: list[str], read: _ReadFile) -> dict[str, str]:
    for prefix in _TOPIC_FOLDERS:
        if files := _topic_files_under(prefix, source, paths, read):
            return files
    raise ScarlogError(
        f"{source} holds no topic", "a topic is a YAML file with `rules`, at the top or in rules/"
    )


def _topic_files_under(
    prefix: str, source: str, paths: list[str], read: _ReadFile
) -> dict[str, str]:
    """A broken topic stops the sync."""
    files = {}
    faults: list[Finding] = []
    for path in sorted(paths):
        if not re.fullmatch(rf"{prefix}\w[^/]*", path) or not path.endswith(YAML_ENDINGS):
            continue
        with naming_file(f"{source}/{path}"):
            text = decode(read(path), path).plain
            if not _is_topic(text):
                continue
            read_area(f"{source}/{path}", text, faults)
            files[path.removeprefix(prefix)] = text
            prose = f"{prefix}{stem(path)}.md"
            if prose in paths:
                files[prose.removeprefix(prefix)] = decode(read(prose), prose).plain
    if errors := errors_among(faults):
        raise BrokenSources(errors)
    return files


def _is_topic(text: str) -> bool:
    return re.search(_RULES_KEY, text) is not None


def topic_file(repo: Repo, source: str, topic: str) -> str:
    """Where a topic is, or would be, in a library that is a local work tree."""
    root = os.path.abspath(_local_folder(repo, source))
    if not source or not os.path.isdir(root) or _is_bare(root):
        raise ScarlogError(
            "the library is not a folder on this machine",
            "name a clone of it with `--library=FOLDER`",
        )
    start = os.path.join(_folder_with_topics(root), to_system(topic))
    candidates = [os.path.normpath(start + ending) for ending in YAML_ENDINGS]
    for path in candidates:
        if os.path.exists(path):
            return path
    return candidates[0]


def _folder_with_topics(root: str) -> str:
    for prefix in _TOPIC_FOLDERS:
        folder = os.path.join(root, prefix)
        if os.path.isdir(folder) and any(map(_holds_topic, os.scandir(folder))):
            return folder
    return root


def _holds_topic(entry: os.DirEntry[str]) -> bool:
    if not entry.name.endswith(YAML_ENDINGS) or not entry.is_file():
        return False
    try:
        file = decode(read_limited(entry.path, RECORD_LIMIT), entry.path)
    except Unreadable:
        return False
    return _is_topic(file.plain)


def _local_folder(repo: Repo, source: str) -> str:
    """A linked work tree can be anywhere, so a relative path is tried from the main one too."""
    typed = os.path.expanduser(to_system(source))
    for root in (repo.root, repo.main_root):
        if root and os.path.isdir(os.path.join(root, typed)):
            return os.path.join(root, typed)
    return os.path.join(repo.root, typed)


def _is_bare(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "HEAD"))
