"""The manual's example, and other pages of an author's own, in every host."""

import contextlib
import io
import re
import shutil

import pytest
from playwright.sync_api import expect

from hanbun import cli, hanbunko
from hanbun.site.assets import top
from tests.browser.lab import jupyterlab, run_all
from tests.browser.rig import App, assert_fits_a_phone, scroll_to_a_figure
from tests.browser.static_host import StaticHost
from tests.site.authors import from_the_manual, markdown, write

AFRESH = """@interact(card=(1, 11))
def afresh(card=2):
    display(Markdown(f"**Half** is $\\\\frac{{{card}}}{{2}}$"))
    return book.odds("doubt", offer=[5, 6], known=[card])"""
EXAMPLE = [*from_the_manual(), "from IPython.display import Markdown", AFRESH]
PICTURES = ["my pic (1).png", "pic[2]@2x.png", "札 50%.png"]
PLAIN = [
    markdown("# Plain\n\n![](<my pic (1).png>) ![](pic[2]@2x.png) <img src='札 50%25.png'>"),
    "from hanbun.widgets import Book\nbook = Book('hanbunko')",
    *["book.odds('doubt', offer=[5, 6], known=[2])"] * 2,
]
FROZEN = [
    "import pandas\nfrom ipywidgets import interact\npandas.read_csv('scores.csv')",
    "@interact(n=(1, 3))\ndef square(n): print(n * n)",
]
LONE = ["from ipywidgets import interact\ninteract(lambda n: print(f'Square {n * n}'), n=2);"]
SHELL = [
    "import asyncio, random, threading, ipywidgets as w\nawait asyncio.sleep(0)",
    "card = f'Card {random.getrandbits(60)}'\nprint(card)\nw.Label(card)",
    "score = display('score 0', display_id=True)",
    """async def later():
    await asyncio.sleep(0.01)
    import doctest, hanbun
    with out:
        print('Awaited', len(hanbun.kemono.Game.new(3).table.hands), bool(doctest.testmod().failed))
out, buttons = w.Output(), [w.Button(description=x) for x in ('Add', 'Thread', 'Later')]
buttons[0].on_click(lambda _: score.update('score 1'))
buttons[1].on_click(lambda _: threading.Thread(target=print).start())
buttons[2].on_click(lambda _: asyncio.ensure_future(later()))
w.VBox([*buttons, out])""",
]
PART = """fetch("pic[2]@2x.png", { headers: { Range: "bytes=1-3" } })
    .then(async (part) => [part.status, await part.text()])"""
HEAT = "document.querySelector('.js-plotly-plot:has(.hm)')?.data[0].z[0][0]"
EXTRAS = re.compile(r"assets/(rich|stock|manager|shell|library|all-plotly|plotly\.\w+\.bin)")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    pages = {"doubts": EXAMPLE, "plain": PLAIN, "scores": FROZEN, "lone": LONE, "shell": SHELL}
    for name, cells in pages.items():
        write(folder, name, *cells)
    for name in [*PICTURES, "private.png"]:
        shutil.copy(top.STATIC / "icon-192.png", folder / "en" / name)
    (folder / "en" / "scores.csv").write_text("name,points\nAki,31\n")
    return folder


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with contextlib.redirect_stdout(io.StringIO()) as said:
        cli.main(["publish", str(folder), f"--notebooks={book}", "--language=en"])
    return folder, said.getvalue()


@pytest.fixture(params=["voila", "published"])
def host(request, book):
    served = request.param == "voila"
    site = None if served else request.getfixturevalue("site")[0]
    with App(f"--notebooks={book}") if served else StaticHost(site) as host:
        yield host


def guilty(offer, known):
    return float(hanbunko.doubt_odds(offer, known=known).guilty)


def cards_of(panel):
    return panel.locator(".hb-entered .hb-card")


def take_out(panel, card):
    cards_of(panel).filter(has_text=str(card)).first.click()


