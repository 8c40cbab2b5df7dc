"""Parsing JSON, and checking that its values are of the kind that a format expects."""

import json
import reprlib
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numpy as np

from clusterlib.engine.kernel import Longs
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
        return _loads(content, counting)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at')}."
        raise InputError(f"{file.name}, line {error.lineno}: {cause}") from None
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply.") from None


def _loads(content: str, hook: Callable[[dict[str, Any]], Any]) -> Any:
    try:
        return json.loads(content, object_hook=hook)
    except json.JSONDecodeError:
        raise
    except ValueError:  # Python refuses to convert thousands of digits, so those stay text
        return json.loads(
            content,
            object_hook=hook,
            parse_int=lambda digits: int(digits) if len(digits) < 100 else digits,
        )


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


def ids_in(entries: list[dict[str, Any]], key: str, file: str) -> tuple[Longs, list[str]]:
    """Like `id_in` for each entry, as positions among the distinct ids."""
    values = [entry.get(key) for entry in entries]
    if not set(map(type, values)) <= {str, int} or "" in values:
        for entry in entries:
            id_in(entry, key, file)
    places: dict[str | int | None, int] = {}
    codes = [places.setdefault(value, len(places)) for value in values]
    ids: dict[str, int] = {}
    merged = [ids.setdefault(str(value), len(ids)) for value in places]
    return np.array(merged, np.int64)[np.array(codes, np.int64)], list(ids)


def shown(value: Any) -> str:
    return reprlib.repr(value)
