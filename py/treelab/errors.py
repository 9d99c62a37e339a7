"""The error that is raised for the user. The page and the command show any other as a bug."""


class InputError(ValueError):
    """Data or settings cannot be used. The message names the cause."""
