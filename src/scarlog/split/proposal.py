"""Deciding where each part belongs.

Text that loads too late does more harm than text that loads for nothing. So an order moves only to
files that it is shown to be about, and in doubt a part stays.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from scarlog.matching.cited_paths import FILE_ENDING, citations
from scarlog.split.choices import DOC, SKILL, UNSURE, Choice
from scarlog.split.orders import (
    has_steps,
    is_about_work,
    is_english,
    is_universal,
    orders_in,
    prose_share,
)
from scarlog.split.parts import Outline, Part
from scarlog.split.references import links_within_file
from scarlog.split.scoping import Scoper
from scarlog.split.topics import (
    CONVENTION,
    ORIENTING,
    PROCEDURE,
    REFERENCE,
    STANDING,
    UNKNOWN,
    is_everyday_command,
    topic_of,
    topic_under,
)
from scarlog.store.project import Project

# Sizes, in bytes.
_WORTH_A_SKILL = 700
_WORTH_CUTTING = 1500  # a shorter section moves whole or not at all
_WORTH_ASKING = 300
_TOO_LONG_FOR_ONE_SCOPE = 4000
_LONG_LIST_OF_COMMANDS = 4000

_FEW_PIECES = 4
_LISTING = 0.3  # with a smaller share of sentences, a text is a table or a listing
_MANY_BACKTICKS = 6  # such a text is about particular code
_DESCRIBES = "it describes, and gives no order"
_LABEL = re.compile(r"\*\*([^*]{1,40})\*\*:?\s*\n")
_FORBIDS = re.compile(r"(?i)\b(?:never|do not|don't|must not|without|only (?:if|when))\b|禁止|不要")


class Proposer:
    def __init__(self, project: Project, path: str, outline: Outline) -> None:
        self._outline = outline
        self._scoper = Scoper(project, path, outline)

    def choices(self) -> list[Choice]:
        """In the file's order. A part that surely stays has none."""
        top = self._outline.top
        found = [self._for_piece(piece, CONVENTION, False) for piece in top.pieces]
        for section in top.subsections:
            found += self._for_section(section)
        return [choice for choice in found if choice]

    def _for_section(self, section: Part) -> list[Choice]:
        topic = self._topic_of(section)
        if skill := self._as_skill(section):
            return [skill]
        found = list(self._for_own_text(section, topic)) if topic != STANDING else []
        for subsection in section.subsections:
            found += self._for_section(subsection)
        return self._as_one(section, found)

    def _topic_of(self, part: Part) -> str:
        names = [tag.name for tag in part.tags if not tag.condition]
        unscoped = takewhile(lambda heading: not self._scoper.named_by(heading), part.headings)
        first_scoped = len(names) + len(list(unscoped)) + 1
        topic = topic_under([*names, *(heading.text for heading in part.headings)], first_scoped)
        if topic == CONVENTION and self._only_describes(part):
            return UNKNOWN
        if topic == ORIENTING and self._is_rare_command(part):
            topic = UNKNOWN
        has_condition = any(tag.condition for tag in part.tags)
        return CONVENTION if has_condition and topic != STANDING else topic

    def _only_describes(self, part: Part) -> bool:
        """A long text with hardly an order, under a heading of its own that announces none."""
        own = topic_of(part.headings[-1].text) if part.headings else CONVENTION
        size = sum(piece.size for piece in part.pieces)
        if own not in (UNKNOWN, REFERENCE) or size < _WORTH_A_SKILL:
            return False
        ordering = sum(piece.size for piece in part.pieces if self._may_order(piece, own))
        is_long_reference = own == REFERENCE and size > _TOO_LONG_FOR_ONE_SCOPE
        return not ordering or (is_long_reference and ordering < size / 2)

    def _is_rare_command(self, part: Part) -> bool:
        """Of a long list of commands, a task needs only those that build, test and the like."""
        titles = [heading.text for heading in part.headings]
        above = [one for one in self._outline.top.subsections if one.holds(part)]
        is_long = bool(above) and above[0].size > _LONG_LIST_OF_COMMANDS
        is_own = topic_of(titles[-1]) == ORIENTING if titles else True
        return is_long and not is_own and not is_everyday_command(titles[-1])

    def _as_one(self, section: Part, found: list[Choice]) -> list[Choice]:
        """One choice for the section, if all that is in it goes the same way."""
        ways = {(choice.to, choice.paths) for choice in found}
        chosen = {choice.part for choice in found}
        inner = [*section.pieces, *(one for one in section.subsections if _has_text(one))]
        if len(ways) != 1 or not chosen.issuperset(inner) or section.why_stays:
            return found
        return [max(found, key=lambda choice: choice.part.size)._replace(part=section)]

    def _as_skill(self, section: Part) -> Choice | None:
        title = section.headings[-1].text
        if topic_of(title) != PROCEDURE or section.size < _WORTH_A_SKILL:
            return None
        if not has_steps(section.text) or self._is_held(section):
            return None
        for order in orders_in(section.text, is_reference=True):
            if is_universal(order) or (_FORBIDS.search(order) and is_about_work(order)):
                return Choice(section, UNSURE, "a procedure, with an order that may always hold")
        return Choice(section, SKILL, "it is the steps of one task")

    def _is_held(self, part: Part) -> bool:
        return bool(part.why_stays or links_within_file(part))

    def _for_own_text(self, section: Part, topic: str) -> Iterator[Choice]:
        pieces = section.pieces
        size = sum(piece.size for piece in pieces)
        ordering = [piece for piece in pieces if self._may_order(piece, topic)]
        if whole := self._for_all_pieces(section, topic, bool(ordering)):
            yield from (whole._replace(part=piece) for piece in pieces)
            return

        describing = size - sum(piece.size for piece in ordering)
        can_be_cut = size >= _WORTH_CUTTING and self._is_reference(pieces, topic)
        if topic == REFERENCE or size > _TOO_LONG_FOR_ONE_SCOPE:
            mostly_describes = describing > size / 2 or len(ordering) < len(pieces) / 2
        else:  # without such a heading, orders suggest that the rest explains them
            mostly_describes = describing > size * 0.8
        mostly_describes &= can_be_cut
        choices = [self._for_piece(piece, topic, mostly_describes) for piece in pieces]
        if any(choice and choice.to != UNSURE for choice in choices):
            yield from filter(None, choices)
        elif size >= _WORTH_ASKING and topic != ORIENTING:
            why = "it gives orders, and shows no scope" if ordering else "it may hold for any task"
            yield from (Choice(piece, UNSURE, why) for piece in pieces if not piece.why_stays)

    def _for_all_pieces(self, section: Part, topic: str, has_orders: bool) -> Choice | None:
        pieces = section.pieces
        if not pieces or any(map(self._is_held, pieces)):
            return None
        if not has_orders and self._is_reference(pieces, topic) and not _is_signpost(pieces):
            is_short = sum(piece.size for piece in pieces) < _WORTH_ASKING
            scoped = self._scoper.scoped(section, pieces, topic) if is_short else None
            return scoped or Choice(section, DOC, _DESCRIBES)
        is_long = sum(piece.size for piece in pieces) > _TOO_LONG_FOR_ONE_SCOPE
        if is_long and len(pieces) > _FEW_PIECES and not self._scoper.named_above(section):
            return None
        return self._scoper.scoped(section, pieces, topic)

    def _for_piece(self, piece: Part, topic: str, mostly_describes: bool) -> Choice | None:
        if self._is_held(piece) or self._topic_of(piece) == STANDING:
            return None
        is_catalogue = topic != ORIENTING and _is_catalogue(piece)
        if (mostly_describes or is_catalogue) and not self._may_order(piece, topic):
            return Choice(piece, DOC, _DESCRIBES)
        if choice := self._scoper.scoped(piece, [piece], topic):
            return choice
        if piece.size >= _WORTH_ASKING and topic != ORIENTING:
            return Choice(piece, UNSURE, "it shows no scope")
        return None

    def _may_order(self, piece: Part, topic: str) -> bool:
        """A piece that is labelled "Security notes:" may state its orders as facts."""
        text = self._outline.with_lead_in(piece)
        label = _LABEL.match(text)
        if label and topic_of(label[1]) in (STANDING, CONVENTION) and topic != CONVENTION:
            return True
        return bool(orders_in(text, is_reference=topic == REFERENCE))

    def _is_reference(self, pieces: list[Part], topic: str) -> bool:
        """Apart from its orders. A convention is often stated as a plain fact."""
        if topic != UNKNOWN:
            return topic == REFERENCE
        text = "\n".join(map(self._outline.with_lead_in, pieces))
        if prose_share(text) < _LISTING:
            return True
        return is_english(text) and (
            text.count("`") >= _MANY_BACKTICKS or len(text) > _WORTH_CUTTING
        )


def _is_signpost(pieces: list[Part]) -> bool:
    """A few lines that mainly send the reader to a doc. Behind a pointer, they would be lost."""
    text = "".join(piece.text for piece in pieces)
    names_doc = any(cited.path.endswith(".md") for cited in citations(text))
    return names_doc and len(text) < _WORTH_A_SKILL and prose_share(text) > _LISTING


def _is_catalogue(piece: Part) -> bool:
    """A long run of files' names, each with a few words."""
    names = [cited for cited in citations(piece.text) if FILE_ENDING.search(cited.path)]
    return piece.size > _WORTH_CUTTING and len(names) > piece.size / 200


def _has_text(section: Part) -> bool:
    return bool(section.pieces) or any(map(_has_text, section.subsections))
