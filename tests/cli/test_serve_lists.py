"""`serve` obeys the user's lists."""

import http.client
import json


def test_a_lexicon_and_a_gazetteer(service, tmp_path):
    (tmp_path / "words").write_text("đọc sách\tNp\n", "utf-8")
    (tmp_path / "drugs").write_text("الأسبرين\n", "utf-8")
    lists = "--lexicon", tmp_path / "words", "--gazetteer", f"DRUG={tmp_path / 'drugs'}"
    with service("serve", "--port", 0, *lists) as (_, port):

        def post(path, text):
            connection = http.client.HTTPConnection("127.0.0.1", port)
            connection.request("POST", path, json.dumps({"text": text}), {"Content-Type": "application/json"})
            with connection.getresponse() as response:
                return json.load(response)

        assert post("/segment", "đọc sách")["sentences"] == [["đọc sách"]]
        assert post("/tag", "đọc sách")["sentences"][0][0]["tag"] == "Np"
        assert post("/ner", "عولج بالأسبرين")["entities"][0]["type"] == "DRUG"
