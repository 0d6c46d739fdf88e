"""Whether some text is about particular files, and which."""

import re
from functools import cached_property

from scarlog.base.text import listing
from scarlog.matching.globs import Globs
from scarlog.split.choices import RULE, Choice
from scarlog.split.evidence import EvidenceFinder, is_code
from scarlog.split.orders import commands_in, is_about_work, is_universal, orders_in
from scarlog.split.parts import Outline, Part
from scarlog.split.scopes import ScopeMaker
from scarlog.split.topics import CONVENTION, ORIENTING, PROCEDURE, REFERENCE
from scarlog.store.project import Project
from scarlog.vcs.line_origin import files_changed_with_lines

_SELF_CONTAINED = 300  # bytes; a piece this long explains its own subject
_LONG = 600
_RARE = 12  # files that use a name
_VERY_RARE = 3
_SWEEPING = 60  # files; a larger commit says nothing about a scope
# "In `api/`, ..." says where an order holds. "Use the client in `api/`" does not.
_SAYS_WHERE = re.compile(
    r"(?i)[-*+\s_]*(?:(?:(?:code|files|everything) )?(?:in|under|inside|within)|for"
    r"|when (?:you )?\w+(?: in| on)?)[ *_]+(`[^`]+`)"
    r"|[-*+\s_]*(`[^`]+`)[*_]*(?::| [-—–] )"
    r"|.{0,80}\b(?:never|do not|don't) [^`.]{1,40} (?:in|under|inside) (`[^`]+`)\W*$"
)


class Scoper:
    def __init__(self, project: Project, path: str, outline: Outline) -> None:
        self._project = project
        self._path = path
        self._outline = outline
        self._finder = EvidenceFinder(project, "".join(outline.lines))
        self._maker = ScopeMaker(self._finder.code_files)

    def named_above(self, part: Part) -> list[str]:
        """The code that the nearest heading or condition cites. A bare word is no citation."""
        titles = [heading.text for heading in part.headings] + [tag.condition for tag in part.tags]
        for title in reversed(titles):
            if subjects := self._finder.cited_in(title).subjects:
                return subjects
        return []

    def scoped(self, part: Part, pieces: list[Part], topic: str) -> Choice | None:
        """The pieces as a rule for some files, if each order in them is shown to be about those."""
        text = "\n".join(map(self._outline.with_lead_in, pieces))
        orders = orders_in(text, is_reference=topic == REFERENCE)
        if topic in (ORIENTING, PROCEDURE) or any(self._is_general(one, text) for one in orders):
            return None
        cited = self._finder.cited_in(text)
        subjects = self.named_above(part)
        if subjects:
            why = f"its heading names {listing(subjects)}"
        elif _tells_how_to_run(text):
            return None
        elif part.headings and (scope := self._maker.of_language(part.headings[-1].text)):
            paths = scope.paths + self._maker.exactly(cited.subjects + cited.others, scope)
            choice = Choice(part, RULE, "its heading names the language", scope.name, paths)
            return None if self._was_written_for_other_code(pieces, paths) else choice
        elif any(map(is_universal, orders)) or not self._show_subjects(part, pieces, topic):
            return None
        else:
            subjects = cited.subjects or self._finder.users_of_names(text, _RARE)
            why = "it is about these files" if cited.subjects else "these files use its names"
        users = self._finder.users_of_names(" ".join(orders))
        users += self._finder.users_of_names(text, _VERY_RARE)
        scope = self._maker.around([*subjects, *cited.subjects], users, cited.others)
        if not scope or not subjects or self._was_written_for_other_code(pieces, scope.paths):
            return None
        return Choice(part, RULE, why, *scope)

    @cached_property
    def _changed_with_lines(self) -> list[tuple[str, ...]]:
        return files_changed_with_lines(self._project.repo, self._path, _SWEEPING)

    def _was_written_for_other_code(self, pieces: list[Part], paths: tuple[str, ...]) -> bool:
        """Whether its lines were committed together with code, and none of that is in the scope."""
        changed: set[str] = set()
        for piece in pieces:
            changed.update(*self._changed_with_lines[piece.start : piece.end])
        code = [path for path in changed if is_code(path) and path in self._project.snapshot]
        return bool(code) and not any(map(Globs(paths).matches, code))

    def _is_general(self, order: str, text: str) -> bool:
        """In a long text on some code, a word such as "merge" or "run" is about that code."""
        if len(text) < _LONG:
            return is_about_work(order)
        return is_about_work(order, loosely=False) and not self._finder.users_of_names(order, _RARE)

    def _show_subjects(self, part: Part, pieces: list[Part], topic: str) -> bool:
        """In a list of conventions, each item speaks for itself. Other text has one subject."""
        if part.item or topic == CONVENTION:
            return all(self._shows_subject(piece) for piece in pieces if piece.is_item) and (
                self._shows_subject(pieces[0])
            )
        text = "\n".join(piece.text for piece in pieces)
        lines = [line for line in text.split("\n") if re.search(r"\w.* .*\w", line)]
        citing = sum(bool(self._count_of_signs(line)) for line in lines)
        return self._count_of_signs(text) >= 2 and citing >= len(lines) / 4

    def _shows_subject(self, piece: Part) -> bool:
        text = self._outline.with_lead_in(piece)
        where = _SAYS_WHERE.match(text)
        if where and self._finder.cited_in(next(filter(None, where.groups()))).subjects:
            return True
        return piece.size >= _SELF_CONTAINED and self._count_of_signs(text) >= 2

    def _count_of_signs(self, text: str) -> int:
        users = self._finder.users_of_names(text, _RARE)
        return len(self._finder.cited_in(text).subjects) + min(len(users), 2)


def _tells_how_to_run(text: str) -> bool:
    """A command is run without opening the files that it is about."""
    return len(commands_in(text)) > len(text) // 1000
