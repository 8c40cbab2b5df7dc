import pytest

from tests.browser.driving import Page, running_app


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "square.txt").write_text("a b\nb c\nc d\nd a\n")
    with running_app("--data-dir", folder) as found:
        yield found


@pytest.fixture
def visit(browser, address):
    """Opens a query in a new browser, which must end with no console error or outside request."""
    opened = []

    def open_page(query="", **options):
        opened.append(Page(browser, address, query=query, **options))
        return opened[-1]

    yield open_page
    for each in opened:
        each.close()
    assert [fault for each in opened for fault in each.faults] == []


@pytest.fixture
def page(visit):
    return visit()
