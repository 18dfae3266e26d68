"""The static site on hosts with habits of their own, and over connections that fail."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.static_host import SUB_PATH, StaticHost

DATA = Path(__file__).parents[1] / "data"
CARDS = (DATA / "formats" / "cards-1.csv").read_text(encoding="utf-8-sig")
TABLE = "en/hanbunko-table.html"
CACHE_AFRESH = """(path) =>
    fetch(path, { cache: "reload" }).then((response) => response.text()).then(() => {}, () => {})"""
# Resolves to how the attempt to install the host's edition ended.
INSTALL = """async (script) => {
    const registration = await navigator.serviceWorker.register(script);
    if (!registration.installing) await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
}"""


def open_file(page, text, encoding):
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": text.encode(encoding)}
    page.set_input_files(".hb-panel [type=file]", file)


def test_a_host_that_drops_html_from_addresses_works_offline_too(visit, published_folder):
    with StaticHost(published_folder, drops_html=True) as host:
        visitor = visit(host.url.removesuffix(SUB_PATH), service_workers="allow")
        page = visitor.page
        page.goto(host.url + "index.html")
        page.get_by_text("Learn Hanbunko").wait_for()
        assert page.evaluate("new URL('..', location).href") == host.url
        visitor.ready()
        visitor.wait_until_kept()
        visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for address in ("en", "en/", "en/index.html"):
        page.goto(host.url + address)
        expect(page.get_by_text("Learn Hanbunko")).to_be_visible()
    visitor.open(f"{SUB_PATH}en/kemono-cards")
    open_file(page, CARDS, "utf-16")
    expect(page.locator(".hb-card-rows").first).to_be_visible()


@pytest.mark.parametrize("index_for_unknown", [True, False])
def test_an_unknown_address_says_so_and_leads_home(visit, published_folder, index_for_unknown):
    with StaticHost(published_folder, index_for_unknown=index_for_unknown) as host:
        page = visit("http://127.0.0.1:").page
        for address in ("typo", "en/typo.html", "a/b/en/index.html"):
            page.goto(host.url + address)
            expect(page.get_by_text("There is no such page.")).to_be_visible()
            home = page.get_by_role("link", name="日本語")
            expect(home).to_have_attribute("href", f"{host.url}ja/index.html")
            assert page.url == host.url + address


@pytest.mark.parametrize("lacking", ["ja/kemono.html", "assets/plotly."])
def test_an_index_page_in_a_files_place_is_never_kept(visit, published_folder, lacking):
    with StaticHost(published_folder, index_for_unknown=True) as host:
        page = visit(host.url, service_workers="allow").page
        page.goto(host.url + "licences.txt")
        host.faults[lacking] = "missing"
        assert page.evaluate(INSTALL, "offline.js") == "redundant"
        assert page.evaluate("caches.keys()") == []
        host.faults.clear()
        assert page.evaluate(INSTALL, "offline.js") == "activated"


def test_sites_on_one_origin_keep_their_own_offline_copies(visit, published_folder, tmp_path):
    outer = shutil.copytree(published_folder, tmp_path / "outer")
    shutil.copytree(published_folder, outer / "inner")
    script = (outer / "offline.js").read_text(encoding="utf-8")
    with StaticHost(outer) as host:
        visitor = visit(host.url, service_workers="allow")
        page = visitor.page
        page.goto(host.url + "licences.txt")
        assert page.evaluate(INSTALL, "inner/offline.js") == "activated"
        for edition in "abc":
            renamed = re.sub('EDITION = "', rf"\g<0>{edition}", script)
            (outer / "offline.js").write_text(renamed, encoding="utf-8")
            assert page.evaluate(INSTALL, "offline.js") == "activated"
        assert len(page.evaluate("caches.keys()")) == 3
        visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for site in ("", "inner/"):
        expect(visitor.open(f"{site}en/embedding.html").locator(".hb-brand")).to_be_visible()


def test_a_bad_copy_in_an_earlier_edition_is_not_carried_over(visit, published_folder):
    wasm = next(published_folder.rglob("*.wasm"))
    path = wasm.relative_to(published_folder).as_posix()
    with StaticHost(published_folder) as host:
        page = visit(host.url, service_workers="allow").page
        page.goto(host.url + "licences.txt")
        page.evaluate(
            "async ([name, path]) => (await caches.open(name)).put(path, new Response('<html>'))",
            [f"hanbun {host.url} earlier", path],
        )
        page.evaluate(INSTALL, "offline.js")
        page.wait_for_function("navigator.serviceWorker.controller")
        size = page.evaluate("async (path) => (await (await fetch(path)).blob()).size", path)
        assert size == wasm.stat().st_size


def test_a_start_whose_download_fails_offers_a_retry(visit, published_folder):
    with StaticHost(published_folder) as host:
        visitor = visit(host.url)
        page = visitor.page
        page.clock.install(time=0)
        page.clock.pause_at(1000)  # so that the message can't come from a timeout
        # The browser caches each failure, and the later starts must get past them all.
        for pattern, fault, host.index_for_unknown in (
            ("page.*.js", "missing", False),
            ("worker.*", "missing", True),
            ("pyodide-*", "cut", False),
            ("hanbun.*", "missing", True),
            ("runtime.*", "missing", False),
        ):
            file = next((published_folder / "assets").glob(pattern))
            host.faults = {file.name: fault}
            page.goto(host.url + "licences.txt")
            path = next(file.rglob("*"), file).relative_to(published_folder).as_posix()
            page.evaluate(CACHE_AFRESH, path)
            page.clock.fast_forward(1000)
            page.goto(host.url + TABLE)
            expect(page.locator(".hb-failed")).to_be_visible()
        host.faults = {}
        page.clock.resume()
        page.get_by_role("button", name="Try again").click()
        visitor.ready()
        expect(visitor.tap("hanbunko-table", "5", "3")).to_contain_text("holding 3")


@pytest.mark.parametrize("stalled", ["page.*.js", "pyodide-*"])
def test_a_stalled_start_offers_a_retry_and_recovers_by_itself(visit, published_folder, stalled):
    with StaticHost(published_folder) as host:
        host.faults[next((published_folder / "assets").glob(stalled)).name] = "stall"
        visitor = visit(host.url)
        page = visitor.page
        page.clock.install()
        page.goto(host.url + TABLE, wait_until="commit")
        page.wait_for_selector(".hb-failed", state="attached")
        for _ in range(100):
            page.clock.fast_forward(21_000)
            if page.locator(".hb-failed").is_visible():
                break
        else:
            pytest.fail("the page never said that it couldn't start")
        host.unstalled.set()
        visitor.ready()


def test_a_chart_or_a_file_can_be_tried_again(visit, published_folder):
    with StaticHost(published_folder) as host:
        host.faults = {"plotly.": "missing", "decoder.": "cut"}
        visitor = visit(host.url)
        page = visitor.open("en/kemono-odds.html")
        tool = page.locator("#kemono-odds-lot")
        tool.locator(".hb-chart").first.scroll_into_view_if_needed()
        retry = tool.locator(".hb-redraw button").first
        expect(retry).to_be_visible()
        del host.faults["plotly."]
        retry.dispatch_event("click")  # a redraw for another reason may have hidden it already
        expect(tool.locator(".bars").first).to_be_visible()
        expect(retry).to_be_hidden()

        visitor.open("en/kemono-cards.html")
        assert not [path for path in host.asked if path.startswith(f"{SUB_PATH}assets/decoder")]
        open_file(page, CARDS, "utf-16")
        expect(page.locator(".hb-refusal")).to_contain_text("choose the file again")
        host.faults.clear()
        open_file(page, CARDS, "utf-16")
        expect(page.locator(".hb-card-rows").first).to_be_visible()
