"""What gets compared: every YAML rule, and every hand-written item, paragraph and table row."""

import posixpath
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from scarlog.lint.compare.scope import Scope, are_siblings
from scarlog.lint.orders import ends_in_colon, is_banned, is_order
from scarlog.matching.words import normalise
from scarlog.model.findings import Finding, Place, Span
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.passages import Passage
from scarlog.store.project import Project

_CJK_ORDER = (
    "禁止|不要|不得|严禁|切勿|请勿|绝不|必须|务必|始终|必ず|常に|ないこと|ないで|てはいけ|てはなら"
)
_REASON = r"(?i)(?<=\S)(?<!\W)\W+(?:because\b|因为|なぜなら)"
_CJK_SPACE = r"(?<=[\u3040-\u9fff]) | (?=[\u3040-\u9fff])"
# An import, a line of HTML, and the sentence with which Claude Code's `/init` opens every file.
_NO_STATEMENT = r"@\S+(?: @\S+)*$|</?\w+[ >]|This file provides guidance to"
_NO_STATEMENT += r"|[*_]*Last [Uu]pdated"
_MAX_LEAD_IN_WORDS = 8  # a longer text that ends in a colon also says something of its own


class Statement(NamedTuple):
    path: str
    span: Span
    text: str
    # Equal for two statements that differ only in case, spacing, punctuation, emphasis or reason.
    wording: str
    scope: Scope
    is_rule: bool = True  # in YAML, or a list item that gives an order
    in_yaml: bool = True
    banned: bool = False  # it stands in a list of things not to do
    headings: tuple[str, ...] = ()  # outermost first, beginning with the file's name
    lead_in: str = ""
    rule_id: str = ""
    is_step: bool = False
    is_row: bool = False

    @property
    def line(self) -> int:
        return self.span[0]

    @property
    def place(self) -> Place:
        return Place(self.path, self.line, span=self.span)

    @property
    def where(self) -> str:
        return f"{self.path}:{self.line}"

    def is_apart_from(self, other: "Statement") -> bool:
        """Sibling packages may each say the same. Only a YAML rule can have one home for both."""
        return not (self.in_yaml and other.in_yaml) and are_siblings(self.scope, other.scope)

    def finding(
        self,
        check: str,
        severity: str,
        message: str,
        remedy: str,
        related: tuple[Place, ...],
        key: str = "",
    ) -> Finding:
        """Unless it has another key, the baseline knows it by its wording."""
        key = key or self.wording
        return Finding(
            check, self.path, self.line, message, remedy, severity, related, key, span=self.span
        )


def wording_of(sentence: str) -> str:
    """The same order with another reason is still that order."""
    without_reason = re.split(_REASON, sentence, maxsplit=1)[0]
    text = normalise(without_reason).replace("do not", "dont")
    return text if text.isascii() else re.sub(_CJK_SPACE, "", text)


def statements_of(project: Project) -> list[Statement]:
    """Better homes come first: YAML, then what applies everywhere, then what Claude Code loads."""
    found = []
    for area in sorted(project.areas, key=lambda area: bool(area.paths)):
        scope = Scope("", area.globs)
        for rule in area.rules:
            if rule.never and rule.always:
                text = f"Never {rule.never}, always {rule.always}"
                statement = Statement(rule.path, rule.span, text, wording_of(text), scope)
                found.append(statement._replace(rule_id=rule.id))
    for file in sorted(project.instructions.files, key=_home_rank):
        if file.is_prose:
            found += _hand_written(file)
    return found


def _home_rank(file: InstructionFile) -> tuple[bool, bool]:
    is_scoped = bool(file.base or file.globs)
    return is_scoped, not file.claude


def _hand_written(file: InstructionFile) -> Iterator[Statement]:
    scope = Scope(file.base, tuple(value.text for value in file.globs))
    name = "" if file.globs else posixpath.basename(file.name).partition(".")[0]
    passages = sorted(file.document.passages, key=lambda passage: passage.line)
    for passage, following in zip_longest(passages, passages[1:]):
        if _is_table_head(passage, following) or re.match(_NO_STATEMENT, passage.text):
            continue
        banned = is_banned(passage)
        wording = wording_of(f"never {passage.text}" if banned else passage.text)
        opens_list = ends_in_colon(passage.text) and wording.count(" ") < _MAX_LEAD_IN_WORDS
        if not wording or opens_list:
            continue
        yield Statement(
            path=file.path,
            span=(passage.line, passage.end),
            text=passage.text,
            wording=wording,
            scope=scope,
            is_rule=banned or _is_item_with_order(passage),
            in_yaml=False,
            banned=banned,
            headings=(name, *passage.headings),
            lead_in=passage.lead_in,
            is_step=passage.is_step,
            is_row=passage.kind == "row",
        )


def _is_item_with_order(passage: Passage) -> bool:
    if passage.kind != "item":
        return False
    return is_order(passage.text) or re.search(_CJK_ORDER, passage.text) is not None


def _is_table_head(passage: Passage, following: Passage | None) -> bool:
    """The line of dashes stands between it and the next row."""
    return (
        following is not None
        and passage.kind == following.kind == "row"
        and following.line == passage.line + 2
    )
