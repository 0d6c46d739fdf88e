"""The managers' own ways to switch a hook off."""

import re
from collections.abc import Mapping

from scarlog.vcs import hook_scripts
from scarlog.vcs.hook_scripts import HOOK_IDS, LEFTHOOK_TAG, lefthook_texts
from scarlog.vcs.repo import Repo

_OFF_VALUES: dict[str, dict[str, tuple[str, ...]]] = {
    hook_scripts.HUSKY: {"HUSKY": ("0",)},
    hook_scripts.LEFTHOOK: {"LEFTHOOK": ("0", "false")},
    hook_scripts.SIMPLE_GIT_HOOKS: {"SKIP_SIMPLE_GIT_HOOKS": ("1",)},
}
# Variables that list the ids to leave out.
_SKIP_LISTS = {
    hook_scripts.LEFTHOOK: ("LEFTHOOK_EXCLUDE",),
    hook_scripts.PREK: ("PREK_SKIP", "SKIP"),
    hook_scripts.PRE_COMMIT: ("SKIP",),
}


def switch_against(repo: Repo, manager: str, hook: str) -> str | None:
    """What keeps the manager from running scarlog at this hook, if anything does."""
    our_names = {HOOK_IDS[hook]}
    if manager == hook_scripts.LEFTHOOK:
        our_names.add(LEFTHOOK_TAG)
    if variable := _off_switch(manager, repo.env) or _skip_list(manager, repo.env, our_names):
        return f"the variable {variable}"
    if manager == hook_scripts.LEFTHOOK:
        for config in lefthook_texts(repo):
            if _skips(config, hook) or _skips(config, HOOK_IDS[hook]):
                return "`skip: true` in Lefthook's configuration"
    return None


def switch_among(variables: dict[str, str]) -> str | None:
    """The name of one that would keep any of the managers from running one of our hooks."""
    for manager in _OFF_VALUES:
        if variable := _off_switch(manager, variables):
            return variable
    for manager in _SKIP_LISTS:
        if variable := _skip_list(manager, variables, set(HOOK_IDS.values())):
            return variable
    return None


def _off_switch(manager: str, variables: Mapping[str, str]) -> str | None:
    """The variable that switches the whole manager off."""
    for variable, values in _OFF_VALUES.get(manager, {}).items():
        if variables.get(variable) in values:
            return variable
    return None


def _skip_list(manager: str, variables: Mapping[str, str], names: set[str]) -> str | None:
    """The variable that tells the manager to leave out one of these names."""
    for variable in _SKIP_LISTS.get(manager, ()):
        if names.intersection(re.split(r"[,\s]+", variables.get(variable, ""))):
            return variable
    return None


def _skips(config: str, key: str) -> bool:
    """Whether `skip` is true directly under the key."""
    text = hook_scripts.without_comments(config).replace("\r", "").replace('"', "")
    name = rf"(?<![\w-]){key}"
    spellings = (
        rf"{name}:\s*\n( +)(?:\S.*\n(?:\1 .*\n| *\n)*\1)*skip: *true",  # YAML's blocks
        rf"{name}: *\{{[^{{}}]*\bskip: *true",  # JSON, and YAML's braces
        rf"{name}\][^\[]*\bskip *= *true",  # TOML
    )
    return any(re.search(spelling, text) for spelling in spellings)
