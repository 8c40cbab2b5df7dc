import pytest

from tests.browser.driving import Page, running_app


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "square.txt").write_text("a b\nb c\nc d\nd a\n")
    with running_app("--data-dir", folder) as found:
        yield found


@pytest.fixture
def page(browser, address):
    """A new tab, which must end with no console error and no outside request."""
    opened = Page(browser, address)
    yield opened
    opened.close()
    assert opened.faults == []
