"""What is too large or too deep to open, and how a damaged file is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from clusterlib.errors import InputError

MAX_FILE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_PACKED_FILES = 1000
MAX_PACKING_DEPTH = 2
MAX_NESTING = 200
MAX_DECLARED_NODES = 10_000_000
MAX_CELLS = 200_000_000


def check(file: str, amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"{file} is over the limit of {limit:,} {what}.")


@contextmanager
def refusing_damage(file: str, kind: str) -> Iterator[None]:
    """For calls into decoders, which have no one exception for bytes that make no sense."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"Cannot read {file}: {error.strerror}.") from None
        cause = " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
        raise InputError(f"{file} is damaged, or is not {kind}: {cause}.") from None
