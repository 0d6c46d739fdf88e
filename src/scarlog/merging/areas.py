"""Merging an area's YAML by rule id. Rules move as whole lines, with their comments."""

import re
from collections import Counter
from difflib import SequenceMatcher

from scarlog.base.encoding import Decoded
from scarlog.base.text import lines_of, one_line
from scarlog.merging.parts import (
    RULE,
    Key,
    LeftToGit,
    Part,
    Versions,
    changed_value,
    settle,
    split_gap,
)
from scarlog.merging.regions import Region, with_region
from scarlog.model.rules import CLAUSES
from scarlog.store.yaml.edit import item_indent, item_start, without_empty_value
from scarlog.store.yaml.fields import Fields, by_field, list_of
from scarlog.store.yaml.read import Node, parse

_COMMENT = "comment"


def settle_area(files: Versions[Decoded]) -> Versions[str]:
    lists = files.map(_rules_node)
    if lists.ours is None or lists.theirs is None:
        raise LeftToGit("one side has no `rules`")
    indent = _merged_indent(files, lists)
    regions = Versions(
        *(_read_rules(*version, indent) for version in zip(files, lists, strict=True))
    )
    settled = settle(regions.map(lambda region: region.parts if region else []))

    texts = []
    for file, node, region, rules in zip(files, lists, regions, settled, strict=True):
        if node and not node.items and any(settled):
            file = file._replace(text="".join(without_empty_value(lines_of(file.text), node)))
        texts.append(with_region(file, region, rules))
    base, ours, theirs = texts
    if not base and _without_comments(ours) == _without_comments(theirs):
        # Both sides started the area. With this for a base, either side's comments are additions.
        base = _shared_lines(ours, theirs)
    return Versions(base, ours, theirs)


def _rules_node(file: Decoded) -> Node | None:
    root = parse(file.plain)
    node = by_field(root, "an area").get("rules")
    if not root.bare or (node and node.items and not node.bare):
        raise LeftToGit("the rules are written in brackets")
    return node


def _merged_indent(files: Versions[Decoded], lists: Versions[Node | None]) -> int:
    """A formatter may have indented one side's list anew, and one list can have only one indent."""
    indents = []
    for file, node in zip(files, lists, strict=True):
        items = list_of(node, "`rules`")
        indents.append(item_indent(file.whole_lines(), items[0]) if items else None)
    _, ours, theirs = indents
    chosen = changed_value(Versions(*indents))
    if chosen is None:
        chosen = ours or theirs or ""
    return len(chosen)


def _read_rules(file: Decoded, node: Node | None, indent: int) -> Region | None:
    if node is None:
        return None
    if not node.items:
        return Region(node.end, node.end, [])
    lines = Decoded(file.plain).whole_lines()
    starts = [item_start(lines, item) for item in node.items]
    shift = indent - len(item_indent(lines, node.items[0]))
    lines = [_shifted(line, shift) for line in lines]

    parts = []
    seen: Counter[str] = Counter()
    position = starts[0]
    for item, start in zip(node.items, starts, strict=True):
        rule_id, wording = _id_and_wording(item)
        # Comments that stand apart belong to no rule, so they outlive their neighbours.
        between, gap = split_gap(lines[position:start])
        if between:
            comment = re.sub(r"\A\s*\n", "", between)
            name = one_line(comment)
            seen[name] += 1
            key = Key(_COMMENT, f"{seen[name]} {name}")
            parts.append(Part(key, comment, between.removesuffix(comment), (rule_id,)))
        text, _ = split_gap(lines[start : item.end])
        parts.append(Part(Key(RULE, rule_id.casefold()), text, gap, (rule_id,), wording))
        position = start + text.count("\n")
    return Region(starts[0], position, parts)


def _shifted(line: str, columns: int) -> str:
    if columns < 0:
        return re.sub(rf"^ {{0,{-columns}}}", "", line)
    return " " * columns + line if line.strip() else line


def _id_and_wording(item: Node) -> tuple[str, str]:
    fields = Fields(item, "a rule", path="", check="", faults=[])
    rule_id = (fields.text("use") or fields.text("id")).strip()
    if not rule_id:
        raise LeftToGit("a rule has no id")
    return rule_id, "\n".join(one_line(fields.text(name)) for name in CLAUSES)


def _without_comments(text: str) -> list[str]:
    return [line for line in lines_of(text) if line.strip() and not line.lstrip().startswith("#")]


def _shared_lines(ours: str, theirs: str) -> str:
    our_lines = lines_of(ours)
    matcher = SequenceMatcher(None, our_lines, lines_of(theirs), autojunk=False)
    shared = []
    for start, _, length in matcher.get_matching_blocks():
        shared += our_lines[start : start + length]
    return "".join(shared)
