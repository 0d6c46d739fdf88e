"""The shared library: which of its rules a project takes, and where they apply."""

from collections.abc import Mapping

from scarlog.base.text import did_you_mean
from scarlog.model.findings import Finding
from scarlog.model.rules import Area, Rule
from scarlog.model.settings import Topic
from scarlog.store.yaml.fields import Fields
from scarlog.store.yaml.read import parse


def read_lock(path: str, text: str, faults: list[Finding]) -> dict[str, str]:
    """The digest of each file of the last sync, by its name."""
    fields = Fields(parse(text), "the lock", path, "unreadable", faults)
    fields.refuse_newer()
    files = fields.nodes.get("files")
    if files is None or not isinstance(files.value, dict):
        return {}
    return {name: str(node.value) for name, node in files.value.items() if "/" not in name}


def with_library(
    own: list[Area], library: list[Area], topics: Mapping[str, Topic], settings_path: str
) -> tuple[list[Area], list[Finding]]:
    """The project's areas with each `use` filled in, and then one area for each chosen topic.

    A rule that an area points to renders there, and not in its topic as well.
    """
    library_rules = {}
    for topic in library:
        for rule in topic.rules:
            library_rules[rule.id] = rule

    areas = []
    faults: list[Finding] = []
    used_ids: set[str] = set()
    for area in own:
        if ids := [rule.id for rule in area.rules if rule.use]:
            used_ids.update(ids)
            rules = tuple(_resolve_use(rule, library_rules, faults) for rule in area.rules)
            area = area._replace(rules=rules)
        areas.append(area)

    by_name = {topic.name: topic for topic in library}
    for name, choice in sorted(topics.items()):
        if name in by_name:
            areas.append(_topic_as_area(by_name[name], choice, used_ids))
        else:
            message = f"the library has no topic `{name}`"
            otherwise = "run `scarlog library sync`, which lists the topics"
            remedy = did_you_mean(name, by_name, otherwise)
            faults.append(Finding("rule-case", settings_path, choice.line, message, remedy))
    return areas, faults


def _topic_as_area(topic: Area, choice: Topic, used_ids: set[str]) -> Area:
    return topic._replace(
        name=f"library-{topic.name}",
        paths=choice.paths or topic.paths,
        rules=tuple(rule for rule in topic.rules if rule.id not in used_ids),
    )


def _resolve_use(rule: Rule, library_rules: Mapping[str, Rule], faults: list[Finding]) -> Rule:
    """A rule with `use` keeps the fields that it gives, and takes the others from the library."""
    if not rule.use:
        return rule
    if rule.id not in library_rules:
        message = f"the library has no rule `{rule.id}`"
        otherwise = "run `scarlog library sync`, or correct the id"
        remedy = did_you_mean(rule.id, library_rules, otherwise)
        faults.append(Finding("rule-case", rule.path, rule.line, message, remedy, span=rule.span))
        return rule
    source = library_rules[rule.id]._asdict()
    inherited = {name: source[name] for name, value in rule._asdict().items() if not value}
    return rule._replace(**inherited)
