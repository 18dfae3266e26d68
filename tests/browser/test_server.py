import re
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.rig import App
from tests.site.authors import code, tagged, write

TABLE = "en/hanbunko-table.html"


def app_after(setup, *options):
    """The app, once `setup` has run in the server's process."""
    imports = "from hanbun import cli; from hanbun.site.serve import kernels, server"
    return App(*options, launch=("-c", f"{imports}; {setup}; cli.main()"))


@pytest.mark.parametrize(("locale", "language"), [("ja-JP", "ja"), ("fr-FR", "en")])
def test_the_root_leads_home_in_the_readers_language(visit, each_app, locale, language):
    assert visit(each_app.url, locale=locale).open("").url == f"{each_app.url}{language}/index.html"


@pytest.mark.parametrize(
    "path",
    [
        "en/nothing.html",
        "en/index.ipynb",
        "voila/tree",
        "voila/files/en/index.ipynb",
        "voila/api/contents",
        "api/kernels",
    ],
)
def test_nothing_but_the_pages_is_served(visit, voila, path):
    response = visit(voila.url).context.request.get(voila.url + path)
    assert response.status == 404
    assert "There is no such page" in response.text()


def test_closing_a_tab_frees_its_kernel(visit):
    with App() as app:
        page = visit(app.url).open("en/kemono-odds.html")
        (kernel,) = app.kernels()
        page.close(run_before_unload=True)
        page.context.new_page().wait_for_timeout(100)
        assert psutil.wait_procs([kernel], timeout=60)[1] == []


def test_a_page_outlives_its_kernel(visit):
    with App() as app:
        visitor = visit(app.url)
        page = visitor.open("en/hanbunko-odds.html")
        tool = visitor.tap("hanbunko-odds-even", "size:5")
        for _ in range(2):
            page.wait_for_function("!history.state?.reloaded")
            with page.expect_event("load"):
                app.kernels()[0].kill()
            visitor.ready()
            expect(tool).to_contain_text("5 cards split evenly 35.2%")


def test_a_stopped_server_shows_before_any_silence_is_timed_and_the_page_comes_back(visit):
    with App() as app:
        visitor = visit(app.url)
        page = visitor.open(TABLE)
        table = visitor.tap("hanbunko-table", "5", "3")
        page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")
    expect(page.locator(".hb-status .hb-lost")).to_be_visible()
    with App(port=urlsplit(app.url).port):
        page.wait_for_selector("body[data-status=ready]")
        expect(table).to_contain_text("holding 3")


def retry(visitor):
    expect(failed := visitor.page.locator(".hb-status .hb-failed")).to_be_visible()
    visitor.page.unroute_all()
    with visitor.page.expect_navigation():
        failed.get_by_role("button", name="Try again").click()
    visitor.faults.clear()  # Voila throws when its parts are missing
    visitor.ready()
    expect(visitor.tap("hanbunko-table", "5", "3")).to_contain_text("holding 3")


@pytest.mark.parametrize("script", ["**/assets/page.*.js*", "**/voila.js", "**/anywidget/**"])
def test_a_script_that_does_not_arrive_ends_in_a_retry(visit, voila, script):
    visitor = visit(voila.url)
    visitor.page.route(script, lambda route: route.abort())
    visitor.page.goto(voila.url + TABLE)
    retry(visitor)


def test_a_start_that_hangs_ends_in_a_retry(visit, voila):
    def without_voilas_script(route):
        html = re.sub(r"<script defer.*?</script>", "", route.fetch().text())
        route.fulfill(body=html, content_type="text/html")

    visitor = visit(voila.url)
    visitor.page.route(f"**/{TABLE}", without_voilas_script)
    visitor.page.goto(voila.url + TABLE)
    visitor.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 200_000; }")
    retry(visitor)


def test_a_kernel_that_dies_as_it_starts_ends_in_a_retry(visit):
    with App() as app:
        visitor = visit(app.url)
        visitor.page.goto(app.url + TABLE, wait_until="commit")
        app.kernels()[0].kill()
        retry(visitor)


def test_a_kernel_that_is_always_gone_makes_no_loop_of_reloads(visit, voila):
    visitor, loads = visit(voila.url), []
    visitor.page.on("request", lambda request: loads.append(request.url))
    visitor.page.route("**/claim/*", lambda route: route.fulfill(status=404))
    visitor.page.route("**/voila.js", lambda route: route.fulfill(body=""))
    visitor.page.goto(voila.url + TABLE, wait_until="commit")
    expect(visitor.page.locator(".hb-status .hb-failed")).to_be_visible()
    assert loads.count(voila.url + TABLE) == 2


def test_loads_that_never_connect_give_way_and_a_slow_line_keeps_its_kernel(visit):
    with app_after("kernels.UNCLAIMED_SECONDS = 3", "--max-kernels=2") as app:
        slow, held = visit(app.url), []
        slow.page.route("**/assets/page.*.css", lambda route: held.append(route))
        with slow.page.expect_response("**/claim/*"):
            slow.page.goto(app.url + TABLE, wait_until="commit")
        (its_kernel,) = app.kernels()
        urlopen(app.url + TABLE).close()
        assert b"hb-companion" in urlopen(app.url + TABLE).read()
        assert psutil.wait_procs(set(app.kernels()) - {its_kernel}, timeout=60)[1] == []
        held[0].continue_()
        slow.ready()
        assert app.kernels() == [its_kernel]


