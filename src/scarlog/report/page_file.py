"""Saving the report. It replaces an earlier report, and nothing else."""

import os

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present, write_atomic
from scarlog.base.private_files import FILE_MODE
from scarlog.base.system_text import from_system, text_of
from scarlog.vcs.repo import Repo

_FOOTER = b"<footer>Made by scarlog "
_CHECKSUM_START = "<!-- checksum "
_CHECKSUM_LENGTH = 16
_HEAD_SIZE = 1000  # bytes


def with_checksum(page: str) -> str:
    """The checksum tells the next run whether someone has edited the page."""
    checksum = digest(page)[:_CHECKSUM_LENGTH]
    return f"{page}\n{_CHECKSUM_START}{checksum} -->\n"


def refuse_foreign_file(typed: str) -> None:
    remedy = "name another file, such as report.html"
    if not os.path.exists(typed):
        if os.path.islink(typed):
            raise ScarlogError(f"{typed} is a link to a file that does not exist", remedy)
        return
    if not os.path.isfile(typed):
        raise ScarlogError(f"{typed} is not a plain file", remedy)
    if os.path.getsize(typed) and not _is_our_page(typed):
        raise ScarlogError(f"{typed} exists, and is not a web page that `report` wrote", remedy)


def _is_our_page(place: str) -> bool:
    """Its start is read first, since a mistyped name may be that of a huge file."""
    with open(place, "rb") as stream:
        head = stream.read(_HEAD_SIZE)
        return b"<!doctype html>" in head.lower() and _FOOTER in stream.read()


def save_page(repo: Repo, typed: str, page: str, is_private: bool) -> str | None:
    """Returns the place of a backup, if the page that was there may have been edited."""
    place = os.path.realpath(typed)
    earlier = read_if_present(place)
    backup = None
    if earlier and not _is_as_written(text_of(earlier)):
        backup = repo.back_up(from_system(os.path.basename(place)), earlier)
    if is_private and earlier is not None:
        os.chmod(place, FILE_MODE)
    write_atomic(place, page.encode(), new_mode=FILE_MODE if is_private else 0o666)
    return backup


def _is_as_written(text: str) -> bool:
    plain = text.replace("\r\n", "\n")  # git may have converted a committed page
    page = plain.rpartition(f"\n{_CHECKSUM_START}")[0]
    return plain == with_checksum(page)
