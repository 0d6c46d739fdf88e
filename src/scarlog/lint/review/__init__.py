"""What a pull request takes out, rewords, weakens or excuses, for the person who reviews it."""
