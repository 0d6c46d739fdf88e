"""What we add to the configuration that pre-commit and prek share."""

import json
import re
import textwrap
from typing import Any

from scarlog.setup.executable import gate_command
from scarlog.setup.gates.managers.config_text import folded, value_at
from scarlog.setup.gates.source import InstallSource
from scarlog.store.yaml.write import dump
from scarlog.vcs.hook_scripts import HOOK_FLAGS, HOOK_IDS

INSTALL_TYPES = "default_install_hook_types"
DEFAULT_STAGES = "default_stages"
WHY_DEFAULT_STAGES = "# Without this, hooks that name no stage run again on the commit message.\n"
# pre-commit 3.2 renamed these. Older versions refuse the new names, and 4.0 warns of the old.
OLD_STAGE_NAMES = {"pre-commit": "commit", "pre-merge-commit": "merge-commit", "pre-push": "push"}
_OTHER_STAGES = (
    *("manual", "prepare-commit-msg", "post-checkout"),
    *("post-commit", "post-merge", "post-rewrite"),
)
_NEW_STAGE = "pre-rebase"


def stages_but_commit_msg(old_names: bool) -> list[str]:
    if old_names:
        return [*OLD_STAGE_NAMES.values(), *_OTHER_STAGES]
    return [*OLD_STAGE_NAMES, *_OTHER_STAGES, _NEW_STAGE]


def _entry_parts(hook: str) -> list[str]:
    first, *middle, last = gate_command('"$@"')
    return [f"sh -c '{first}", *middle, f"{last}'", f"sh check {HOOK_FLAGS[hook]}"]


def repo_item(pin: InstallSource | None, old_names: bool) -> dict[str, Any]:
    """Our item of `repos`.

    With a pin, each developer gets that revision of scarlog. Without one, their own is run.
    """
    hooks = []
    for hook, name in HOOK_IDS.items():
        options: dict[str, Any] = {"id": name}
        if pin is None:
            stage = OLD_STAGE_NAMES.get(hook, hook) if old_names else hook
            options |= {"name": name, "entry": " ".join(_entry_parts(hook)), "language": "system"}
            options |= {"stages": [stage], "always_run": True}
            if hook == "pre-commit":
                options["pass_filenames"] = False
        # Otherwise the framework hides all that a hook says without failing, such as a warning.
        options["verbose"] = True
        hooks.append(options)
    if pin:
        return {"repo": pin.url, "rev": pin.revision, "hooks": hooks}
    return {"repo": "local", "hooks": hooks}


def is_unedited(item: Any) -> bool:
    """Whether an item of `repos` holds only what some `init` wrote."""
    hooks = value_at(item, "hooks")
    if not isinstance(hooks, list) or [value_at(h, "id") for h in hooks] != [*HOOK_IDS.values()]:
        return False
    variants = [repo_item(None, old_names)["hooks"] for old_names in (True, False)]
    for index, (hook, options) in enumerate(zip(HOOK_IDS, hooks, strict=True)):
        for key, value in options.items():
            if key == "entry":  # how it looks for scarlog differs between releases
                lookup = r"(?:sh -c '.*command -v scarlog.*' sh|scarlog)"
                if not re.fullmatch(f"{lookup} check {HOOK_FLAGS[hook]}", str(value)):
                    return False
            elif value not in [variant[index].get(key) for variant in variants]:
                return False
    return True


def yaml_item(item: dict[str, Any]) -> str:
    text = dump({key: value for key, value in item.items() if key != "hooks"}) + "hooks:\n"
    for hook, options in zip(HOOK_IDS, item["hooks"], strict=True):
        lines = ""
        for key, value in options.items():
            if key == "entry":
                lines += folded(key, _entry_parts(hook))
            else:
                lines += dump({key: tuple(value) if isinstance(value, list) else value})
        text += "  - " + textwrap.indent(lines, "    ").lstrip()
    return "- " + textwrap.indent(text, "  ").lstrip()


def yaml_settings(settings: dict[str, list[str]]) -> str:
    text = ""
    for key, values in settings.items():
        if key == DEFAULT_STAGES:
            text += f"{WHY_DEFAULT_STAGES}{key}:\n" + "".join(f"  - {value}\n" for value in values)
        else:
            text += dump({key: tuple(values)})
    return text


def toml_item(item: dict[str, Any], table: tuple[str, ...]) -> str:
    repos = ".".join((*table, "repos"))
    text = f"[[{repos}]]\n" + toml_settings({k: v for k, v in item.items() if k != "hooks"})
    for options in item["hooks"]:
        text += f"\n[[{repos}.hooks]]\n{toml_settings(options)}"
    return text


def toml_settings(settings: dict[str, Any]) -> str:
    text = ""
    for key, value in settings.items():
        if key == DEFAULT_STAGES:
            text += WHY_DEFAULT_STAGES
        text += f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
    return text