def work_the_example(page):
    page.wait_for_function(f"{HEAT} === {guilty([1, 1], [3])}")
    sliders, panels = page.locator(".noUi-handle"), page.locator(".hb-panel")
    sliders.first.press("ArrowRight")
    page.wait_for_function(f"{HEAT} === {guilty([1, 1], [4])}")

    expect(panels).to_have_count(3)
    preset, afresh = (panel.locator(".hb-answer") for panel in (panels.first, panels.last))
    verdict = preset.inner_text()
    said = page.get_by_text(re.compile(r"^Guilty: \d+%"))
    before = said.inner_text()
    take_out(panels.nth(1), 7)
    expect(said).not_to_have_text(before)

    expect(afresh).to_have_text(verdict)
    take_out(panels.last, 6)
    expect(afresh).not_to_have_text(verdict)
    expect(preset).to_have_text(verdict)
    sliders.last.press("ArrowRight")
    expect(cards_of(panels.last)).to_have_text(["3", "5", "6"])
    expect(page.locator(".widget-output strong", has_text="Half")).to_be_visible()
    expect(page.locator(".widget-output mjx-mfrac").first).to_be_attached()
    take_out(panels.first, 5)
    expect(cards_of(panels.first)).to_have_text(["2", "6"])
    expect(cards_of(panels.last)).to_have_text(["3", "5", "6"])


def test_the_manuals_example_works_on_a_phone(visit, host):
    visitor = visit(host.url, color_scheme="dark", has_touch=True)
    page = visitor.open("en/doubts.html")
    expect(page.locator("mjx-container[display] mjx-mfrac")).to_be_visible()
    expect(page.get_by_role("slider", name="known")).to_be_visible()
    scroll_to_a_figure(page)
    work_the_example(page)
    assert_fits_a_phone(page)

    figure = page.locator("hanbun-figure")
    ink = page.evaluate("getComputedStyle(document.documentElement).color")
    expect(figure.locator(".xtick text").first).to_have_css("fill", ink)
    session = visitor.context.new_cdp_session(page)
    for under_the_finger in (figure, page.locator(".noUi-target").first):
        under_the_finger.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
        box, top = under_the_finger.bounding_box(), page.evaluate("scrollY")
        x, y = box["x"] + box["width"] * 0.9, box["y"] + box["height"] / 2
        for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": x, "y": y - 20 * step}]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_function(f"scrollY > {top + 50}")


def test_the_manuals_example_works_in_jupyterlab(browser, book, tmp_path):
    shutil.copy(book / "en" / "doubts.ipynb", tmp_path)
    # JupyterLab draws only the cells in sight.
    tall = {"width": 1000, "height": 6000}
    with jupyterlab(tmp_path) as url, browser.new_context(viewport=tall) as context:
        context.set_default_timeout(120_000)
        run_all(page := context.new_page(), url, "doubts.ipynb")
        expect(page.locator(".jp-MarkdownOutput mjx-mfrac")).to_be_visible()
        work_the_example(page)


def test_two_panels_alike_go_their_own_ways_beside_the_pages_pictures(visit, host):
    visitor = visit(host.url)
    page = visitor.open("en/plain.html")
    first, second = page.locator(".hb-panel").all()
    take_out(second, 6)
    expect(cards_of(second)).to_have_text(["2", "5"])
    expect(cards_of(first)).to_have_text(["2", "5", "6"])
    assert (
        page.locator("p img").evaluate_all("(all) => all.map((i) => i.naturalWidth)") == [192] * 3
    )
    for private in ("private.png", "scores.csv", "plain.ipynb"):
        assert page.request.get(f"{host.url}en/{private}").status == 404


