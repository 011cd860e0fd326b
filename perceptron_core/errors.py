"""The ways in which the core declines to go on."""


class InputError(ValueError):
    """A bad value or file. The message names it, and is fit to show to a user as it stands."""


class CancelledError(Exception):
    """Raised by a progress callback to stop long work."""
