"""`jvntagger serve`."""

from contextlib import suppress

from jflexcrfs.support.errors import UsageError
from jvntagger.cli.common import Parser
from jvntagger.legacy.taggers import POSTagger
from jvntagger.ner import Recognizer
from jvntagger.pipeline import Pipeline
from jvntagger.service.protocol import HOST, STOP_SECONDS, listen
from jvntagger.vietnamese.wordlist import read_words


def main(arguments: list[str]) -> int:
    """Serve until SIGTERM or Ctrl-C."""
    parser = Parser(
        "jvntagger serve", description="Serve segmenting, tagging and Arabic names over HTTP, with a page."
    )
    parser.add_argument("--host", default=HOST, help="0.0.0.0 is every interface (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
    group = parser.add_argument_group("models (default: the shipped ones)")
    group.add_argument("--model", metavar="DIR", help="a tagger's folder")
    group.add_argument("--dictionary", metavar="FILE", help="a legacy model's dictionary, if it is not found")
    group.add_argument("--segmenter", metavar="DIR", help="a segmenter's folder")
    group.add_argument("--ner-model", metavar="DIR", help="a recogniser's folder")
    group.add_argument(
        "--words", metavar="FILE", action="append", default=[], help="words to keep whole, one a line"
    )
    options = parser.parse_args(arguments)
    try:
        import uvicorn

        from jvntagger.service.web import create_app
    except ImportError as error:
        raise UsageError(f'serving needs {error.name}: pip install ".[serve]" in the checkout') from None
    tagger = POSTagger(options.model, dictionary=options.dictionary, exact=False)
    pipeline = Pipeline(tagger, segmenter=options.segmenter, words=read_words(options.words))
    app = create_app(pipeline, Recognizer(options.ner_model))
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, timeout_graceful_shutdown=STOP_SECONDS
    )
    # Once it has finished its requests, uvicorn raises again the signal that stopped it.
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listen(options.host, options.port, "http://")])
    return 0
