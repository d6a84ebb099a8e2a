"""`jvntagger serve`."""

import re
import socket
from ipaddress import ip_address

from jflexcrfs.support.errors import UsageError
from jvntagger.cli.options import Arguments, check_dictionary, command, list_encoding, value
from jvntagger.cli.text import gazetteers_of, lexicon_of
from jvntagger.ner import Recognizer
from jvntagger.pipeline import Pipeline
from jvntagger.service.protocol import HOST, announce, listen
from jvntagger.vietnamese.tagger import Tagger
from jvntagger.vietnamese.wordlist import read_words

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")

_HOST_NAME = re.compile(r"\*|(?:\*\.)?[\w.-]+|\[[\da-fA-F:.]+\]")


@command(
    "--model --lang --dictionary --segmenter --words --lexicon --gazetteer --list-encoding",
    host=value("HOST", "0.0.0.0 is every interface (default: %(default)s)", default=HOST),
    port=value("N", "(default: %(default)s)", type=int, default=8000),
    allow_host=value(
        "NAME",
        "answer requests to this name too, as a proxy may send them (repeatable)",
        action="append",
        default=[],
    ),
    ner_model=value("DIR", "a recogniser's folder (default: the shipped one)"),
)
def serve(arguments: Arguments) -> int:
    """Serve segmenting, tagging and names over HTTP, with a page, until SIGTERM or Ctrl-C."""
    try:
        from jvntagger.service.server import run_server
        from jvntagger.service.web import create_app
    except ImportError as error:
        raise UsageError(f'serving needs {error.name}: pip install ".[serve]" in the checkout') from None
    tagger = Tagger.load(arguments.model, dictionary=arguments.dictionary)
    check_dictionary(arguments, tagger.sources)
    words = read_words(arguments.words, list_encoding(arguments))
    pipeline = Pipeline(tagger, segmenter=arguments.segmenter, words=words, lexicon=lexicon_of(arguments))
    recognizer = Recognizer(arguments.ner_model, lang=arguments.lang, gazetteers=gazetteers_of(arguments))
    with listen(arguments.host, arguments.port) as listener:
        app = create_app(pipeline, recognizer, hosts=_hosts(listener, arguments))
        announce(arguments.host, listener, "http://")
        run_server(app, listener)
    return 0


def _hosts(listener: socket.socket, arguments: Arguments) -> list[str]:
    """Any web site can point a name of its own at loopback, and so reach the service through a browser."""
    for name in arguments.allow_host:
        if not _HOST_NAME.fullmatch(name):
            raise UsageError(f"--allow-host needs a name with no port, such as tagger.example, not {name!r}")
    address = listener.getsockname()[0]
    if not arguments.allow_host and not ip_address(address).is_loopback:
        return []
    return [*LOOPBACK_NAMES, address, arguments.host, *map(str.lower, arguments.allow_host)]
