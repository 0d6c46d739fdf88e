"""Whether some text is about particular files, and which."""

import posixpath
import re
from functools import cached_property

from scarlog.base.layout import folders_above
from scarlog.base.text import listing
from scarlog.matching.globs import Globs
from scarlog.matching.words import words
from scarlog.split.choices import RULE, Choice
from scarlog.split.evidence import Evidence, EvidenceFinder, is_code
from scarlog.split.orders import (
    commands_in,
    is_about_work,
    is_english,
    is_table_of_orders,
    is_universal,
    orders_in,
    says_when_to_test,
    sentences_of,
)
from scarlog.split.parts import Outline, Part
from scarlog.split.scopes import Scope, ScopeMaker
from scarlog.split.topics import (
    CONVENTION,
    ORIENTING,
    PROCEDURE,
    REFERENCE,
    is_about_tests,
    short_title,
)
from scarlog.store.instructions.enclosures import Enclosure
from scarlog.store.instructions.passages import Heading
from scarlog.store.project import Project
from scarlog.vcs.line_origin import files_changed_with_lines

_SELF_CONTAINED = 300  # bytes; a piece this long explains its own subject
_LONG = 600
_OPENING = re.compile(r"(?s)(?:`[^`]*`|.){1,150}")  # code counts as one character
_RARE = 12  # files that use a name
_VERY_RARE = 3
_SETTINGS_FILE = re.compile(r"(?:^|/)(?:\.[^/]+|Makefile|hooks/run)$|\.(?:ya?ml|toml|json)$")
_AGREEMENT = 0.7  # the share of a section's citations
# Such a word says nothing about a scope, even if a folder has that name.
_GENERAL_WORD = re.compile(
    r"rule|style|code|source|app|lib|core|test|testing|doc|script|tool|common|shared|util|type"
    r"|error|log|logging|config|security|component|project|package|command|workflow|git|build"
    r"|skill|agent|hook|plugin|example|template"
)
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
        self._named: dict[Heading, list[str]] = {}
        self._outline = outline
        self._finder = EvidenceFinder(project, "".join(outline.lines))
        self._maker = ScopeMaker(self._finder.code_files)

    def named_above(self, part: Part) -> list[str]:
        """The code that the nearest heading or condition names."""
        named = [self.named_by(heading) for heading in part.headings]
        named += [self._named_by_condition(tag) for tag in part.tags if tag.condition]
        return next(filter(None, reversed(named)), [])

    def named_by(self, heading: Heading) -> list[str]:
        if heading not in self._named:
            self._named[heading] = self._named_in(heading.text, self._section_of(heading).text)
        return self._named[heading]

    def _section_of(self, heading: Heading) -> Part:
        return next(one for one in self._outline.sections if one.headings[-1] == heading)

    def _named_by_condition(self, tag: Enclosure) -> list[str]:
        return self._named_in(tag.condition, self._outline.text_of(range(tag.start, tag.end)))

    def _named_in(self, title: str, text: str) -> list[str]:
        """What the title cites, or else the folders that it names and that the text mostly cites.

        "Frontend" may be a folder's name by chance, so the word alone is no evidence.
        """
        if subjects := self._finder.cited_in(title).subjects:
            return subjects
        names = {word.removesuffix("s") for word in words(short_title(title))}
        names = {name for name in names if not _GENERAL_WORD.fullmatch(name)}
        evidence = self._finder.cited_in(text)
        cited = evidence.subjects + list(filter(is_code, evidence.others))
        homes = []
        for path in cited:
            folders = [f"{folder}/" for folder in folders_above(path)]
            named = [
                one for one in folders if one.split("/")[-2].lower().removesuffix("s") in names
            ]
            homes += named[:1]
        is_about_one_name = len(words(short_title(title))) == 1
        needed = max(1 if is_about_one_name else 2, _AGREEMENT * len(cited))
        return sorted(set(homes)) if len(homes) >= needed else []

    def scoped(self, part: Part, pieces: list[Part], topic: str) -> Choice | None:
        """The pieces as a rule for some files, if each order in them is shown to be about those."""
        if topic in (ORIENTING, PROCEDURE):
            return None
        if part.headings and re.match(r"(?i)\W*example", part.headings[-1].text):
            return None
        if any(tag.condition and not self._named_by_condition(tag) for tag in part.tags):
            return None  # it holds on an occasion, whichever files are open
        text = "\n".join(map(self._outline.with_lead_in, pieces))
        orders = orders_in(text, is_reference=topic == REFERENCE)
        choice = self._for_tests(part, text, orders)
        if not choice and not any(self._is_general(order, text) for order in orders):
            choice = self._for_code(part, pieces, topic, orders)
        if choice and self._was_written_for_other_code(pieces, choice.paths):
            return None
        return choice

    def _for_tests(self, part: Part, text: str, orders: list[str]) -> Choice | None:
        """How to write a test. When to write one, and how to run it, is needed in any task."""
        titles = [heading.text for heading in part.headings]
        if part.item or not is_about_tests(titles) or self.named_above(part) or commands_in(text):
            return None
        statements = [titles[-1], *sentences_of(text)[:1], *orders]
        is_general = any(map(says_when_to_test, statements)) or not is_english(text)
        if is_general or any(is_about_work(order, loosely=False) for order in orders):
            return None
        scope = self._maker.of_tests() if len(text) >= _SELF_CONTAINED else None
        return self._with_citations(part, text, "it is about writing tests", scope)

    def _with_citations(
        self, part: Part, text: str, why: str, scope: Scope | None
    ) -> Choice | None:
        if scope is None:
            return None
        cited = self._finder.cited_in(text)
        paths = scope.paths + self._maker.exactly(cited.subjects + cited.others, scope)
        return Choice(part, RULE, why, scope.name, paths)

    def _for_code(
        self, part: Part, pieces: list[Part], topic: str, orders: list[str]
    ) -> Choice | None:
        text = "\n".join(map(self._outline.with_lead_in, pieces))
        cited = self._finder.cited_in(text)
        subjects = self.named_above(part)
        if subjects:
            why = f"its heading names {listing(subjects)}"
        elif _tells_how_to_run(text):
            return None
        elif part.headings and (scope := self._maker.of_language(part.headings[-1].text)):
            return self._with_citations(part, text, "its heading names the language", scope)
        elif not orders and not part.item and topic != CONVENTION and _is_one_folder(cited):
            subjects, why = [*cited.subjects, *cited.others], "all that it cites is there"
        elif any(map(is_universal, orders)) or not self._show_subjects(part, pieces, topic):
            return None
        elif not part.item and len(text) < _LONG and not all(map(self._count_of_signs, orders)):
            return None  # in a short section, the paths may only be beside the order
        elif cited.subjects or orders:  # "use `x()`" also holds where nothing uses it yet
            subjects, why = cited.subjects, "it is about these files"
        else:
            subjects, why = self._finder.users_of_names(text, _RARE), "these files use its names"
        users = self._finder.users_of_names(" ".join(orders))
        users += self._finder.users_of_names(text, _VERY_RARE)
        scope = self._maker.around([*subjects, *cited.subjects], users, cited.others)
        return Choice(part, RULE, why, *scope) if scope and subjects else None

    @cached_property
    def _changed_with_lines(self) -> list[tuple[str, ...]]:
        return files_changed_with_lines(self._project.repo, self._path, _SWEEPING)

    def _was_written_for_other_code(self, pieces: list[Part], paths: tuple[str, ...]) -> bool:
        """Whether its lines were committed together with code, and none of that is in the scope."""
        changed: set[str] = set()
        for piece in pieces:
            changed.update(*self._changed_with_lines[piece.start : piece.end])
        code = [path for path in changed if is_code(path) and path in self._project.snapshot]
        is_only_set_up = all(map(_SETTINGS_FILE.search, code))
        return not is_only_set_up and not any(map(Globs(paths).matches, code))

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
        if is_table_of_orders(text) or text.startswith("|"):  # a row cites an example
            return False
        # A general lesson cites, further on, only the file in which it was learnt.
        opening = _OPENING.match(text)
        names_it_first = bool(opening and self._count_of_signs(opening[0]))
        needed = 2 if names_it_first else 4
        return piece.size >= _SELF_CONTAINED and self._count_of_signs(text) >= needed

    def _count_of_signs(self, text: str) -> int:
        users = self._finder.users_of_names(text, _RARE)
        return len(self._finder.cited_in(text).subjects) + min(len(users), 2)


def _is_one_folder(cited: Evidence) -> bool:
    paths = [*cited.subjects, *cited.others]
    folders = {posixpath.dirname(path) for path in paths}
    return len(paths) > 1 and len(folders) == 1 and "" not in folders and all(map(is_code, paths))


def _tells_how_to_run(text: str) -> bool:
    """A command is run without opening the files that it is about."""
    return len(commands_in(text)) > len(text) // 1000
