"""Parsing JSON, and checking that its values are of the kind that a format expects."""

import json
import reprlib
from collections.abc import Iterator
from itertools import count
from typing import Any

from clusterlib.errors import InputError
from clusterlib.files import progress, text
from clusterlib.files.packing import File

KINDS: dict[type, str] = {list: "a list", dict: "an object"}


def parse(file: File, encoding: str | None = None) -> Any:
    content = text.decode(file.name, file.read(), encoding)[0]
    total, done = content.count("{"), count()

    def counting(found: dict[str, Any]) -> dict[str, Any]:
        """Being Python, this also lets other threads run."""
        if not (number := next(done)) % progress.STRIDE:
            progress.advance(number / total)
        return found

    try:
        return json.loads(content, object_hook=counting, parse_int=_whole)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at')}."
        raise InputError(f"{file.name}, line {error.lineno}: {cause}") from None
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply.") from None


def _whole(digits: str) -> int | str:
    """Python refuses to convert thousands of digits."""
    return int(digits) if len(digits) < 100 else digits


def part(holder: dict[str, Any], key: str, kind: type, file: str) -> Any:
    """What `holder` has under that key, or an empty one."""
    if (found := holder.get(key)) is None:
        return kind()
    if not isinstance(found, kind):
        raise InputError(f"{file}: {key!r} must be {KINDS[kind]}, not {shown(found)}.")
    return found


def objects(holder: dict[str, Any], key: str, file: str) -> Iterator[dict[str, Any]]:
    entries = part(holder, key, list, file)
    for entry in progress.tracked(entries, len(entries)):
        if not isinstance(entry, dict):
            raise InputError(f"{file}: {key!r} must list objects, not {shown(entry)}.")
        yield entry


def id_of(value: Any, file: str) -> str:
    """1 and "1" are the same node."""
    if type(value) not in (str, int) or value == "":
        raise InputError(f"{file}: an id must be text or a whole number, not {shown(value)}.")
    return str(value)


def id_in(entry: dict[str, Any], key: str, file: str) -> str:
    if key not in entry:
        raise InputError(f"{file}: {shown(entry)} has no {key!r}.")
    return id_of(entry[key], file)


def shown(value: Any) -> str:
    return reprlib.repr(value)
