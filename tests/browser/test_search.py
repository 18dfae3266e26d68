"""Search over rules and rulings, on the published site."""

import pytest
from playwright.sync_api import expect

from tests.browser.rig import assert_fits_a_phone
from tests.browser.static_host import StaticHost

# For each query, the title of one of its first three results.
QUERIES = {
    "ja/hanbunko": {
        "疑う": "疑って当たったら",
        "ワンモア": "ワンモア！",
        "ﾜﾝﾓｱ": "ワンモア！",
        "半分": "半分にする",
        "同点": "ゲームの終わり",
        "引き分け": "ゲームの終わり",
        "ずる": "ズルをする",
        "山札がなくなったら": "山札が尽きたら",
    },
    "ja/kemono-reference": {"同点": "勝敗", "バッティング": "同じ額は無効"},
    "en/hanbunko-reference": {
        "ties": "How the game ends",
        "doubted": "A wrong doubt",
        "What happens when the deck runs out?": "How the game ends",
        "halvng": "Halving",
    },
}


def search(page, query):
    said = page.locator("hanbun-search [role=status]")
    page.get_by_role("searchbox").fill("")
    expect(said).to_be_empty()
    page.get_by_role("searchbox").fill(query)
    expect(said).not_to_be_empty()
    return page.locator("hanbun-search a")


@pytest.mark.parametrize("name", QUERIES)
def test_a_readers_words_find_the_rule(visit, published, name):
    page = visit(published.url).page
    page.goto(f"{published.url}{name}.html")
    for query, title in QUERIES[name].items():
        assert title in search(page, query).locator("b").all_inner_texts()[:3], query
    assert_fits_a_phone(page)
    for query in ("zzzzzz", "(*[", "ヌヌヌヌ"):
        assert search(page, query).count() == 0


def test_search_loads_when_used_and_opens_a_folded_ruling_offline(visit, published_folder):
    with StaticHost(published_folder) as host:
        visitor, asked = visit(host.url, service_workers="allow"), []
        visitor.page.on("request", lambda request: asked.append(request.url))
        visitor.open("ja/hanbunko-reference.html")
        assert not [url for url in asked if "search" in url]
        visitor.wait_until_kept()
    page = visitor.open("ja/hanbunko-reference.html")
    for query in ("同点", "見せたカード"):  # from another page, and then within this one
        result = search(page, query).filter(has=page.get_by_text("このサイトの裁定", exact=True))
        result.first.click()
        expect(page.locator(".hb-ruling[open]", has_text=query)).to_be_in_viewport()
