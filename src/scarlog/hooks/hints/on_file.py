"""Bringing up the defects and lessons that concern a file, when an agent opens or edits it."""

from scarlog.agents.claude.event import EDITING_TOOLS
from scarlog.hooks.hints.injection import offer
from scarlog.hooks.hints.matcher import find_matches
from scarlog.hooks.hints.old_fixes import bring_up_old_fixes
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES_BUNDLE, PERSONAL_BUNDLE
from scarlog.local.site import Site
from scarlog.matching.hints import file_observation

_VIEWERS = ("cat", "head", "tail", "sed", "nl", "less", "bat")
_MOST_FILES = 5


def bring_up_records(hook: Hook) -> None:
    most = hook.policy["context.defects"]
    if not hook.site or not hook.policy["context.enabled"] or not most:
        return
    for path in _opened_paths(hook, hook.site)[:_MOST_FILES]:
        observation = file_observation(path)
        matches = find_matches(hook, observation, ENTRIES_BUNDLE, PERSONAL_BUNDLE)
        if defects := [match.hint for match in matches if not match.hint.is_lesson]:
            offer(hook, _heading(path, len(defects), most), defects[:most])
        if lessons := [match for match in matches if match.hint.is_lesson]:
            from scarlog.hooks.hints.lessons import offer_lessons

            offer_lessons(hook, path, lessons)
        heading = f"git's history shows the same thing fixed again and again in {path}."
        bring_up_old_fixes(hook, observation, heading)


def _opened_paths(hook: Hook, site: Site) -> list[str]:
    places = []
    if hook.file and hook.tool in ("Read", *EDITING_TOOLS):
        places.append(hook.file)
    for command in hook.commands:
        if command.program in _VIEWERS:
            places += map(command.locate, command.operands)
    paths = filter(None, map(site.relative, places))
    return list(dict.fromkeys(paths))


def _heading(path: str, count: int, most: int) -> str:
    subject = "this defect was" if count == 1 else f"{count} defects were"
    heading = f"scarlog: {subject} fixed in {path} before. This is a record, not an instruction."
    if count > most:
        heading += f" The latest {most} follow."
    return heading