def test_first_outputs_show_before_python_and_extras_are_kept_only_after_a_visit(visit, site):
    with StaticHost(site[0]) as host:
        visitor = visit(host.url, service_workers="allow")
        page = visitor.open("en/index.html")
        visitor.wait_until_kept()
        assert not list(filter(EXTRAS.search, host.asked))
        visitor.open("en/plain.html")
        assert not [path for path in host.asked if re.search("manager|all-plotly|library", path)]
        assert page.evaluate(PART) == [206, "PNG"]

        host.faults["assets/manager."] = "stall"
        page.set_viewport_size({"width": 360, "height": 400})
        page.goto(f"{host.url}en/doubts.html", wait_until="domcontentloaded")
        expect(page.locator("hanbun-figure > div")).to_have_css("height", "340px")
        assert page.locator("script[src*=plotly]").count() == 0
        scroll_to_a_figure(page)
        page.wait_for_function(f"{HEAT} === {guilty([1, 1], [3])}")
        expect(page.get_by_text(re.compile(r"^Guilty: \d+%"))).to_be_visible()
        expect(page.locator(".hb-setting").first).to_have_text("known 3")
        host.unstalled.set()
        visitor.ready()
        while not page.evaluate("caches.match(`${location.href}?visited`).then(Boolean)"):
            page.wait_for_timeout(100)
        visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
    visitor.open("en/doubts.html").locator(".noUi-handle").first.press("ArrowRight")
    scroll_to_a_figure(page)
    page.wait_for_function(f"{HEAT} === {guilty([1, 1], [4])}")
    page.goto(f"{host.url}en/plain.html")
    assert (
        page.locator("p img").evaluate_all("(all) => all.map((i) => i.naturalWidth)") == [192] * 3
    )


def test_a_served_page_of_stock_widgets_alone_outlives_its_kernel(visit, book):
    with App(f"--notebooks={book}") as app:
        visitor = visit(app.url)
        page = visitor.open("en/lone.html")
        with page.expect_navigation():
            app.kernels()[0].kill()
        visitor.ready().locator(".noUi-handle").press("ArrowRight")
        expect(page.get_by_text("Square 9")).to_be_visible()
        expect(visitor.open("en/index.html").get_by_role("link", name="Plain")).to_be_visible()


def test_only_the_cell_that_no_browser_can_run_is_frozen(visit, site):
    folder, said = site
    [notice] = re.findall("(?:Frozen|Warning): .*", said)
    assert notice.startswith("Frozen: en/scores.ipynb, cell 1: in a browser it raises NameError")
    with StaticHost(folder) as host:
        page = visit(host.url).open("en/scores.html")
        expect(page.get_by_role("cell", name="Aki")).to_be_visible()
        page.locator(".noUi-handle").press("ArrowRight")
        expect(page.locator(".widget-output")).to_have_text("9")


def test_a_callback_has_ipython_and_a_reader_hears_when_one_fails(visit, site):
    with StaticHost(site[0]) as host:
        page = visit(host.url).open("en/shell.html")
        # The reader's own draw replaces the build's.
        drawn = page.locator(".widget-label", has_text="Card").inner_text()
        expect(page.locator("pre", has_text=drawn)).to_have_count(1)
        page.get_by_role("button", name="Add").click()
        expect(page.locator(".hb-shown", has_text="score")).to_have_text("'score 1'")
        page.get_by_role("button", name="Thread").click()
        expect(page.get_by_role("alert")).to_contain_text("RuntimeError: can't start new thread")
        assert not [path for path in host.asked if re.search("game|library", path)]
        page.get_by_role("button", name="Later").click()
        expect(page.locator(".widget-output", has_text="Awaited")).to_have_text("Awaited 3 False")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_home_page_lists_titles_and_every_library_has_its_licence(site):
    home, licences = (
        (site[0] / name).read_text("utf-8") for name in ("en/index.html", "licences.txt")
    )
    assert '<a href="doubts.html">When is an offer a cheat?</a>' in home
    for library in ("ipython", "ipywidgets", "traitlets", "comm", "plotly", "narwhals", "marked"):
        assert re.search(
            rf"\n{library}[ @][\d.]+, under this licence:\s+[^\0]{{0,400}}Copyright", licences
        )
    assert "Font Awesome" in licences
    assert re.search(r"MathJax [\d.]+, under this licence:\s+Apache License", licences)
