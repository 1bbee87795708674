from harness.errors import UserError


class GeneratorError(UserError):
    """The request, or a file that it names, cannot be made into a workspace."""
