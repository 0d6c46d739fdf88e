"""What runs on an agent's event. Its usual path imports only the foundations, and no `typing`."""
