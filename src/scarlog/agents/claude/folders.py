"""Where Claude Code keeps a person's own settings, agents and transcripts."""

import os


def personal_folder() -> str:
    return os.path.expanduser(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")
