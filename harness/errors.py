"""The errors that are the user's to mend; front ends show their message and no traceback."""


class UserError(Exception):
    """Bad usage, a bad input file or a missing tool. The message names the cause and the remedy."""
