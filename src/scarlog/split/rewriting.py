"""The texts that a plan leads to: what is left of the file, and what each destination gains."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from scarlog.base.text import listing, shorten
from scarlog.render.escape import inline
from scarlog.split.choices import RULE, SKILL, Choice
from scarlog.split.parts import Outline, Part
from scarlog.split.topics import short_title
from scarlog.store.instructions.passages import Heading

_MOST_TOPICS = 8
_TOPIC_LENGTH = 50
_LABEL = re.compile(r"[-*+\d.\s]*\*\*([^*]+)\*\*")
_ABOUT_FAILURES = re.compile(r"(?i)troubleshoot|common (?:issues|problems|errors)")
_ABOUT_LAYOUT = re.compile(r"(?i)(?:project|repo\w*|directory|folder|file) (?:structure|layout)")
_HOLDS_NOTHING = re.compile(r"[\s*_-]*")  # an empty line, or a horizontal rule


class Edit(NamedTuple):
    """Lines count from 0."""

    removed: set[int]
    inserted: dict[int, str]  # above each line


def moved_text(outline: Outline, parts: list[Part]) -> str:
    """Word for word, below copies of the headings, tags and lead-ins that they stood under."""
    text = ""
    previous: Part | None = None
    open_lines: list[range] = []
    closers: dict[range, str] = {}
    for part in parts:
        context = _context_of(part)
        kept = _shared_length([open_lines, context])
        text += _closing(open_lines[kept:], closers)
        is_next_item = previous and previous.is_item and part.is_item and open_lines == context
        text += "" if is_next_item or not text else "\n"
        for lines in context[kept:]:
            is_table_head = lines == part.lead_in and "-|" in re.sub(
                "[ :]", "", outline.lines[lines[-1]]
            )
            text += _whole_lines(outline.text_of(lines)) + ("" if is_table_head else "\n")
        text += _whole_lines(part.text)
        closers |= {
            range(tag.start, tag.start + 1): outline.lines[tag.end - 1] for tag in part.tags
        }
        open_lines = context
        previous = part
    return text + _closing(open_lines, closers)


def _context_of(part: Part) -> list[range]:
    above = [heading for heading in part.headings if heading.start < part.start]
    lines = [range(heading.start, heading.end) for heading in above]
    lines += [range(tag.start, tag.start + 1) for tag in part.tags]
    return sorted(filter(None, [*lines, part.lead_in]), key=lambda one: one.start)


def _closing(ended: list[range], closers: dict[range, str]) -> str:
    return "".join(f"\n{_whole_lines(closers[one])}" for one in reversed(ended) if one in closers)


def _whole_lines(text: str) -> str:
    return text.rstrip("\n") + "\n"


def occasion_for(moves: list[Choice]) -> str:
    """When to read them: the words after "when"."""
    home = _shared_heading(moves)
    title = short_title(home.text) if home else ""
    if moves[0].to == SKILL:
        return f"the task is: {title}"
    if _ABOUT_FAILURES.search(title):
        return "something fails"
    if _ABOUT_LAYOUT.search(title):
        return "you need to know where things are"
    topics = [title] if title else []
    for move in moves:
        topics += _topics_in(move.part)
    topics = [shorten(topic, _TOPIC_LENGTH) for topic in dict.fromkeys(topics) if topic]
    main, *details = topics[: _MOST_TOPICS + 1] or ["it"]
    return f"a task involves {main}" + (f": {listing(details, 'or')}" if details else "")


def _topics_in(part: Part) -> list[str]:
    titles = [short_title(heading.text) for heading in part.headings[-1:]]
    return [*titles, own_title(part), *map(own_title, part.subsections)]


def own_title(part: Part) -> str:
    """An item's label, or else the heading above it."""
    label = _LABEL.match(part.text) if part.is_item else None
    return short_title(label[1] if label else "".join(one.text for one in part.headings[-1:]))


def _shared_heading(moves: list[Choice]) -> Heading | None:
    length = _shared_length([move.part.headings for move in moves])
    return moves[0].part.headings[length - 1] if length else None


def _shared_length(trails: Sequence[Sequence[object]]) -> int:
    """Of the start that they all have."""
    steps = zip(*trails, strict=False)
    return len(list(takewhile(lambda step: len(set(step)) == 1, steps)))


