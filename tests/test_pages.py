"""What a person sees on the site, the report, the index and the lexicon, in a real browser."""

import csv
import json
import shutil

import conllu
import pytest

from jvntagger import valency
from jvntagger.persian.verb import Verb
from jvntagger.valency.results import Entry, Frame, Lexicon

api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
expect = api.expect

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the path")

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 900, "height": 700}
ARABIC, VIETNAMESE = "زار كوفي عنان مدينة القاهرة أمس.", "Tôi yêu Hà Nội."
MIXED = [
    "برشلونة 3-1 ريال مدريد",
    "قناة BBC Arabic في لندن",
    "BBC: زار مصر 10:30 يوم 2024/01/05 (F-16) بنسبة 50%",
]
# Gives, for a paragraph and for a copy of it without marks, the places of its characters from left to right.
VISUAL_ORDERS = """(paragraph) => {
  const nodes = (root) => [...root.childNodes].map((node) => node.firstChild ?? node);
  const order = (root) => nodes(root).flatMap((node) => [...node.data].map((letter, at) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    const box = range.getBoundingClientRect();
    return [letter, box.left + box.width / 2];
  })).filter(([letter]) => letter.trim()).map(([, x], at) => [x, at]).sort((a, b) => a[0] - b[0]).map(([, at]) => at);
  const plain = paragraph.cloneNode();
  plain.textContent = nodes(paragraph).map((node) => node.data).join("");
  paragraph.after(plain);
  for (const one of [paragraph, plain]) one.style.whiteSpace = "pre";
  const orders = [order(paragraph), order(plain)];
  plain.remove();
  return orders;
}"""


@pytest.fixture(scope="module")
def tab():
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(has_touch=True, viewport=DESKTOP).new_page()


