"""From bytes to text."""

import codecs
import unicodedata
from collections.abc import Iterator

import charset_normalizer

from clusterlib.errors import InputError
from clusterlib.files import progress
from clusterlib.files.packing import CHUNK_BYTES, File


def decode(name: str, data: bytes, encoding: str | None, legacy: str = "cp1252") -> tuple[str, str]:
    """The text and its encoding, which unless it is given is UTF-8, UTF-16 or `legacy`."""
    if encoding is None:
        match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", legacy]).best()
        if match is None or "\0" in (text := str(match)):
            raise InputError(
                f"{name} is not text in UTF-8, UTF-16 or Windows-1252."
                " If it is text, name its encoding."
            )
        return text, codecs.lookup(match.encoding).name
    try:
        return data.decode(encoding).removeprefix("\N{BYTE ORDER MARK}"), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: this is not text in {encoding}.") from None
    except (LookupError, ValueError):
        raise InputError(f"There is no encoding {encoding!r}.") from None


def read_text(file: File, encoding: str | None) -> str:
    return tidy(decode(file.name, file.read(), encoding)[0])


def encoding_beside(file: File, encoding: str | None) -> str | None:
    """An encoding that was named for the edges may not be that of the files beside them."""
    return encoding and decode(file.name, file.read(), None, encoding)[1]


def whole_lines(file: File) -> bytes:
    """The head of a file, without the line that it may cut through."""
    end = file.head.rfind(b"\n") + 1
    if file.is_small or not end:
        return file.head
    is_wide = b"\0" in file.head[:100]  # UTF-16 has two bytes for a line break
    return file.head[: end + (is_wide and end % 2)]


def tidy(text: str) -> str:
    """Names that look the same should be the same, and so should the ends of lines."""
    with progress.stage(0.05, 0.1):
        return "".join(
            unicodedata.normalize("NFC", block)
            .replace("\N{NO-BREAK SPACE}", " ")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
            for block in blocks(text)
        )


def blocks(text: str) -> Iterator[str]:
    """Whole lines, in pieces small enough to let other threads and a cancel in between."""
    start = 0
    while start < len(text):
        progress.advance(start / len(text))
        end = text.find("\n", start + CHUNK_BYTES) + 1 or len(text)
        yield text[start:end]
        start = end


def lines(text: str) -> Iterator[str]:
    for block in blocks(text):
        yield from block.removesuffix("\n").split("\n")
