import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.rig import App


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
        tool = visitor.tap("hanbunko-odds-even", "reveal")
        app.kernels()[0].kill()
        page.click("#hanbunko-odds-even [data-tap='size:5']")
        expect(page.locator(".hb-status .hb-lost")).to_be_visible()
        expect(tool).to_contain_text("5 cards split evenly 35.2%")


def test_the_app_works_under_a_base_url_and_turns_away_one_too_many(visit):
    with App("--base-url=/games/cards", "--max-kernels=1") as app:
        assert app.url.endswith("/games/cards/")
        first, second = visit(app.url), visit(app.url)
        first.open("").get_by_text("At the table").first.click()
        first.page.wait_for_url("**/hanbunko-table.html")
        first.ready()
        assert second.page.goto(f"{app.url}en/hanbunko-table.html").status == 503
        expect(second.page.locator("main")).to_contain_text("Every seat is taken")
        expect(first.tap("hanbunko-table", "5", "3")).to_contain_text("holding 3")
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
    hurried = "from hanbun import cli; from hanbun.site import server; server.PING_MS = 2000"
    with App(launch=("-c", f"{hurried}; cli.main()")) as app:
        visitor, sockets = visit(app.url), []
        visitor.page.on("websocket", lambda socket: sockets.append(socket))
        visitor.open("en/hanbunko-table.html").wait_for_timeout(5000)
        assert [socket.is_closed() for socket in sockets] == [False]
