"""What an agent loads at launch and for a file."""
