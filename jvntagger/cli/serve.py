"""`jvntagger serve`."""

from contextlib import suppress

from jflexcrfs.support.errors import UsageError
from jvntagger.cli.options import Arguments, check_dictionary, command, list_encoding, value
from jvntagger.cli.text import gazetteers_of, lexicon_of
from jvntagger.ner import Recognizer
from jvntagger.pipeline import Pipeline
from jvntagger.service.protocol import HOST, STOP_SECONDS, listen
from jvntagger.vietnamese.tagger import Tagger
from jvntagger.vietnamese.wordlist import read_words


@command(
    "--model --lang --dictionary --segmenter --words --lexicon --gazetteer --list-encoding",
    host=value("HOST", "0.0.0.0 is every interface (default: %(default)s)", default=HOST),
    port=value("N", "(default: %(default)s)", type=int, default=8000),
    ner_model=value("DIR", "a recogniser's folder (default: the shipped one)"),
)
def serve(arguments: Arguments) -> int:
    """Serve segmenting, tagging and names over HTTP, with a page, until SIGTERM or Ctrl-C."""
    try:
        import uvicorn

        from jvntagger.service.web import create_app
    except ImportError as error:
        raise UsageError(f'serving needs {error.name}: pip install ".[serve]" in the checkout') from None
    tagger = Tagger.load(arguments.model, dictionary=arguments.dictionary)
    check_dictionary(arguments, tagger.sources)
    words = read_words(arguments.words, list_encoding(arguments))
    app = create_app(
        Pipeline(tagger, segmenter=arguments.segmenter, words=words, lexicon=lexicon_of(arguments)),
        Recognizer(arguments.ner_model, lang=arguments.lang, gazetteers=gazetteers_of(arguments)),
    )
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, timeout_graceful_shutdown=STOP_SECONDS
    )
    # Once it has finished its requests, uvicorn raises again the signal that stopped it.
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listen(arguments.host, arguments.port, "http://")])
    return 0
