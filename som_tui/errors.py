"""What can go wrong that is a person's to mend."""


class UserError(Exception):
    """Its message says what is wrong, where, and what to do. It is shown with no traceback."""
