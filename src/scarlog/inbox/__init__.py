"""The captures and the hook log, as commands see them."""
