"""What gets compared: every YAML rule, and every list item, paragraph and table row that was written by hand."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.lint.compare.scope import Scope
from scarlog.lint.orders import is_banned, is_order
from scarlog.matching.words import normalise
from scarlog.model.findings import Finding, Place, Span
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.passages import Passage
from scarlog.store.project import Project

_CJK_ORDER = re.compile(
    "禁止|不要|不得|严禁|切勿|请勿|绝不|必须|务必|始终|必ず|常に|ないこと|ないで|てはいけ|てはなら"
)
_REASON = re.compile(r"(?i)(?<=\S)(?<!\W)\W+(?:because\b|因为|なぜなら)")
_CJK_SPACE = re.compile(r"(?<=[\u3040-\u9fff]) | (?=[\u3040-\u9fff])")
# An import, a line of HTML, and the sentence with which Claude Code's `/init` opens every file.
_NO_STATEMENT = re.compile(r"@\S+(?: @\S+)*$|</?\w+[ >]|This file provides guidance to")


class Statement(NamedTuple):
    path: str
    span: Span
    text: str
    wording: str  # equal for two statements that differ only in case, spacing, punctuation, emphasis or reason
    scope: Scope
    is_rule: bool = True  # in YAML, or a list item that gives an order
    in_yaml: bool = True
    banned: bool = False  # it stands in a list of things not to do
    headings: tuple[str, ...] = ()  # outermost first, beginning with the file's name
    lead_in: str = ""

    def place(self, note: str = "") -> Place:
        return Place(self.path, self.span[0], note, self.span)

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
        line = self.span[0]
        return Finding(
            check,
            self.path,
            line,
            message,
            remedy,
            severity,
            related,
            key or self.wording,
            span=self.span,
        )

    @property
    def where(self) -> str:
        return f"{self.path}:{self.span[0]}"


def wording_of(sentence: str) -> str:
    """The same order with another reason is still that order."""
    text = normalise(_REASON.split(sentence, maxsplit=1)[0]).replace("do not", "dont")
    return text if text.isascii() else _CJK_SPACE.sub("", text)


def statements_of(project: Project) -> list[Statement]:
    """Better homes come first: YAML, then what applies everywhere, then what Claude Code loads."""
    found = []
    for area in sorted(project.areas, key=lambda area: bool(area.paths)):
        scope = Scope("", area.globs)
        for rule in area.rules:
            if rule.never and rule.always:
                text = f"Never {rule.never}, always {rule.always}"
                found.append(Statement(rule.path, rule.span, text, wording_of(text), scope))
    for file in sorted(
        project.instructions.files,
        key=lambda file: (bool(file.base or file.globs), not file.claude),
    ):
        found += _hand_written(file) if file.is_prose else ()
    return found


def _hand_written(file: InstructionFile) -> Iterator[Statement]:
    scope = Scope(file.base, tuple(value.text for value in file.globs))
    name = "" if file.globs else posixpath.basename(file.name).partition(".")[0]
    passages = sorted(file.document.passages, key=lambda passage: passage.line)
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        if _is_table_head(passage, following) or _NO_STATEMENT.match(passage.text):
            continue
        banned = is_banned(passage)
        wording = wording_of(f"never {passage.text}" if banned else passage.text)
        is_rule = passage.kind == "item" and (
            banned or is_order(passage.text) or bool(_CJK_ORDER.search(passage.text))
        )
        opens_list = passage.text.rstrip("* ").endswith((":", "：")) and wording.count(" ") < 8
        if wording and not opens_list:
            span, headings = (passage.line, passage.end), (name, *passage.headings)
            yield Statement(
                file.path,
                span,
                passage.text,
                wording,
                scope,
                is_rule,
                False,
                banned,
                headings,
                passage.lead_in,
            )


def _is_table_head(passage: Passage, following: Passage | None) -> bool:
    """The line of dashes stands between it and the next row."""
    return (
        following is not None
        and passage.kind == following.kind == "row"
        and following.line == passage.line + 2
    )
