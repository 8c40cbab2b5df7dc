"""CSV, TSV and other text with a separator between its values."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from clusterlib.engine.kernel import Longs
from clusterlib.errors import InputError
from clusterlib.files import limits, progress, text
from clusterlib.files.packing import CHUNK_BYTES, File
from clusterlib.files.reading import SEPARATOR_NAMES, SEPARATORS, Reading
from clusterlib.files.rows import CELL_LISTS, Rows, gather
from clusterlib.listing import on_lines
from clusterlib.network import counted

SNIFFED_LINES = 60

# A name may start with #, so below the leading block only "# " starts a comment.
LEADING_COMMENTS = re.compile(r'(?:[ \t]*+(?:"?[#%].*|sep=.|[,;\t|]*)\n)*+')
LATER_COMMENT = re.compile(r"\n# .*")
# NetworkX's write_edgelist ends each line with a dictionary.
ATTRIBUTE_DICTIONARY = re.compile(r"\{(?:.*'weight': (?:np\.\w+\()?([^,})]+))?.*\}$", re.MULTILINE)

Batches = Iterator[tuple[pa.Array, Longs]]


class _NeedsParserError(Exception):
    """A quoted value holds a separator, a line break or a quote."""


def read_rows(file: File, reading: Reading, notes: list[str], peek: bool) -> tuple[Rows, Reading]:
    is_whole = not peek or file.is_small
    data = text.whole_lines(file) if peek else file.read()
    content, encoding = text.decode(file.name, data, reading.encoding)
    content = _without_comments(text.tidy(content) + "\n", file.name, notes)
    if re.match(r"\s*\S+ \S+ \{.*\}\n", content):
        content = "".join(ATTRIBUTE_DICTIONARY.sub(r"\1", block) for block in text.blocks(content))
    separator = SEPARATORS[reading.separator] if reading.separator else _separator(content)
    with progress.stage(0.1, 1):
        rows = split(content, separator, file.name, is_whole)
    if encoding != "ascii" and (is_whole or not data.isascii()):
        reading = replace(reading, encoding=encoding)
    elif is_whole:
        reading = replace(reading, encoding=reading.encoding or "utf-8")
    return replace(rows, is_whole=is_whole), replace(reading, separator=SEPARATOR_NAMES[separator])


def read_numbers(file: File, encoding: str | None) -> tuple[Rows, str]:
    """For formats of numbers between spaces, with % before comments. Also gives the first line."""
    content = text.read_text(file, encoding)
    plain = re.sub("%.*", "", content)
    with progress.stage(0.1, 0.8):
        return split(plain, " ", file.name), content[:200].lstrip().partition("\n")[0]


def split(content: str, separator: str, file: str, is_whole: bool = True) -> Rows:
    try:
        return gather(file, separator, _split_lines(content, separator, unquote=True))
    except _NeedsParserError:
        pass
    try:
        return gather(file, separator, _parse(content, separator, file, is_whole))
    except InputError:
        # Tabs are often written with no quoting at all, as Web of Science does.
        counts = {line.count("\t") for line in islice(filter(None, text.lines(content)), 1, None)}
        if separator != "\t" or len(counts) > 1 or max(counts, default=0) < 3:
            raise
    return gather(file, separator, _split_lines(content, separator, unquote=False))


def _without_comments(content: str, file: str, notes: list[str]) -> str:
    """Comments become empty lines, so that the others keep their numbers."""
    leading = LEADING_COMMENTS.match(content)
    assert leading  # the pattern matches the empty string
    if count := len(re.findall("(?m)^[ \t]*[#%]", leading.group())):
        notes.append(f"Left out {counted(count, 'comment line')} at the top of {file}.")
    content = "\n" * leading.group().count("\n") + content[leading.end() :]
    if "#" not in content or not LATER_COMMENT.search(content):
        return content
    lines = np.flatnonzero([line.startswith("# ") for line in text.lines(content)]) + 1
    notes.append(f"Left out {counted(len(lines), 'comment')} within {file}{on_lines(lines)}.")
    return LATER_COMMENT.sub("\n", content)


def _separator(content: str) -> str:
    unquoted = re.sub(r'(?<![^\s,;|])"(?:[^"]|"")*+"', "q", content[:CHUNK_BYTES])
    top = [match.group() for match in islice(re.finditer(r"\S.*", unquoted), SNIFFED_LINES)]
    lines = [line.rstrip(" ") for line in top[len(top) // 3 :]]  # past any title
    sample = "\n".join(line[:400] for line in lines)
    # Names hold spaces far more often than they hold any of the others.
    candidates = [mark for mark in ",;\t|" if 2 * sample.count(mark) > sample.count("\n")]
    if " " in sample and set(candidates) <= {","} and re.search(r" \d+,\d+$", sample):
        candidates.append(" ")  # a weight with a decimal comma
    # A mark that a header lacks stands within cells, as in a list of authors.
    header = next((line for line in top if any(mark in line for mark in candidates)), "")
    marks = [mark for mark in candidates if mark in header]
    if len(marks) == 1 and all(line.count(marks[0]) == header.count(marks[0]) for line in lines):
        candidates = marks
    if len(candidates) < 2:
        return next(iter(candidates), " ")
    import clevercsv  # slow to import

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or candidates[0]


def _split_lines(content: str, separator: str, unquote: bool) -> Batches:
    """If a row is a line, Arrow splits ten times as fast as a parser."""
    done = 0
    for block in text.blocks(content):
        lines = pc.split_pattern(pa.array([block.removesuffix("\n")]), "\n").flatten()
        if separator == " ":
            rows = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
        else:
            rows = pc.split_pattern(lines, separator)
        if unquote and '"' in block:
            cells = rows.flatten()
            if not pc.all(pc.match_substring_regex(cells, '^(?: *"[^"]*"|[^"]*)$')).as_py():
                raise _NeedsParserError
            rows = pa.ListArray.from_arrays(rows.offsets, pc.ascii_trim(cells, ' "'))
        yield rows, np.arange(done + 1, done + len(rows) + 1)
        done += len(rows)


def _parse(content: str, separator: str, file: str, is_whole: bool) -> Batches:
    csv.field_size_limit(limits.MAX_FILE_BYTES)  # a paper can have thousands of authors
    lines = (line + "\n" for line in text.lines(content))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    parsed, starts = [], [1]
    try:
        for row in reader:
            parsed.append(row)
            starts.append(reader.line_num + 1)
            if len(parsed) == progress.STRIDE:
                yield pa.array(parsed, CELL_LISTS), np.array(starts[:-1])
                parsed, starts = [], starts[-1:]
    except csv.Error:
        if is_whole or next(lines, None):  # a peek may end within a value
            raise InputError(
                f'{file}, line {starts[-1]}: a value that opens with " does not close with it.'
            ) from None
    yield pa.array(parsed, CELL_LISTS), np.array(starts[:-1], np.int64)
