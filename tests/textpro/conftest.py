"""Tiny model folders whose weights are written out by hand, so that each test shows what it depends on."""

import zipfile

import pytest

NAMES = "Nguyễn Thị Mai\nLê Lợi\n"
DICTIONARY = "\ufeff##a dua\n##học sinh\n@@N\n##Sinh Học\n##học\n##ki lô gam\n"


def model_text(labels, weights, rule):
    """Write a CRF without edges, or a MaxEnt model, from `{predicate: {label: weight}}`."""
    is_crf = len(rule) == 50
    entries, features = [], []
    for number, (predicate, row) in enumerate(weights.items()):
        items = ""
        for label, weight in row.items():
            items += f" {'1:' * is_crf}{labels.index(label)}:1:{len(features)}"
            name = f"s1_{label}_{predicate}" if is_crf else f"{label} {predicate}"
            features.append(f"{name} {len(features)} {weight}")
        entries.append(f"{number}:1{items}")
    names = [[f"{name} {number}" for number, name in enumerate(table)] for table in (weights, labels)]
    return "".join("\n".join([str(len(lines)), *lines, rule, ""]) for lines in [*names, entries, features])


def write_model(folder, text, zipped):
    folder.mkdir(parents=True)
    if zipped:
        with zipfile.ZipFile(folder / "model.zip", "w") as archive:
            archive.writestr("model.txt", text)
    else:
        (folder / "model.txt").write_text(text, "utf-8")
    return folder


@pytest.fixture
def splitter_folder(tmp_path):
    """By default a mark ends a sentence if the next chunk has a capital, or if there is none."""

    def make(weights=None, zipped=False, name="models/jvnsensegmenter"):
        weights = weights or {"30": {"y": 1}, "38=null": {"y": 1}}
        return write_model(tmp_path / name, model_text(["n", "y"], weights, "#" * 10), zipped)

    return make


@pytest.fixture
def segmenter_folder(tmp_path):
    """By default the second syllable of a pair in the dictionary continues a word."""

    def make(weights=None, groups=None, labels=("B-W", "I-W", "O"), zipped=False, name="models/jvnsegmenter"):
        weights = weights or {"d:-1:0": {labels[1]: 1}, "s:0:1:sinh:học": {labels[0]: 0.5}}
        groups = groups or {"Conjunction": ["syll_conj_gen:0:1"], "Lexicon": ["vietnamese_dict:-1:0"]}
        folder = write_model(tmp_path / name, model_text(list(labels), weights, "#" * 50), zipped)
        elements = [
            f'<g value="{group}">' + "".join(f'<l value="0:1:{line}"/>' for line in lines) + "</g>"
            for group, lines in groups.items()
        ]
        files = {
            "featuretemplate.xml": f"<t>{''.join(elements)}</t>",
            "VNDic_UTF-8.txt": DICTIONARY,
            "vnlocations.txt": " Hà Nội \n\nHuế\n",
            "vnpernames.txt": NAMES,
        }
        for file, text in files.items():
            (folder / file).write_text(text, "utf-8")
        return folder

    return make


@pytest.fixture(scope="session")
def java(shared):
    return shared / "jvntextpro"