def test_a_figure_does_not_wait_for_grammars_that_it_never_uses(tmp_path):
    figure = "import sys, plotly.graph_objects as go\ngo.Figure()"
    write(
        tmp_path, "plot", figure, "print({'lark', 'nbformat'} & set(sys.modules) == {'nbformat'})"
    )
    with App(f"--notebooks={tmp_path}") as app:
        assert re.search(r">\s*True\s*<", urlopen(app.url + "en/plot.html").read().decode())


def test_an_authors_page_has_its_media_warnings_errors_and_updates(visit, tmp_path, capfd):
    sound = "HTML('<audio src=\"call' + '.wav\"></audio>')"
    update = """shown, add = display("score 0", display_id=True), ipywidgets.Button()
add.on_click(lambda _: shown.update("score 1"))
add"""
    start = "import ipywidgets, warnings\nfrom IPython.display import HTML\nwarnings.warn('old')"
    hidden = tagged(code("raise ValueError(len('PRIVATE'))"), "raises-exception", "remove-input")
    write(tmp_path, "mine", start, sound, hidden, update)
    write(
        tmp_path,
        "raw",
        "import os\nprint('In', os.getcwd())",
        'display({"text/plain": {"gold": 3}}, raw=True)',
    )
    (tmp_path / "en" / "call.wav").write_bytes(b"0123456789")
    with App(f"--notebooks={tmp_path}") as app:
        page = visit(app.url).open("en/mine.html")
        expect(page.locator(".hb-warned")).to_have_text(["UserWarning: old", "ValueError: 7"])
        page.locator(".jupyter-button").click()
        expect(page.locator(".widget-output")).to_have_text("'score 1'")
        part = page.request.get(f"{app.url}en/call.wav", headers={"Range": "bytes=2-4"})
        assert (part.status, part.body()) == (206, b"234")
        raw = urlopen(f"{app.url}en/raw.html").read().decode()
    assert 'id="hanbun-unfinished"' in raw
    assert "site-packages" not in raw
    assert ">In .<" in raw
    assert "raw.ipynb, cell 2 failed. NotebookValidationError" in capfd.readouterr().err


def test_scripts_keep_their_type_whatever_the_system_says_and_crawlers_are_kept_out():
    as_windows_may = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    with app_after(as_windows_may, "--base-url=/games/") as app:
        html = urlopen(app.url + TABLE).read().decode()
        scripts = re.findall(r'<script[^>]* src="([^"]+)', html)
        extension = re.search(r'"load": "([^"]+)", "name": "anywidget"', html)[1]
        for script in [*scripts, f"../voila/labextensions/anywidget/{extension}"]:
            assert "javascript" in urlopen(urljoin(app.url + TABLE, script)).headers["Content-Type"]
        robots = urlopen(urljoin(app.url, "/robots.txt")).read()
        assert robots == b"User-agent: *\nDisallow: /games/\n"


def test_the_app_works_under_a_base_url_and_turns_away_one_too_many(visit):
    with App("--base-url=/games/cards", "--max-kernels=1") as app:
        assert app.url.endswith("/games/cards/")
        first, second = visit(app.url), visit(app.url)
        first.open("").get_by_text("At the table").first.click()
        first.page.wait_for_url("**/hanbunko-ask.html")
        first.ready()
        assert second.page.goto(f"{app.url}en/hanbunko-table.html").status == 503
        expect(second.page.locator("main")).to_contain_text("Every seat is taken")
        expect(first.tap("hanbunko-ask", "key:5", "key:3")).to_contain_text("guilty")
        first.page.goto("about:blank")
        # It gets in by itself, to a table of its own.
        expect(second.page.locator(".hb-deck-line")).to_contain_text("Deck 76")
        second.ready()


ASK_KERNEL = """([type, content]) => new Promise((resolve) => {
    const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const path = `${config.baseUrl}api/kernels/${config.kernelId}/channels?session_id=test`;
    const socket = new WebSocket(`ws://${location.host}${path}`);
    const send = (msg_type, content) => {
        const header = { msg_id: msg_type, msg_type, session: "t", username: "", version: "5.3" };
        const message = { header, parent_header: {}, metadata: {}, content, channel: "shell" };
        socket.send(JSON.stringify(message));
    };
    // The kernel works in order, so by the second answer it has dealt with the first message.
    socket.onopen = () => [send(type, content), send("comm_info_request", {})];
    socket.onmessage = ({ data }) => data.includes("comm_info_reply") && resolve();
})"""


def test_a_visitor_cannot_run_code(visit, voila, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    page = visit(voila.url).open("en/kemono-odds.html")
    page.evaluate(ASK_KERNEL, ["execute_request", {"code": code, "silent": False}])
    assert not (tmp_path / "ran").exists()


def test_a_connection_that_answers_pings_is_kept(visit):
    with app_after("server.PING_MS = 2000") as app:
        visitor, sockets = visit(app.url), []
        visitor.page.on("websocket", lambda socket: sockets.append(socket))
        visitor.open("en/hanbunko-table.html").wait_for_timeout(5000)
        assert [socket.is_closed() for socket in sockets] == [False]