@pytest.fixture
def page(tab):
    """The tab, in which no script may fail and nothing may be loaded from elsewhere."""
    errors, addresses = [], []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "request": lambda one: addresses.append(one.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size(DESKTOP)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not errors and all(url.startswith(("http://127.0.0.1:", "file:", "blob:")) for url in addresses)


@pytest.fixture(scope="module")
def port(service):
    with service("serve", "--port", 0) as (_, port):
        yield port


@pytest.fixture
def site(page, port):
    page.goto(f"http://127.0.0.1:{port}/")
    return page


def submit(site, text, task):
    site.fill("#text", text)
    site.click(f"button[value={task}]")
    expect(site.locator("#status")).not_to_have_text("Working…", timeout=30_000)


def clipboard(page):
    """Paste, as a person would in another program."""
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
    page.press("#pasted", "ControlOrMeta+v")
    return page.eval_on_selector("#pasted", "(box) => (box.remove(), box.value)")


def copied(page, selector):
    page.locator(selector).select_text()
    page.keyboard.press("ControlOrMeta+c")
    return clipboard(page)


def is_in_sight(locator):
    """Say whether an element's first line is on the screen, with nothing over it."""
    return locator.evaluate(
        """(element) => {
          const box = element.getClientRects()[0];
          return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 10));
        }"""
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


# The site.


def test_words_are_counted_and_copied_with_their_tags(site):
    submit(site, VIETNAMESE, "tag")
    assert site.inner_text("#status") == "3 words" and not site.inner_text("#hints")
    assert copied(site, "#result .text") == "Tôi/P yêu/V Hà_Nội/Np ./Mrk"
    submit(site, VIETNAMESE, "ner")
    assert site.inner_text("#status") == "1 name"
    assert copied(site, "#result .text") == "Tôi yêu [Hà Nội LOC]."


def test_markup_stays_text(site):
    pasted = "😀 Học sinh đọc <img src=x onerror=alert(1)> <b>sách</b>"
    submit(site, pasted, "tag")
    assert site.locator(".text :not(mark, small)").count() == 0
    words = "(p) => [...p.childNodes].map((node) => (node.firstChild ?? node).data).join('')"
    assert site.eval_on_selector(".text", words) == pasted


@pytest.mark.parametrize("task", ["ner", "tag"])
def test_marks_keep_the_order_of_the_plain_text(site, task):
    submit(site, "\n".join(MIXED), task)
    assert site.locator(".text[dir=rtl]:has(mark)").count() == len(MIXED)
    for paragraph in site.locator(".text").all():
        marked, plain = paragraph.evaluate(VISUAL_ORDERS)
        assert marked == plain != sorted(plain)


def test_a_label_is_set_apart_from_a_latin_word_and_stays_beside_it(site):
    submit(site, "قناة BBC, Sky في لندن", "tag")
    gap = """(mark) => {
      const range = new Range();
      range.selectNode(mark.firstChild);
      return mark.lastChild.getBoundingClientRect().left - range.getBoundingClientRect().right;
    }"""
    for word in ("BBC", "Sky"):
        mark = site.locator(".text mark", has_text=word)
        assert mark.inner_text().split() == [word, mark.get_attribute("data-type")]
        assert 2 < mark.evaluate(gap) < 10


def test_a_file_is_opened_and_its_result_taken_in_each_format(site):
    data = f"\ufeff{ARABIC}\r\n\r\n{VIETNAMESE}\r\n".encode()
    site.set_input_files("#file", {"name": "tin.txt", "mimeType": "text/plain", "buffer": data})
    expect(site.locator("#text")).to_have_value(f"{ARABIC}\n\n{VIETNAMESE}\n")
    site.check("#confidence")
    site.click("button[value=ner]")
    files = {}
    for format in ("tsv", "conllu", "json"):
        site.select_option("#format", format)
        with site.expect_download() as download:
            site.click("#download")
        assert download.value.suggested_filename == f"tin.names.{format}"
        files[format] = download.value.path().read_text("utf-8-sig")
        site.click("#copy")
        assert clipboard(site) == files[format]
    rows = list(csv.DictReader(files["tsv"].splitlines(), delimiter="\t"))
    assert [(row["name"], row["line"]) for row in rows] == [
        ("كوفي عنان", "1"),
        ("القاهرة", "1"),
        ("Hà Nội", "3"),
    ]
    assert json.loads(files["json"])[1]["entities"][0]["confidence"] == float(rows[2]["confidence"])
    assert conllu.parse(files["conllu"])[1][2]["misc"]["NER"] == "B-LOC"


def test_a_file_that_is_not_utf_8_is_named_and_the_text_is_kept(site):
    before = site.input_value("#text")
    site.set_input_files(
        "#file", {"name": "a.txt", "mimeType": "text/plain", "buffer": ARABIC.encode("utf-16")}
    )
    expect(site.locator("#hints")).to_contain_text("a.txt could not be read as UTF-8")
    assert site.input_value("#text") == before


@pytest.mark.parametrize(
    ("text", "task", "hint"),
    [
        (ARABIC, "tag", "looks like Arabic"),
        ("The weather is fine in London.", "ner", "does not look like Arabic or Vietnamese"),
        ("او از سفر برمی‌گردد.", "ner", "looks like Persian"),
    ],
)
def test_the_wrong_language_gets_a_hint(site, text, task, hint):
    submit(site, text, task)
    assert hint in site.inner_text("#hints")


def test_wrapped_lines_can_be_joined(site):
    submit(site, "Sáng nay ở thành phố có rất nhiều học\nsinh đến trường.", "tag")
    assert "Join wrapped lines" in site.inner_text("#hints")
    site.check("#paragraphs")
    expect(site.locator(".text mark", has_text="học sinh")).to_have_count(1)
    assert not site.inner_text("#hints")


def test_a_server_that_is_down_is_explained(site):
    site.route("**/view", lambda route: route.abort("connectionrefused"), times=1)
    submit(site, VIETNAMESE, "tag")
    assert "jvntagger serve” is still running" in site.inner_text("#hints")
    assert site.input_value("#text") == VIETNAMESE and site.is_hidden("#export")


def test_a_long_text_on_a_phone_keeps_its_key_in_sight_and_needs_no_mouse(site):
    site.set_viewport_size(PHONE)
    submit(site, f"{VIETNAMESE}\n" * 60, "tag")
    site.focus("#key")
    site.keyboard.press("Tab")
    site.keyboard.press("ArrowRight")
    assert site.inner_text("#meaning") == "yêu · V · verb · động từ"
    site.locator(".text mark[data-type=Np]").nth(40).tap()
    assert site.inner_text("#meaning") == "Hà Nội · Np · proper noun · danh từ riêng"
    assert site.evaluate("scrollY") > 1000 and fits(site)
    assert is_in_sight(site.locator("#key")) and is_in_sight(site.locator("#meaning"))
    assert site.locator("#key li:visible > mark").count() == 4


# The report and the index.


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    (folder / "a.txt").write_text(f"{ARABIC}\n{VIETNAMESE}\n", "utf-8")
    (folder / "b.txt").write_bytes(b"\xff")
    (folder / "c.txt").write_text("\n".join(MIXED), "utf-8")
    return folder


def show(page, html, folder):
    (folder / "page.html").write_text(html, "utf-8")
    page.goto((folder / "page.html").as_uri())


def test_the_report_of_names(site, run, texts, tmp_path):
    colour = "(mark) => getComputedStyle(mark).backgroundColor"
    submit(site, ARABIC, "ner")
    on_the_site = site.eval_on_selector_all(".text mark", f"(marks) => marks.map({colour})")
    page = site
    show(page, run("ner", "tag", "a.txt", "b.txt", "c.txt", "--format", "html", cwd=texts).stdout, tmp_path)
    page.set_viewport_size(PHONE)
    assert page.locator("h2").all_inner_texts() == ["a.txt", "b.txt", "c.txt"] and fits(page)
    failure = page.locator(".failure").first
    assert "b.txt:1: this is not UTF-8" in failure.inner_text() and is_in_sight(failure)
    assert "place · مكان · địa danh" in page.inner_text("#key")
    arabic, vietnamese, *mixed = page.locator(".text").all()
    expect(arabic).to_have_css("direction", "rtl")
    expect(vietnamese).to_have_css("direction", "ltr")
    assert [mark.evaluate(colour) for mark in arabic.locator("mark").all()] == on_the_site
    assert len(set(on_the_site)) == 2
    assert copied(page, ".text >> nth=0") == "زار [كوفي عنان PERS] مدينة [القاهرة LOC] أمس."
    assert "\nc.txt\n" in copied(page, "main")
    for paragraph in mixed:
        marked, plain = paragraph.evaluate(VISUAL_ORDERS)
        assert marked == plain


@pytest.mark.parametrize("command", ["tag", "ner tag"])
def test_a_report_shows_confidence(page, run, tmp_path, command):
    line = *command.split(), "--confidence", "--format"
    record = json.loads(run(*line, "jsonl", stdin=VIETNAMESE).stdout)
    show(page, run(*line, "html", stdin=VIETNAMESE).stdout, tmp_path)
    shown = [int(label.split()[1][:-1]) for label in page.locator(".text small").all_text_contents()]
    found = record.get("tokens") or record["entities"]
    assert shown == pytest.approx([100 * one["confidence"] for one in found], abs=0.51)


def test_the_index_is_searched_in_any_spelling(page, run, root, texts, tmp_path):
    book = root / "examples/arabic/book.mARkdown"
    show(page, run("ner", "index", book, texts / "a.txt", "--format", "html").stdout, tmp_path)
    page.set_viewport_size(PHONE)
    names = "(marks) => marks.map((mark) => mark.firstChild.data)"
    for typed, shown, direction in (
        ("أَبِي بكر", "أبو بكر", "rtl"),
        ("اسحاق", "محمد بن إسحاق", "rtl"),
        ("ha noi", "Hà Nội", "ltr"),
    ):
        page.fill("input", typed)
        assert page.eval_on_selector_all("summary mark", names) == [shown]
        page.click("summary")
        expect(page.locator(".text").first).to_have_css("direction", direction)
        assert is_in_sight(page.locator("summary")) and fits(page)
    page.fill("input", "x")
    assert page.inner_text("#count") == "لم يُعثر على اسم"


# The lexicon.


@pytest.fixture(scope="module")
def lexicon_html(root):
    found = valency.extract(root / "examples/persian/sample.txt", examples=True)
    (talk,) = (entry for entry in found.entries if entry.verb.infinitive == "صحبت کردن")
    frames = {
        "گرفتن": "subj+obj",
        "قرار گرفتن": "subj+pp:dar",
        "از دست رفتن": "subj",
        **{f"{'ک' * size}ار کردن": "subj" for size in range(1, 30)},
        "رفتن": "subj+pp:be",
        "برگشتن": "subj+pp:az",
        "افتادن": "subj",
        "ترسیدن": "subj+pp:az",
    }
    entries = [
        Entry(Verb.parse(name), 10, [Frame("subj+clause", 0.6), Frame(frame, 0.4)])
        for name, frame in frames.items()
    ]
    return valency.format_lexicon(Lexicon([talk, *entries], "em", 0.1, 10, 0), "html")


@pytest.fixture
def lexicon(page, lexicon_html, tmp_path):
    show(page, lexicon_html, tmp_path)
    return page


def test_the_lexicon_is_searched_after_scrolling(lexicon):
    for typed, verb in (("ترسیدن", "ترسیدن"), ("کردن", "صحبت کردن")):
        lexicon.fill("input", "")
        lexicon.evaluate("scrollTo(0, 3000)")
        assert is_in_sight(lexicon.locator("input"))
        box = lexicon.locator("input").bounding_box()
        lexicon.mouse.click(box["x"] + 20, box["y"] + 10)
        lexicon.keyboard.insert_text(typed)
        first = lexicon.locator("h2").first
        assert first.text_content() == verb and is_in_sight(first)


def test_the_lexicon_is_searched_by_infinitive_form_or_frame(lexicon):
    for typed, verbs in {
        "رفتن": ["رفتن", "از دست رفتن"],
        "نرفته است": ["رفتن", "از دست رفتن"],
        "می‌ترسد": ["ترسیدن"],
        "مي ترسيم": ["ترسیدن"],
        "صحبت خواهد کرد": ["صحبت کردن"],
        "برمی‌گردند": ["برگشتن"],
        "بیفتد": ["افتادن"],
        "ترس": ["ترسیدن"],
        "متمم «از»": ["برگشتن", "ترسیدن"],
        "subj+pp:dar": ["قرار گرفتن"],
        "مفعول": ["گرفتن"],
    }.items():
        lexicon.fill("input", typed)
        assert lexicon.locator("h2").all_text_contents() == verbs, typed
    assert lexicon.inner_text("#count") == "۱ فعل"
    assert lexicon.locator(".frame:visible code").all_text_contents() == ["subj+obj"]


def test_the_lexicon_explains_itself_on_a_phone(lexicon):
    lexicon.set_viewport_size(PHONE)
    assert all(word in lexicon.inner_text("details") for word in ("احتمال", "subj", "obj", "pp:be", "clause"))
    quotation = lexicon.locator(".text").first
    quotation.scroll_into_view_if_needed()
    assert "احتمال" in lexicon.inner_text("h3 >> nth=0") and "بن ماضی: کرد" in lexicon.inner_text(
        "section >> nth=0"
    )
    assert quotation.bounding_box()["width"] > 0.8 * PHONE["width"] and fits(lexicon)
    assert "صحبت" in (sentence := copied(lexicon, ".text >> nth=0")) and "متمم" not in sentence
