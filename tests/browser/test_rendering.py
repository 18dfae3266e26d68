"""One author's folder and settings file, as `serve`, `preview` and `publish` each show them."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from hanbun import cli
from tests.browser.rig import App, assert_fits_a_phone
from tests.browser.static_host import StaticHost
from tests.site.authors import code, markdown, tagged

SETTINGS = """title = "Tuesday games"
logo = "dot.svg"
footer = "For our club."
languages = ["en"]
pages = ["maths", "outputs", "controls", "hanbunko-reference"]

[switches]
one_more = "no"

[colours]
link = "#1a6b54"
"""
DOT = '<svg width="20" height="20"><circle cx="10" cy="10" r="8"/></svg>'
GRID = """import ipywidgets as w
grid = w.GridspecLayout(1, 4)
grid[0, 0] = w.Dropdown(options=[2, 3])
grid[0, 1] = w.Button(description="times 10", layout={"width": "auto"})
grid[0, 2] = w.IntText(20)
grid[0, 3] = w.Valid(True)
grid"""
NOTEBOOKS = {
    "maths": [
        markdown("# Maths\n\nOf $2^4$ ways. $\\newcommand{\\pg}{P(\\text{guilty})}$"),
        markdown("So $\\pg = 1/3$, by $\\eqref{gain}$. It costs \\$5, not \\$6."),
        markdown("$$g = 2p \\label{gain}\\tag{1}$$"),
        markdown("| Event | Chance |\n|---|---|\n| cheat | $P(c|o)$ |"),
        markdown("\\begin{gather}x=1\\\\y=2\\end{gather}"),
        markdown("$\\boxed{p}$, $\\mathbb{1}$ and <center>$x^2$</center>"),
        markdown(f"Long: ${'+'.join('abcdefghijklmnopqrst')}$"),
    ],
    "outputs": [
        markdown("# Outputs\n\n![A dot](dot.svg) Not [the draft](draft.ipynb), nor $\\pg$."),
        code(r'print("\033[1;34mblue card\033[0m and \033[1;31mred card\033[0m")'),
        tagged(code("from IPython.display import HTML, SVG, Latex"), "hide-cell"),
        tagged(code(f"SVG({DOT!r})"), "hide-input"),
        code(r'Latex(r"\[ x^2 \]")'),
        code("""HTML('<a href="maths.ipynb">Our maths</a>')"""),
        tagged(code("token = 'PRIVATE'"), "remove-cell"),
        tagged(code("print(len('PRIVATE'), 'letters')"), "remove-input"),
        tagged(markdown("PRIVATE ![](private.svg)"), "remove-cell"),
        code("print(open('data.txt').read())\n[[row] * 20 for row in (1, 2)]"),
    ],
    "controls": [
        markdown("# Controls\n\n$\\newcommand{\\half}{\\frac12}$"),
        code(GRID),
        code(r'w.HTMLMath(r"$\half$ <a href=maths.ipynb>Why</a>")'),
        code("w.interact(lambda n: print(n * n), n=3);"),
        code('from hanbun.widgets import Book\nBook("hanbunko").lesson("halving")'),
    ],
    "draft": [markdown("# Draft\n\nPRIVATE")],
}
PAGES = ["index", "maths", "outputs", "controls", "hanbunko-reference"]
COMMANDS = ["serve", "preview", "publish"]
# What there is to see: each block's words, place, size and colours.
APPEARANCE = """[...document.querySelectorAll(
    "header > *, nav a, aside, footer p, main :is(h1, h2, p, li, td, pre, a, img, summary,"
    + " input, select, button, mjx-container)"
)].filter((e) => e.checkVisibility()).map((e) => {
    const { x, y, width, height } = e.getBoundingClientRect(), style = getComputedStyle(e);
    const look = [style.color, style.backgroundColor, style.textDecorationLine];
    return [e.innerText, [x, y, width, height].map(Math.round), ...look];
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    for name, cells in NOTEBOOKS.items():
        for number, cell in enumerate(cells):
            cell.id = str(number)
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    for name in ("dot.svg", "private.svg"):
        (folder / name).write_text(DOT.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"'))
    (folder / "data.txt").write_text("From a file")
    (folder / "hanbun.toml").write_text(SETTINGS)
    return folder


@contextmanager
def previewing(folder):
    command = [sys.executable, "-m", "hanbun", "preview", "--no-browser", "--port=0"]
    with subprocess.Popen([*command, f"--notebooks={folder}"], stdout=subprocess.PIPE) as process:
        try:
            yield next(
                url[0].decode() for x in process.stdout if (url := re.search(rb"http\S+", x))
            )
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def urls(folder, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    cli.main(["publish", str(site), f"--notebooks={folder}"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")
        assert not shutil.which("node")
        app = App(f"--notebooks={folder}")
    with app, previewing(folder) as preview, StaticHost(site) as host:
        yield dict(zip(COMMANDS, [app.url, preview, host.url], strict=True))


@pytest.fixture(params=["serve", "publish"])
def url(request, urls):
    return urls[request.param]


def settled(visitor, name):
    page = visitor.open(f"en/{name}.html")
    expect(page.locator(".hb-maths:not(:has(mjx-container))")).to_have_count(0)
    expect(page.locator(".widget-htmlmath:not(:has(mjx-container))")).to_have_count(0)
    expect(page.locator(".hb-widget[style*=min-height]")).to_have_count(0)
    page.evaluate("document.fonts.ready")
    return page


def test_one_folder_looks_the_same_under_all_three_commands(visit, urls):
    visitors = [visit(url) for url in urls.values()]
    for name in PAGES:
        pages = [settled(visitor, name) for visitor in visitors]
        for page in pages * (name == "controls"):
            expect(page.locator(".widget-output")).to_have_text("9")
        served, previewed, published = (page.evaluate(APPEARANCE) for page in pages)
        assert served == previewed == published, name
        assert [page.title().endswith("Tuesday games") for page in pages] == [True] * 3
        expect(pages[0].locator("footer")).to_contain_text("For our club.")
    expect(pages[0].locator("aside")).to_contain_text("One More")


def test_formulas_come_out_as_in_jupyterlab(visit, url):
    page = settled(visitor := visit(url), "maths")

    def read(cell):
        return page.locator(f"#cell-{cell} mjx-assistive-mml").all_text_contents()

    assert read(1) == ["P(guilty)=1/3", "(1)"]
    expect(page.locator("#cell-1")).to_contain_text("It costs $5, not $6.")
    expect(page.locator("#cell-2 mjx-labels mjx-mtd")).to_be_visible()
    assert read(3) == ["P(c|o)"]
    expect(page.locator("#cell-3 td")).to_have_count(2)
    first, second = (row.bounding_box() for row in page.locator("#cell-4 mjx-mtr").all())
    assert second["y"] >= first["y"] + first["height"] - 1
    expect(page.locator("#cell-5 mjx-box")).to_have_css("border-top-style", "solid")
    expect(page.locator("#cell-5 [mathvariant=double-struck]")).to_have_text("1")
    expect(page.locator("center mjx-msup")).to_be_visible()
    expect(page.locator("mjx-merror")).to_have_count(0)
    expect(page.locator("#cell-6 mjx-container")).to_have_css("overflow-x", "auto")
    assert_fits_a_phone(page)

    page.get_by_role("link", name="Tuesday games").click()
    expect(page.locator(".hb-added mjx-msup")).to_be_visible()
    page.get_by_role("link", name="Outputs").click()
    visitor.ready()
    expect(page.locator("#cell-0 mjx-assistive-mml")).to_have_text("\\pg")  # the other page's macro


def test_outputs_have_their_colours_pictures_and_folds(visit, url):
    page = settled(visit(url), "outputs")
    for words, colour in [("blue card", "rgb(0, 101, 202)"), ("red card", "rgb(178, 43, 49)")]:
        printed = page.locator(".hb-printed").get_by_text(words)
        expect(printed).to_have_css("color", colour)
        expect(printed).to_have_css("font-weight", "700")
    assert (
        page.locator("main img:visible").evaluate_all("(x) => x.map((i) => i.naturalWidth)")
        == [20] * 2
    )
    expect(page.locator("#cell-4 mjx-container[display] mjx-msup")).to_be_visible()
    expect(page.get_by_role("link", name="Our maths")).to_have_attribute("href", "maths.html")
    expect(page.get_by_role("link", name="the draft")).to_have_count(0)
    expect(folded := page.locator("#cell-3 .hb-source")).to_be_hidden()
    page.locator("#cell-3").get_by_text("Show the code").click()
    expect(folded).to_be_visible()


def test_what_is_removed_or_not_listed_reaches_nobody(visit, url):
    visitor, heard = visit(url), []
    visitor.page.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    expect(visitor.open("en/outputs.html").get_by_text("7 letters")).to_be_visible()
    sent = [urlopen(f"{url}en/{name}.html").read() for name in ("index", "outputs")]
    assert "PRIVATE" not in str(sent + heard)
    for name in ("draft.html", "outputs.ipynb", "private.svg", "hanbun.toml"):
        assert visitor.page.request.get(f"{url}en/{name}").status == 404


def test_stock_widgets_have_jupyterlabs_sizes_and_the_pages_macros(visit, url):
    page = settled(visit(url, viewport={"width": 900, "height": 700}), "controls")
    grid = page.locator(".widget-gridbox")
    for widget in grid.locator("> *").all():
        expect(widget).to_be_in_viewport(ratio=1)
    assert grid.evaluate("(grid) => grid.scrollWidth <= grid.clientWidth")
    assert grid.locator(".widget-dropdown").evaluate("(x) => [x.offsetWidth, x.offsetHeight]") == [
        300,
        28,
    ]
    expect(page.locator(".widget-htmlmath mjx-mfrac")).to_be_visible()
    expect(page.get_by_role("link", name="Why")).to_have_attribute("href", "maths.html")
    page.set_viewport_size({"width": 360, "height": 700})
    assert_fits_a_phone(page)


def test_the_rules_can_be_searched(visit, url):
    page = visit(url).open("en/hanbunko-reference.html")
    page.get_by_role("searchbox").fill("ties")
    page.locator("hanbun-search li a").last.click()
    expect(page.locator(".hb-rule-sheet h2")).to_be_in_viewport()


@pytest.mark.parametrize("path", ["/en/controls.html", "en//controls.html"])
def test_an_address_with_a_doubled_slash_leads_to_the_page(visit, url, path):
    visitor = visit(url)
    visitor.page.goto(f"{url}{path}?a=1#Controls", wait_until="commit")
    assert visitor.ready().url == f"{url}en/controls.html?a=1#Controls"
