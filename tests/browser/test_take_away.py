"""Pictures and embed code, from the page that an author is looking at."""

import struct
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.rig import assert_fits_a_phone
from tests.browser.static_host import StaticHost


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_role("link", name=label).click()
    return download.value.path().read_bytes()


def snippet(visitor, panel):
    visitor.tap(panel, "take-away")
    code = visitor.page.locator("dialog textarea").input_value()
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    return code


def test_a_lessons_table_is_saved_as_svg_and_png(visitor):
    page = visitor.open("ja/kemono.html")
    visitor.tap("kemono-lesson-bid", "take-away")
    assert_fits_a_phone(page)
    picture, png = ElementTree.fromstring(saved(page, "SVG")), saved(page, "PNG")
    assert "あなた" in picture.itertext()
    size = tuple(3 * int(picture.get(side)) for side in ("width", "height"))
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", size)


def test_in_a_tall_frame_the_dialog_opens_by_its_button(visit, published):
    page = visit(published.url).page
    page.goto(f"{published.url}en/index.html")
    tall = '<iframe src="kemono.html" style="width: 100%; height: 20000px"></iframe>'
    page.evaluate("(html) => (document.body.innerHTML = html)", tall)
    frame = page.locator("iframe").content_frame
    frame.locator("[data-tap=take-away]").first.click()
    expect(frame.locator("dialog img")).to_be_in_viewport()


def test_a_blog_embeds_two_presets_of_one_tool_and_a_drill(visit, published, tmp_path):
    author, tool, codes, shown = visit(published.url), "hanbunko-odds-even", [], []
    author.open("en/hanbunko-odds.html")
    for size in (3, 5):
        answer = author.tap(tool, f"size:{size}").locator(".hb-answer")
        shown.append((".hb-answer", answer.text_content()))
        codes.append(snippet(author, tool))
    page = author.open("en/hanbunko-train.html")
    first = page.locator(".hb-felt").text_content()
    author.tap("hanbunko-train", "players:5")
    expect(page.locator(".hb-seat")).to_have_count(5)
    shown.append((".hb-felt", page.locator(".hb-felt").text_content()))
    assert shown[-1][1] != first
    page.get_by_text("Share this position").click()
    codes.append(snippet(author, "hanbunko-train"))

    (tmp_path / "index.html").write_text(f"<!doctype html><h1>A blog</h1>{''.join(codes)}")
    with StaticHost(tmp_path) as blog:
        page = visit("http://127.0.0.1:").page
        page.goto(blog.url)
        for number, (part, text) in enumerate(shown):
            (frame := page.locator("iframe").nth(number)).scroll_into_view_if_needed()
            expect(frame.content_frame.locator(part)).to_have_text(text)
        answer, inputs = (
            page.frames[1].locator(x) for x in (".hb-live:has(+ .hb-tool)", ".hb-tool")
        )
        above = answer.bounding_box()
        assert above["y"] + above["height"] <= inputs.bounding_box()["y"] + 1
        for frame in page.frames[1:]:
            frame.wait_for_function("document.documentElement.offsetHeight === innerHeight")
            assert "#record=1." in frame.url
