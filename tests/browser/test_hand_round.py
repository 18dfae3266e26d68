"""A page's QR code, as another phone's camera would read it."""

import base64

import pytest
from playwright.sync_api import expect

from hanbun.site.assets.npm import Package, files_of
from tests.browser.rig import App, assert_fits_a_phone
from tests.browser.static_host import StaticHost

JSQR = Package(
    "jsqr",
    "1.4.0",
    "dxLob7q65Xg2DvstYkRpkYtmKm2sPJ9oFhrhmudT1dZvNFFTlroai3AWSpLey/w5vMcLBXRgOJsbXpdN9HzU/A==",
)
SCAN = """async (png) => {
    const picture = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await picture.decode();
    const { width, height } = picture, pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return jsQR(pen.getImageData(0, 0, width, height).data, width, height)?.data;
}"""
PAGE = "ja/hanbunko-summary.html"
NETWORK = "http://192.168.1.20:8866/"


@pytest.fixture(scope="module")
def reader():
    return files_of(JSQR, print)["dist/jsQR.js"].decode()


def scanned(page, reader):
    page.get_by_role("button", name="ほかのスマホで開く").click()
    expect(page.locator("dialog svg")).to_be_in_viewport(ratio=1)
    assert_fits_a_phone(page)
    page.evaluate(reader)
    return page.evaluate(SCAN, base64.b64encode(page.screenshot()).decode())


def test_a_published_page_gives_its_address_and_no_game(visit, published_folder, reader):
    with StaticHost(published_folder) as host:
        visitor = visit("http://club.test/", color_scheme="dark")

        def from_the_host(route):
            route.fulfill(
                response=route.fetch(url=route.request.url.replace(visitor.url, host.url))
            )

        visitor.context.route("**/*", from_the_host)
        page = visitor.open(f"{PAGE}?from=a#record=mine")
        assert not [path for path in host.asked if "/qr." in path]
        assert scanned(page, reader) == f"http://club.test/{PAGE}"


def test_a_served_page_gives_the_networks_address_or_says_how_to_get_one(visit, voila, reader):
    page = visit(voila.url).open("en/index.html")
    page.get_by_role("button", name="Open on another phone").click()
    expect(page.locator("dialog")).to_contain_text("hanbun serve --host")
    expect(page.locator("dialog svg")).to_have_count(0)

    # As with `--host`, but listening on loopback alone.
    setup = (
        f"import hanbun.site.addresses as a; u = a.urls; a.urls = lambda *x: [*u(*x), {NETWORK!r}]"
    )
    with App(launch=("-c", f"{setup}; from hanbun import cli; cli.main()")) as app:
        page = visit(app.url).open("ja/index.html#record=mine")
        assert scanned(page, reader) == f"{NETWORK}ja/index.html"
