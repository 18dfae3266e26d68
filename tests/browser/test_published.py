"""What only the static site does."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from hanbun import cli
from tests.browser.static_host import StaticHost
from tests.site.authors import only

CARDS = Path(__file__).parents[1] / "data" / "formats" / "cards-1.csv"


def test_the_rules_and_first_states_read_without_javascript(visit, published):
    page = visit(published.url, java_script_enabled=False).page
    page.goto(published.url)
    page.get_by_text("English").click()
    page.get_by_text("Learn Hanbunko").click()
    page.locator(".hb-pages").get_by_text("Rulebook").click()
    expect(page.locator("#cell-rule-H8")).to_contain_text("two heaps")
    expect(page.locator("#hanbunko-lesson-split .hb-felt .hb-card").nth(1)).to_be_visible()


def test_taps_made_while_python_starts_are_kept(visit, published_folder):
    with StaticHost(published_folder) as host:
        host.python_may_load.clear()
        page = visit(host.url).page
        page.goto(f"{host.url}en/hanbunko-table.html")
        for key in "534":
            page.click(f"[data-tap='{key}']")
        expect(page.locator(".hb-starting")).to_be_visible()
        host.python_may_load.set()
        expect(page.locator(".hb-advice")).to_contain_text("holding 3 and 4")
        expect(page.locator(".hb-starting")).to_be_hidden()


def test_after_one_visit_the_whole_site_installs_and_works_offline(visit, published_folder):
    with StaticHost(published_folder) as host:
        visitor = visit(host.url, service_workers="allow")
        page = visitor.open("en/index.html")
        visitor.wait_until_kept()
        session = visitor.context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["errors"] == []
        problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
        session.send("Network.clearBrowserCache")
    page.goto(host.url)
    page.wait_for_url("**/en/index.html")
    visitor.open("ja/kemono-odds.html?from=a-link")
    expect(visitor.tap("kemono-odds-bids", "key:3").locator(".bars").first).to_be_visible()


def test_a_new_publication_replaces_the_old_and_keeps_readers_data(
    visit, published_folder, tmp_path
):
    site = shutil.copytree(published_folder, tmp_path / "site")
    with StaticHost(site) as host:
        visitor = visit(host.url, service_workers="allow")
        page = visitor.open("en/kemono-cards.html")
        page.set_input_files("[type=file]", CARDS)
        visitor.tap("kemono-cards", "keep")
        expect(page.locator(".hb-answer")).to_contain_text("Your own cards")
        visitor.open("en/hanbunko-table.html")
        visitor.tap("hanbunko-table", "5", "3")
        visitor.wait_until_kept()
        few = only(tmp_path / "book", "hanbunko-table", "kemono-cards")
        for title in ("Second", "Third"):
            cli.main(["publish", str(site), "--title", title, *few])
            page.evaluate("""new Promise(async (resolve, reject) => {
                setTimeout(() => reject(new Error("no new service worker took over")), 120_000);
                navigator.serviceWorker.oncontrollerchange = resolve;
                (await navigator.serviceWorker.ready).update();
            }).then(() => {})""")
    page = visitor.page = visitor.context.new_page()
    expect(visitor.open("en/hanbunko-table.html").locator(".hb-brand")).to_have_text("Third")
    expect(page.locator(".hb-advice")).to_contain_text("holding 3")
    expect(visitor.open("en/kemono-cards.html").locator(".hb-answer")).to_contain_text("Your own")
    assert len(page.evaluate("caches.keys()")) == 2


def test_a_publishers_switches_and_cards_are_where_readers_start(visit, tmp_path):
    site, few = tmp_path / "site", only(tmp_path / "book", "kemono-game")
    cli.main(["publish", str(site), *few, "--switch=ties=nobody", f"--cards={CARDS}"])
    with StaticHost(site) as host:
        visitor = visit(host.url)
        page = visitor.open("en/kemono-game.html")
        expect(page.locator("aside")).to_contain_text("Nobody")
        expect(page.locator("[data-tap='ties:1']")).to_have_attribute("aria-pressed", "true")
        game = visitor.tap("kemono-first-game", "deal")
        expect(game).to_contain_text("A blue 7+")
        expect(game.locator(".hb-notice")).to_have_count(0)


def test_a_snippet_embeds_one_lesson_in_a_blog(visit, published, tmp_path):
    snippets = visit(published.url).open("en/embedding.html")
    snippet = snippets.get_by_label("Losing half", exact=True).input_value()
    (tmp_path / "index.html").write_text(f"<!doctype html><h1>A blog</h1>{snippet}")
    with StaticHost(tmp_path) as blog:
        page = visit("http://127.0.0.1:").page
        page.goto(blog.url)
        lesson = page.frame_locator("iframe")
        lesson.locator("[data-tap='choice:1']").click()
        expect(lesson.locator(".hb-right")).to_be_visible()
        expect(lesson.locator(".hb-panel")).to_have_count(1)
        page.frames[1].wait_for_function("document.documentElement.offsetHeight === innerHeight")
