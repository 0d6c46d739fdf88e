"""What hooks add to an agent's context."""
