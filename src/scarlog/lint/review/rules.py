"""The YAML rules that a change removes, rewords or weakens."""

from collections.abc import Iterator
from functools import cache, partial

from scarlog.lint.compare.statements import statements_of
from scarlog.lint.review.following import forbidden_names, globs_now, lost_files, says_the_same
from scarlog.lint.review.item import REMOVED, REWORDED, WEAKENED, ReviewItem
from scarlog.lint.run import Run
from scarlog.matching.globs import Globs
from scarlog.matching.guards import BLOCK, COMMAND, EDIT, Guard
from scarlog.matching.words import normalise
from scarlog.model.rules import Area, Rule, enforced_in
from scarlog.store.following.rules import is_same_rule


def rule_items(run: Run) -> Iterator[ReviewItem]:
    if run.before.rules_stamp == run.project.rules_stamp:
        return
    homes = {rule.id: (area, rule) for area in run.project.areas for rule in area.rules}
    lost_scope = cache(partial(_lost_scope, run))
    for old_area in run.before.areas:
        for old in old_area.rules:
            heirs = (home for home in homes.values() if is_same_rule(old, home[1]))
            home = homes.get(old.id) or next(heirs, None)
            if home is None:
                yield from _removed(run, old)
                continue
            area, new = home
            if not says_the_same(run, old.sentence, new.sentence):
                yield ReviewItem(REWORDED, "rule", old.id, _rewording(old, new))
            losses = list(_lost_guards(run, _guards(run, old_area, old), _guards(run, area, new)))
            if lost := lost_scope(old_area.globs, area.globs):
                losses.append(f"it no longer loads for {lost}")
            if losses:
                yield ReviewItem(WEAKENED, "rule", old.id, "; ".join(losses))


def _removed(run: Run, rule: Rule) -> Iterator[ReviewItem]:
    sentence = normalise(rule.sentence)
    if not any(normalise(one.text) == sentence for one in statements_of(run.project)):
        guard = " It had a guard." if rule.enforce else ""
        yield ReviewItem(REMOVED, "rule", rule.id, rule.sentence + guard)
    elif rule.enforce:
        yield ReviewItem(WEAKENED, "rule", rule.id, "it is hand-written now, and has no guard")


def _rewording(old: Rule, new: Rule) -> str:
    changes = []
    for name, was, now in zip(old.written_clauses, old.clauses, new.clauses, strict=True):
        if was != now:
            changes.append(f'"{name} {was}" is now "{name} {now}"')
    return "; ".join(changes)


def _lost_scope(run: Run, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    if old == new:
        return ""
    had = Globs(globs_now(run, old)).matches
    return lost_files(run.project.snapshot.paths, had, Globs(new).matches)


def _guards(run: Run, area: Area, rule: Rule) -> list[Guard]:
    alone = area._replace(rules=(rule,))
    return [enforced.guard for enforced in enforced_in(alone, run.project.layout.prefix)]


def _lost_guards(run: Run, old_guards: list[Guard], new_guards: list[Guard]) -> Iterator[str]:
    for old in old_guards:
        name = f"its guard `{old.kind}: {old.pattern or ', '.join(old.globs)}`"
        heirs = [new for new in new_guards if new.kind == old.kind and _has_pattern(new, old)]
        as_strict = [new for new in heirs if new.action in (BLOCK, old.action)]
        if not heirs:
            known = {guard.pattern for guard in old_guards}
            others = [new.pattern for new in new_guards if new.pattern not in known]
            yield f"{name} is now `{others[0]}`" if others else f"{name} is gone"
        elif not as_strict:
            yield f"{name} only warns now"
        elif lost := _lost_cover(run, old, as_strict):
            yield f"{name} no longer holds for {lost}"


def _has_pattern(new: Guard, old: Guard) -> bool:
    """Also with more alternatives beside it. Any other change to a regex may narrow it."""
    is_widened = new.pattern.startswith(f"{old.pattern}|") or new.pattern.endswith(
        f"|{old.pattern}"
    )
    return new.pattern == old.pattern or is_widened


def _lost_cover(run: Run, old: Guard, heirs: list[Guard]) -> str:
    """What only the area's `paths` lose is said of the rule."""
    if old.kind == COMMAND:
        return ""
    own_globs = old.globs if old.kind == EDIT else None
    if any(new.excepted == old.excepted and own_globs in (None, new.globs) for new in heirs):
        return ""
    followed = {"globs": globs_now(run, old.globs), "excepted": globs_now(run, old.excepted)}
    was = Guard(**{**vars(old), **followed})
    paths = [*run.project.snapshot.paths, *forbidden_names(run, own_globs or ())]
    return lost_files(paths, was.covers, lambda path: any(new.covers(path) for new in heirs))
