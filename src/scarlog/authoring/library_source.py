"""The shared library where it lives: a folder or a git repository, with its topics in one of a few places."""

import contextlib
import os
import re
from collections.abc import Callable

from scarlog.base.encoding import decode
from scarlog.base.errors import ScarlogError, Unreadable, blaming
from scarlog.base.files import read_limited
from scarlog.base.layout import RECORD_LIMIT, YAML_ENDINGS, stem
from scarlog.base.system_text import to_system
from scarlog.model.findings import ERROR, Finding
from scarlog.render.blocked import Blocked
from scarlog.store.records.areas import read_area
from scarlog.vcs.fetch import fetched
from scarlog.vcs.repo import Repo

_HOMES = ("", "rules/", "library/")  # where a source may keep its topics


def read_source(repo: Repo, source: str, revision: str) -> tuple[dict[str, str], str]:
    """The topics' files by name, and the commit that they come from, which is empty for a folder."""
    is_url = re.match(r"\w+://|[\w.-]+@[\w.-]+:", source) is not None
    place = source.removeprefix("git+") if is_url else _folder(repo, source)
    if not is_url and not os.path.isdir(place):
        raise ScarlogError(
            f"the library's folder {source} does not exist",
            "it is relative to the repository's root",
        )
    if is_url or revision or _is_bare(place):
        with fetched(place, revision or "HEAD") as (snapshot, commit):
            paths = [path for path in snapshot.paths if not snapshot.link_target(path)]
            return _topics(source, paths, lambda path: snapshot.read(path, RECORD_LIMIT)), commit
    paths = [
        home + entry.name
        for home in _HOMES
        if os.path.isdir(os.path.join(place, home))
        for entry in os.scandir(os.path.join(place, home))
        if entry.is_file(follow_symlinks=False)
    ]
    return _topics(
        source, paths, lambda path: read_limited(os.path.join(place, path), RECORD_LIMIT)
    ), ""


def _topics(source: str, paths: list[str], read: Callable[[str], bytes]) -> dict[str, str]:
    """Each topic's YAML and prose by file name, with LF line ends. A broken topic stops the sync."""
    for home in _HOMES:
        files, faults = {}, list[Finding]()
        for path in sorted(path for path in paths if re.fullmatch(rf"{home}\w[^/]*", path)):
            with blaming(f"{source}/{path}"):
                text = decode(read(path), path).plain if path.endswith(YAML_ENDINGS) else ""
                if _is_topic(text):
                    read_area(f"{source}/{path}", text, faults)
                    files[path.removeprefix(home)] = text
                    if (prose := f"{home}{stem(path)}.md") in paths:
                        files[prose.removeprefix(home)] = decode(read(prose), prose).plain
        if errors := [fault for fault in faults if fault.severity == ERROR]:
            raise Blocked(errors)
        if files:
            return files
    raise ScarlogError(
        f"{source} holds no topic", "a topic is a YAML file with `rules`, at the top or in rules/"
    )


def _is_topic(text: str) -> bool:
    return re.search(r"(?im)^[\s{\"]*rules\"?:", text) is not None


def topic_file(repo: Repo, source: str, topic: str) -> str:
    """Where a topic is, or would be, in a library that is a work tree on this machine."""
    root = os.path.abspath(_folder(repo, source))
    if not source or not os.path.isdir(root) or _is_bare(root):
        raise ScarlogError(
            "the library is not a folder on this machine",
            "name a clone of it with `--library=FOLDER`",
        )
    homes = [home for name in _HOMES if os.path.isdir(home := os.path.join(root, name))]
    home = next((home for home in homes if any(map(_holds_topic, os.scandir(home)))), root)
    places = [
        os.path.normpath(os.path.join(home, to_system(topic) + ending)) for ending in YAML_ENDINGS
    ]
    return next(filter(os.path.exists, places), places[0])


def _holds_topic(entry: os.DirEntry[str]) -> bool:
    with contextlib.suppress(Unreadable):
        is_yaml = entry.name.endswith(YAML_ENDINGS) and entry.is_file()
        return is_yaml and _is_topic(
            decode(read_limited(entry.path, RECORD_LIMIT), entry.path).plain
        )
    return False


def _folder(repo: Repo, source: str) -> str:
    """A linked work tree lies anywhere, so the main one is asked too."""
    roots = filter(None, (repo.root, repo.main_root))
    places = [os.path.join(root, os.path.expanduser(to_system(source))) for root in roots]
    return next(filter(os.path.isdir, places), places[0])


def _is_bare(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "HEAD"))
