"""The exception for problems that the user can fix, such as a bad file or argument."""

BLANK_GRID = "the grid is blank; draw a letter first"


class UserError(Exception):
    """An error shown without a traceback. Its message says what is wrong, where, and what to do."""
