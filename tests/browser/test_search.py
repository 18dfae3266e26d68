"""The search, and rules that open over the page. `tests/site/test_search.py` tests the ranking."""

from playwright.sync_api import expect

from hanbun import dumps, hanbunko
from hanbun.records import links
from tests.browser.rig import assert_fits_a_phone
from tests.browser.static_host import StaticHost


def search(page, query):
    field = page.locator("[role=search] input[type=search]")
    field.clear()
    field.press_sequentially(query)
    return page.locator("[data-rule]")


def test_a_dispute_is_settled_without_leaving_the_game(visit, each_app):
    page = visit(each_app.url).open("en/hanbunko-table.html")
    address, sheet = page.url, page.get_by_role("dialog")
    first = search(page, "can I keep all the cards").first
    expect(first).to_have_attribute("data-rule", "H4")
    expect(first).to_contain_text("No. Each share has at least one card.The split · † Our ruling")
    assert_fits_a_phone(page)
    first.click()
    expect(sheet).to_contain_text("Everyone can see how many cards each share has.")
    sheet.get_by_role("link", name="younger").click()
    expect(sheet).to_contain_text("The player who accepts or doubts.")
    sheet.get_by_role("button", name="Back").click()
    expect(sheet).not_to_contain_text("The player who accepts or doubts.")
    page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    expect(first).to_be_visible()
    expect(search(page, "pizza")).to_have_count(0)
    expect(page.get_by_role("search")).to_contain_text("Nothing in the rules fits that.")
    assert page.url == address


def test_a_rule_closes_back_to_the_readers_place_or_leads_to_its_lesson(visitor):
    page = visitor.open("en/hanbunko.html")
    link, sheet = page.get_by_role("link", name="half of it at most"), page.get_by_role("dialog")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    sheet.get_by_text("How do I halve a single card?").click()
    expect(sheet.get_by_text("You discard it, and score nothing.")).to_be_visible()
    sheet.get_by_role("button", name="Close").click()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == place
    expect(search(page, "the deck ran out").first).to_contain_text("What if the deck runs out?")
    page.keyboard.press("Enter")  # to the first result
    page.keyboard.press("Enter")
    sheet.get_by_role("link", name="Try it").click()
    expect(page.locator("#hanbunko-lesson-deck-out")).to_be_in_viewport()
    expect(page.locator("[data-rule]")).to_have_count(0)


def test_it_loads_when_used_and_works_offline_without_python(visit, published_folder):
    with StaticHost(published_folder) as host:
        visitor, asked = visit(host.url, service_workers="allow"), []
        visitor.page.on("request", lambda request: asked.append(request.url))
        visitor.open("ja/kemono-summary.html")
        assert not [url for url in asked if "/search." in url or "/rules-" in url]
        visitor.wait_until_kept()
    page = visitor.open("ja/kemono-summary.html")
    page.get_by_role("link", name="同じ額は無効").click()
    page.get_by_role("dialog").get_by_role("button", name="閉じる").click()
    expect(search(page, "山札がなくなったら").first).to_have_attribute("data-rule", "K12")
    assert not page.workers


def test_a_rule_opened_from_a_variant_gives_the_variants_number(visitor):
    game = hanbunko.Game.new(3, 1, rules=hanbunko.Rules(one_more_limit=8)).play("one more")
    page = visitor.open(f"en/hanbunko-play.html#{links.pack(dumps(game))}")
    page.locator(".hb-panel [data-opens='hanbunko H9']").last.click()
    expect(page.get_by_role("dialog").locator(".hb-hint")).to_contain_text("set to “8”")
