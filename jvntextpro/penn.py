"""The Penn Treebank's rules for punctuation, as JVnTextPro changed them: replacements, one pass each."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from jvntextpro.releases import Release
from jvntextpro.text import trim

WHITE = r" \t\n\v\f\r"
LAST_LINE_END = r"[\x85\u2028\u2029]"
CLITICS = "'ll 're 've n't 'LL 'RE 'VE N'T".split()
CONTRACTIONS = "can|not d'|ye gim|me gon|na got|ta lem|me more|'n wan|na".split()
CLIPPED = ("is", "was")  # Of 'tis and 'twas, whose apostrophe Java loses.


class Rule(NamedTuple):
    """One pass over a text. It is skipped unless the text has its `trigger`, which is far quicker to look for."""

    trigger: str
    apply: Callable[[str], str]


def apply_rules(text: str, release: Release, *, lossless: bool = False) -> str:
    """Tokenise a text as a release does. `lossless` leaves out the rules that delete characters."""
    return trim(_apply(_rules(release, lossless), text))


def _apply(rules: list[Rule], text: str) -> str:
    for trigger, apply in rules:
        if trigger in text:
            text = apply(text)
    return text


@cache
def _rules(release: Release, lossless: bool) -> list[Rule]:
    """The characters beside a mark are part of a match, so the next match cannot use them: `a/b/c` is `a / b/c`.

    A pattern that starts with a run also looks behind it. That changes no match, and keeps the time linear.
    """
    clitics = [
        _substitute("' ", "([^'])' ", r"\1 ' "),
        _substitute("'", "'([sSmMdD]) ", r" '\1 "),
        *(_replace(f"{clitic} ", f" {clitic} ") for clitic in CLITICS),
    ]
    words = [_cut_word(*contraction.split("|")) for contraction in CONTRACTIONS]
    clipped = [
        _substitute(f"{rest} ", f" '([tT]){rest} ", rf" \1 {rest} ") for rest in CLIPPED if not lossless
    ]
    return [
        _pad("``"),
        _replace("''", "  '' "),
        *(_replace(mark, f"  {mark} ") for mark in release.padded_twice),
        *map(_pad, [*release.padded_early, "..."]),
        _substitute(".", rf"""\.(?<=[^.]\.)([\])}}>"']*)[{WHITE}]*(?={LAST_LINE_END}?\Z)""", r" .\1 "),
        *map(_pad, [*"[](){}<>", "--"]),
        Rule("", _pad_ends),
        Rule("'", partial(_apply, clitics)),
        *words,
        Rule("'", partial(_apply, clipped)),
        _substitute(". ", r" ([A-Z])\. ", r" \1 . "),
        after_comma := _substitute(",", ",([^0-9 ])", r", \1"),
        _substitute("'", "'([^'])", r"' \1"),
        _substitute("»", "([^»])»", r"\1 »"),
        _substitute("“", "“([^'])", r"“ \1"),
        _substitute("”", "([^'])”", r"\1 ”"),
        after_comma,
        _substitute(",", f",(?<=[^{WHITE}],)([{WHITE}])", r" , \1"),
        _substitute("/", f"([^{WHITE}0-9:/])/([^{WHITE}0-9:/])", r"\1 / \2"),
        _substitute("-", f"(?<![^{WHITE}0-9])([^{WHITE}0-9]+)-", r" \1 -"),
        _substitute("-", f"-([^{WHITE}0-9]+)", r"- \1"),
        _substitute(":", f":(?<=[^{WHITE}]:)([{WHITE}])", r" : \1"),
        _substitute(":", f"([^{WHITE}]):([^0-9]+)", r"\1 : \2"),
        _substitute(":", f"(?<![^0-9])([^0-9]+):([^{WHITE}])", r"\1 : \2"),
        _substitute(" -", f" -([^{WHITE}]+)", r" - \1"),
        *(_replace(mark, "") for mark in release.deleted if not lossless),
        # The letters of Vietnamese are named only to spare them the call.
        _substitute("", "[^ a-zA-Z0-9.,:/À-ÖØ-öø-ɏḀ-ỿ-]", _pad_unless_letter),
        _replace("\t", " "),
        _substitute("  ", "  +", " "),
        _replace(". ..", " ... "),
    ]


def _replace(old: str, new: str) -> Rule:
    return Rule(old, lambda text: text.replace(old, new))


def _pad(mark: str) -> Rule:
    return _replace(mark, f" {mark} ")


def _substitute(trigger: str, pattern: str, new: str | Callable[[re.Match[str]], str]) -> Rule:
    return Rule(trigger, partial(re.compile(pattern).sub, new))


def _cut_word(head: str, tail: str) -> Rule:
    initial, rest = head[0], head[1:]
    return _substitute(f"{rest}{tail} ", f" ([{initial}{initial.upper()}]{rest}){tail} ", rf" \1 {tail} ")


def _pad_ends(text: str) -> str:
    """Put a space at each end, and one before a final line end."""
    end = 2 if text.endswith("\r\n") else text.endswith(("\n", "\r", "\x85", "\u2028", "\u2029"))
    return f" {text[:-end]} {text[-end:]} " if end else f" {text} "


def _pad_unless_letter(match: re.Match[str]) -> str:
    return match[0] if match[0].isalpha() else f" {match[0]} "
