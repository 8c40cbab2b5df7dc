"""The benchmarks cover the product, and each has its place in the docs. Nothing is timed here."""

import re

from benchmarks import cases, report
from benchmarks.sections import SECTIONS
from clusterlib.files.formats import FORMATS, JSON
from clusterlib.methods import METHODS
from clusterlib.study.exports import ENDINGS
from clusterlib.study.settings import VIEWS


def names(listed):
    return {case.name for case in listed}


def test_every_method_view_and_format_is_a_case():
    assert names(cases.METHODS) == set(METHODS)
    assert names(cases.VIEWS) == set(VIEWS) - {"recovery"}  # which is of a generator
    assert names(cases.EXPORTS) == set(ENDINGS) - {".hif"}  # the same as .hif.json
    for each in FORMATS:
        if each is not JSON:
            titles = [case.title for case in cases.IMPORTS]
            assert names(cases.IMPORTS) & set(each.suffixes) or each.name in titles


def test_a_section_rewrites_its_own_table_alone(tmp_path):
    before = report.PAGE.read_text("utf-8")
    assert set(re.findall(r"<!-- ([\w-]+) -->", before)) == set(SECTIONS)
    (page := tmp_path / "benchmarks.md").write_text(before, "utf-8")
    report.rewrite("pics", r"| \1 |", page)
    expected = re.sub(r"(?s)(<!-- pics -->\n).*(\n<!-- /pics)", r"\1| \\1 |\2", before)
    assert page.read_text("utf-8") == expected != before
