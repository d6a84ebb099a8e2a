import base64
import hashlib

import lxml.html

from jvntagger.formats.page import PAGE_END, element, page_start


def test_text_and_attributes_are_escaped_once():
    inner = element("b", "<i>&", data_note='"><x')
    assert (
        element("p", inner, "<", class_="a")
        == '<p class="a"><b data-note="&quot;&gt;&lt;x">&lt;i&gt;&amp;</b>&lt;</p>'
    )


def test_the_policy_allows_only_the_callers_script():
    page = lxml.html.fromstring(page_start("</title>", language="fa", script="let a = 1 < 2;") + PAGE_END)
    digest = base64.b64encode(hashlib.sha256(page.findtext(".//script").encode()).digest()).decode()
    assert page.findtext(".//title") == "</title>"
    assert page.xpath("//meta[@http-equiv]/@content")[0].endswith(f"script-src 'sha256-{digest}'")
    assert page.findtext(".//script").endswith("let a = 1 < 2;")
