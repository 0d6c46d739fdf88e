"""OpenCode: the plugin that we give it, and what that sends and takes."""
