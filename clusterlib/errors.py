"""The one exception that callers are expected to handle."""


class InputError(ValueError):
    """Something that the person can mend. The message names the cause."""
