"""Imports run one way, and no command loads what it does not use."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

# A part may import only from those before it.
LAYERS = """
    jflexcrfs jmaxent jvntagger.tasks jvntagger.doc jvntagger.spans jvntagger.scores jvntagger.plots
    jvntagger.formats jvntagger.batch jvntagger.features jvntagger.encoder jvntagger.stage jvntagger.pipeline
    jvntagger.crossvalidation jvntagger.distilling
    jvntagger.vietnamese jvntagger.arabic jvntagger.persian jvntagger.ner jvntagger.valency
    jvntagger.adapting jvntagger.comparison jvntagger.spacy_pipes
    jvntagger.data jvntagger.legacy jvntagger.POSTagging jvntagger.service jvntagger.cli jvntagger jvnpostag
    jvntextpro jvnsensegmenter jvntokenizer jvnsegmenter
""".split()
LANGUAGES = {"jvntagger.vietnamese", "jvntagger.arabic", "jvntagger.persian"}
HEAVY = {
    "scipy",
    "pycrfsuite",
    "matplotlib",
    "fastapi",
    "uvicorn",
    "dask",
    "distributed",
    "spacy",
    "torch",
    "transformers",
}


@pytest.fixture(scope="module")
def imports(root):
    """What each module imports, at its top or in a function."""
    files = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): path
        for path in root.glob("j*/**/*.py")
    }
    graph = {}
    for name, path in files.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                named.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                parts = (f"{node.module}.{alias.name}" for alias in node.names)
                named.update(part if part in files else node.module for part in parts)
        graph[name] = named & files.keys() - {name}
    return graph


def layer_of(module):
    return max((layer for layer in LAYERS if f"{module}.".startswith(f"{layer}.")), key=len)


def test_there_is_no_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100


def test_imports_run_down_the_layers_and_no_language_knows_another(imports):
    pairs = {(layer_of(module), layer_of(other)) for module, others in imports.items() for other in others}
    assert not {(above, below) for above, below in pairs if LAYERS.index(above) < LAYERS.index(below)}
    assert not {pair for pair in pairs if len(set(pair) & LANGUAGES) == 2}


@pytest.mark.parametrize(
    "line",
    [
        "segment",
        "tag --format conllu --confidence",
        "ner tag --format jsonl",
        "valency verbs",
        "evaluate gold",
        "ner evaluate gold",
        "-tagger crfs -inputfile gold",
        "jvntextpro.JVnTextProTest -senseg -wordseg -postag -input gold",
    ],
)
def test_tagging_and_evaluating_load_neither_scipy_nor_an_extra(tmp_path, line):
    (tmp_path / "gold").write_text("a/O b/B-LOC\n")
    program = "import sys, jvntagger.cli as cli; assert not cli.main(); print(*sys.modules, file=sys.stderr)"
    result = subprocess.run(
        [sys.executable, "-c", program, *line.split()],
        input=b"a b",
        capture_output=True,
        cwd=tmp_path,
        check=True,
    )
    loaded = set(result.stderr.decode().split())
    assert "numpy" in loaded and not loaded & HEAVY
