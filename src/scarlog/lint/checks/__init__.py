"""One module for each check, or family of close ones. The registry imports them all."""
