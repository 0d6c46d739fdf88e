"""What git's history says about fixes."""
