"""Search, the inbox and upkeep of what is remembered."""
