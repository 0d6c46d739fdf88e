from collections.abc import Iterator

from scarlog.base.text import shell_word
from scarlog.lint.registry import check
from scarlog.lint.run import Run
from scarlog.matching.mechanism_names import UNNAMED, same_shapes
from scarlog.model.defects import Defect, oldest_first
from scarlog.model.findings import WARNING, WHOLE_FILE, Finding, Place
from scarlog.store.project import Project

REPEATED = 3
_EARLIER_SHOWN = 4


@check("similar-mechanism", WARNING)
def similar_mechanism(run: Run) -> Iterator[Finding]:
    """Two names for one shape.

    The index then shows two rare mechanisms where there is one common one. Names are compared
    without their word order, endings and filler, and with one slip of spelling allowed.

    Bad:
        ==> defects/mechanisms/one-fact-two-places.yaml <==
        shape: A value is worked out twice.
        ==> defects/mechanisms/one-fact-in-2-places.yaml <==
        shape: Two pieces of code hold one value.

    Good:
        ==> defects/mechanisms/one-fact-two-places.yaml <==
        shape: A value is worked out twice.
        aliases: [one-fact-in-2-places]
    """
    project = run.project
    groups = project.by_mechanism
    names = tuple(name for name in groups if name not in UNNAMED)

    def preference(name: str) -> tuple[bool, int, str]:
        """Keep the name that has a file, or else the more common one."""
        return name not in project.mechanisms, -len(groups[name]), name

    for pair in project.cache.get("mechanisms", names, lambda: same_shapes(names)):
        kept, other = sorted(pair, key=preference)
        place = _place(project, other)
        kept_file = f"{project.layout.mechanisms}/{kept}.yaml"
        yield Finding(
            "similar-mechanism",
            place.path,
            place.line,
            f"`{other}` looks like another name for `{kept}`",
            f"use `{kept}`, or list `{other}` under `aliases` in {kept_file}",
            WARNING,
            related=(_place(project, kept),),
            key=" and ".join(sorted(pair)),
            span=WHOLE_FILE,
        )


def _place(project: Project, name: str) -> Place:
    if defects := project.by_mechanism[name]:
        return _place_in_entry(defects[0])
    return Place(project.mechanisms[name].path, 1, span=WHOLE_FILE)


def _place_in_entry(defect: Defect) -> Place:
    return Place(defect.path, defect.lines["mechanism"], span=WHOLE_FILE)


@check("repeated-mechanism", WARNING)
def repeated_mechanism(run: Run) -> Iterator[Finding]:
    """A mechanism seen three times that no rule cites.

    The log has found a habit, and nothing tells the next agent. A rule cites a mechanism by listing
    one of its entries under `defects`.

    Bad:
        ==> defects/a.yaml <==
        mechanism: off-by-one
        ==> defects/b.yaml <==
        mechanism: off-by-one
        ==> defects/c.yaml <==
        mechanism: off-by-one

    Good:
        ==> defects/a.yaml <==
        mechanism: off-by-one
        ==> defects/b.yaml <==
        mechanism: off-by-one
        ==> defects/c.yaml <==
        mechanism: off-by-one
        ==> rules/paging.yaml <==
        rules:
          - id: half-open-ranges
            never: include the end of a range
            always: use half-open ranges
            because: three pages lost their last row
            defects: [a, b, c]
    """
    cited: set[str] = set()
    for rule in run.project.rules:
        cited.update(value.text for value in rule.defects)
    for name, defects in run.project.by_mechanism.items():
        if name in UNNAMED or len(defects) < REPEATED:
            continue
        if any(defect.id in cited for defect in defects):
            continue
        *earlier, last = oldest_first(defects)
        remedy = (
            "add what they teach: `scarlog rule add AREA --never .. --always .. --because .. "
            f"--defect {shell_word(last.id)}`"
        )
        yield Finding(
            "repeated-mechanism",
            last.path,
            last.lines["mechanism"],
            f"`{name}` has caused {len(defects)} defects, and no rule cites one",
            remedy,
            WARNING,
            related=tuple(map(_place_in_entry, earlier[-_EARLIER_SHOWN:])),
            key=name,
            span=WHOLE_FILE,
        )
