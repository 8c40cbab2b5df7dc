import pytest

from clusterlib.files.samples import SAMPLES
from clusterlib.methods import METHODS
from clusterlib.workspace.sources import listed_in
from tests.browser.driving import Page, running_app

pytestmark = pytest.mark.slow


def run_every_method(page, names):
    page.tab.get_by_text("4×", exact=True).click()
    for name in names:
        page.choose_data(name)
        for method in (each for each in METHODS.values() if not each.baseline_of):
            page.choose_method(method.title)
            page.settle()
            assert page.n_clusters and not page.text("#notice"), (name, method.title)
            if method.name == "dcsbm":
                page.tab.get_by_text("General", exact=True).click()
                page.settle()
                assert "Description length" in page.text("#summary"), name
    assert page.faults == []


def test_the_samples(page):
    run_every_method(page, [sample.title for sample in SAMPLES.values()])


def test_the_real_data(browser, data):
    with running_app("--data-dir", data) as address:
        page = Page(browser, address)
        run_every_method(page, listed_in(data))
        page.close()
