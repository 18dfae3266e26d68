from pathlib import Path

from playwright.sync_api import expect

from tests.browser.rig import assert_fits_a_phone

FORMATS = Path(__file__).parents[1] / "data" / "formats"
EDITOR = "kemono-cards"
FILL_STORAGE = """Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
}"""


def upload(page, data):
    page.set_input_files("[type=file]", {"name": "cards", "mimeType": "x/y", "buffer": data})


def test_an_uploaded_card_set_reaches_the_tools_but_not_the_lessons(visitor):
    page = visitor.open("ja/kemono-cards.html")
    upload(page, b"PK\3\4")
    expect(page.get_by_role("alert")).to_contain_text("CSV形式で保存")
    upload(page, (FORMATS / "cards-1.csv").read_text(encoding="utf-8").encode("cp932"))
    visitor.tap(EDITOR, "keep")
    expect(page.locator(".hb-answer")).to_contain_text("実物の数値を使っています")
    expect(visitor.open("en/kemono-odds.html").locator(".hb-notice")).to_have_count(0)
    expect(visitor.open("en/kemono.html").locator("#kemono-lesson-bid .hb-notice")).to_be_visible()


def test_a_western_file_is_read_with_one_tap_then_edited_and_exported(visitor):
    page = visitor.open("en/kemono-cards.html")
    upload(page, "kind,name,cost,gives,Qty\ncoin,écu,,3,4\nred,R,1,1,2\n".encode("cp1252"))
    page.get_by_role("button", name="écu").click()
    expect(page.get_by_role("row", name="écu 3 4")).to_be_visible()
    assert_fits_a_phone(page)
    page.reload()
    expect(visitor.ready().get_by_role("row", name="écu 3 4")).to_be_visible()
    visitor.tap(EDITOR, "keep")
    page.fill("[data-tap='0:count']", "9")
    expect(page.get_by_text("until you save them")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_text("Export as CSV").click()
    assert "coin,écu,,3,9" in Path(download.value.path()).read_text(encoding="utf-8")


def test_with_storage_full_the_editor_does_not_say_saved(visitor):
    page = visitor.open("en/kemono-cards.html")
    expect(visitor.tap(EDITOR, "save").get_by_text("Saved.")).to_be_visible()
    page.evaluate(f"() => {{ {FILL_STORAGE} }}")
    page.fill("[data-tap='0:count']", "9")
    visitor.tap(EDITOR, "save")
    expect(page.locator(".hb-unsaved")).to_be_in_viewport()
    expect(page.get_by_text("Saved.")).to_be_hidden()
