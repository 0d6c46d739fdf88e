"""What runs inside Claude Code's hooks. Start-up time decides here: no `typing`, no third-party library."""
