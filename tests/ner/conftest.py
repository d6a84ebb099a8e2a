"""Fixtures for the Arabic tests."""

import itertools

import pytest

PEOPLE = ["سمير خوري", "ليلى حداد", "يوسف النجار", "منى سالم", "طارق عزيز", "هند"]
DRUGS = ["الأسبرين", "البنسلين", "الإنسولين", "المورفين"]


@pytest.fixture(scope="session")
def clinic():
    """A small corpus of our own, with types that the shipped model lacks."""
    sentences = []
    for person, drug in itertools.product(PEOPLE, DRUGS):
        names = person.split()
        tags = ["O", "O", "B-DOCTOR", *["I-DOCTOR"] * (len(names) - 1), "B-DRUG", "O", "O"]
        sentences.append((["وصف", "الطبيب", *names, drug, "للمريض", "."], tags))
    return sentences


@pytest.fixture(scope="session")
def clinic_file(clinic, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "clinic.txt"
    text = "\n".join("".join(map("{} {}\n".format, words, tags)) for words, tags in clinic)
    path.write_text(text, encoding="utf-8")
    return path
