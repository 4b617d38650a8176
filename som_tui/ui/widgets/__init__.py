"""The panes. Each says what its lines are, and `lines.py` gets them to the screen."""
