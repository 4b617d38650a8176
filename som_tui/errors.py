"""What can go wrong that is a person's to mend."""

BLANK_GRID = "the grid is blank; draw a letter first"


class UserError(Exception):
    """Its message says what is wrong, where, and what to do. It is shown with no traceback."""
