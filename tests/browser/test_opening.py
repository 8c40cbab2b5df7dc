import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import Page, running_app

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests" / "files" / "cases"


def drop(page, *paths):
    """Through the browser's own drag and drop, which is what gives folders their entries."""
    session = page.context.new_cdp_session(page.tab)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})


def test_dropping_files_and_a_folder(page):
    page.has_open("3,000 nodes")
    drop(page, CASES / "09_isolates_nodes.csv", CASES / "09_isolates_edges.csv")
    page.has_open("6 nodes, 3 edges")
    expect(page.tab.get_by_role("textbox", name="Known groups")).to_have_value("team")
    drop(page, ROOT / "sample_data" / "papers")
    page.has_open("120 features")


def test_opening_by_path_and_from_the_data_folder(page):
    page.tab.get_by_role("button", name="Open…").click()
    page.tab.get_by_label("path on this computer").fill(str(CASES / "02_na_ids.csv"))
    page.tab.keyboard.press("Enter")
    page.has_open("6 nodes, 6 edges")
    page.choose_data("square.txt")
    page.has_open("4 nodes, 4 edges")


def test_a_bad_file_is_explained_and_what_was_open_stays(page, tmp_path):
    (tmp_path / "bad.csv").write_text("source,target,weight\na,b,1\nb,c,<b>x</b>\n")
    page.settle(layout=False)
    page.upload(tmp_path / "bad.csv")
    expect(page.tab.get_by_role("alert")).to_contain_text("bad.csv, line 3: the weight '<b>x</b>'")
    page.has_open("3,000 nodes")
    assert page.n_clusters == 12
    expect(page.tab.get_by_role("textbox", name="Data set")).to_have_value("Campus meetings")
    page.tab.get_by_role("button", name="Dismiss").click()
    expect(page.tab.get_by_role("alert")).to_have_count(0)


def test_negative_weights_come_with_a_way_out(page):
    page.upload(CASES / "06_negative_weights.csv")
    page.tab.get_by_role("button", name="Keep only positive edges").click()
    page.settle()
    page.has_open("6 edges")
    assert page.n_clusters == 2


def test_app_py_lays_out_and_clusters_a_given_file(browser):
    command = (sys.executable, str(ROOT / "app.py"))
    with running_app(CASES / "08_self_loop.csv", command=command) as address:
        page = Page(browser, address)
        page.settle()
        assert page.n_clusters == 2 and page.faults == []
        page.close()


def test_the_first_compilation_is_announced_and_the_page_answers_meanwhile(browser, tmp_path):
    with running_app(environment={"NUMBA_CACHE_DIR": str(tmp_path)}) as address:
        page = Page(browser, address)
        page.tab.get_by_role("status").get_by_text("Compiling").wait_for()
        page.choose_data("Karate club")
        page.has_open("34 nodes")
        page.settle()
        assert page.faults == []
        page.close()
