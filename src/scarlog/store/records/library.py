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
    files = fields.nodes["files"].value if "files" in fields.nodes else {}
    return (
        {name: str(node.value) for name, node in files.items() if "/" not in name}
        if isinstance(files, dict)
        else {}
    )


def with_library(
    own: list[Area], library: list[Area], topics: Mapping[str, Topic], settings_path: str
) -> tuple[list[Area], list[Finding]]:
    """The project's areas with each `use` filled in, and then one area for each chosen topic.

    A rule that an area points to renders there, and not in its topic as well.
    """
    shared = {rule.id: rule for topic in library for rule in topic.rules}
    faults: list[Finding] = []
    used = {rule.id for area in own for rule in area.rules if rule.use}
    areas = (
        [area._replace(rules=tuple(_filled(r, shared, faults) for r in area.rules)) for area in own]
        if used
        else own
    )
    by_name = {topic.name: topic for topic in library}
    chosen = []
    for name, choice in sorted(topics.items()):
        if topic := by_name.get(name):
            rules = tuple(rule for rule in topic.rules if rule.id not in used)
            chosen.append(
                topic._replace(
                    name=f"library-{name}", paths=choice.paths or topic.paths, rules=rules
                )
            )
        else:
            remedy = did_you_mean(
                name, by_name, "run `scarlog library sync`, which lists the topics"
            )
            faults.append(
                Finding(
                    "rule-case",
                    settings_path,
                    choice.line,
                    f"the library has no topic `{name}`",
                    remedy,
                )
            )
    return areas + chosen, faults


def _filled(rule: Rule, shared: Mapping[str, Rule], faults: list[Finding]) -> Rule:
    if not rule.use:
        return rule
    if rule.id not in shared:
        remedy = did_you_mean(rule.id, shared, "run `scarlog library sync`, or correct the id")
        message = f"the library has no rule `{rule.id}`"
        faults.append(Finding("rule-case", rule.path, rule.line, message, remedy, span=rule.span))
        return rule
    # What the project gives, such as its own defects, comes first. The rest is the library's.
    source = shared[rule.id]._asdict()
    return rule._replace(
        **{name: source[name] for name, value in rule._asdict().items() if not value}
    )