def edit_for(outline: Outline, by_path: dict[str, list[Choice]], referred: set[Heading]) -> Edit:
    """A heading stays if a pointer stands below it, or if something refers to it."""
    removed: set[int] = set()
    pointers: dict[int, list[str]] = {}
    for path, moves in by_path.items():
        home = _shared_heading(moves)
        if moves[0].to != RULE:
            verb = "Follow" if moves[0].to == SKILL else "Read"
            line = home.end if home else moves[0].part.start
            pointer = f"{verb} `{path}` when {inline(occasion_for(moves))}."
            pointers.setdefault(line, []).append(pointer)
        for move in moves:
            removed.update(range(move.part.start, move.part.end))
            for heading in referred:
                is_pointed_from = heading == home and move.to != RULE
                if _loses_text(heading, move.part) and not is_pointed_from:
                    pointers.setdefault(heading.end, []).append(f"This is in `{path}`.")
    for heading in outline.headings:
        if heading.end in pointers:
            removed -= set(range(heading.start, heading.end))
    _remove_what_is_emptied(outline, removed, set(pointers))
    _keep_parents(outline, removed)
    return _tidied(outline.lines, removed, pointers)


def _loses_text(heading: Heading, part: Part) -> bool:
    return part.headings[-1:] == (heading,) or part.start <= heading.start < part.end


def _remove_what_is_emptied(outline: Outline, removed: set[int], pointers: set[int]) -> None:
    """Lead-ins, tags and headings under which nothing is left. Their copies have moved."""

    def is_emptied(start: int, end: int) -> bool:
        inside = range(start, end)
        left = [line for line in inside if line not in removed and not outline.is_anothers(line)]
        is_empty = all(_HOLDS_NOTHING.fullmatch(outline.lines[line]) for line in left)
        return is_empty and not removed.isdisjoint(inside) and pointers.isdisjoint([*inside, start])

    list_ends = {part.lead_in: part.end for part in outline.parts if part.lead_in}
    frames = [(lead_in, lead_in.stop, end, end) for lead_in, end in list_ends.items()]
    for tag in {tag for part in outline.parts for tag in part.tags}:
        frames.append((range(tag.start, tag.start + 1), tag.start + 1, tag.end - 1, tag.end))
    for position, heading in enumerate(outline.headings):
        end = outline.extent_of(position)
        end = min([end, *(tag.end - 1 for tag in outline.enclosures if tag.holds(heading.start))])
        frames.append((range(heading.start, heading.end), heading.end, end, end))
    for opening, start, end, last in sorted(frames, key=lambda frame: -frame[0].start):
        if is_emptied(start, end):
            lines = range(opening.start, last)
            removed.update(line for line in lines if not outline.is_anothers(line))


def _keep_parents(outline: Outline, removed: set[int]) -> None:
    """Text that stays keeps every heading above it."""
    for position, heading in reversed(list(enumerate(outline.headings))):
        below = range(heading.end, outline.extent_of(position))
        left = [line for line in below if line not in removed and not outline.is_anothers(line)]
        if any(re.search(r"\w", re.sub(r"</[\w-]+>", "", outline.lines[line])) for line in left):
            removed -= set(range(heading.start, heading.end))


def _tidied(lines: list[str], removed: set[int], pointers: dict[int, list[str]]) -> Edit:
    """One empty line on each side of a pointer, and no second one where text has gone."""
    inserted = {}
    is_after_gap = True  # the text so far ends in an empty line
    has_changed = False  # since the last line with text
    for number, line in enumerate([*lines, ""]):
        if number in pointers:
            paragraphs = "".join(f"{pointer}\n\n" for pointer in dict.fromkeys(pointers[number]))
            inserted[number] = ("" if is_after_gap else "\n") + paragraphs
            if not any(lines[n].strip() for n in range(number, len(lines)) if n not in removed):
                inserted[number] = inserted[number].removesuffix("\n")
            is_after_gap = has_changed = True
        if number in removed:
            has_changed = True
        elif line.strip():
            if has_changed and not is_after_gap and line.startswith("#"):
                inserted[number] = "\n"
            is_after_gap = has_changed = False
        elif is_after_gap and has_changed:
            removed.add(number)
        else:
            is_after_gap = True
    return Edit(removed, inserted)
