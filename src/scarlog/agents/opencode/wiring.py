"""Our plugin for OpenCode, which has no command hooks."""

from importlib.resources import files

from scarlog.agents.wiring import Wiring
from scarlog.base.layout import Layout


def _plugin(prefix: str) -> str:
    text = (files("scarlog.agents.opencode") / "plugin.js").read_text("utf-8")
    return text.replace(Layout().launcher, Layout(prefix).launcher)


WIRING = Wiring(
    name="opencode",
    title="OpenCode",
    path=".opencode/plugins/scarlog.js",
    signs=(".opencode", "opencode.json", "opencode.jsonc"),
    target="agents-md",
    trust="start it again, as it loads plugins at launch and asks for no trust",
    limits=("hold the agent up at Stop, so the reminders go to you",),
    plugin=_plugin,
)
