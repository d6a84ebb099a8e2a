"""JVnTextPro's taggers.

They look for its dictionary first, and in exact mode they make no `BS` or `ES` predicates. The MaxEnt one
writes `X` where a word with a letter or a digit gets `Mrk`.
"""

from jvntagger.legacy import taggers


class CRFTagger(taggers.CRFTagger):
    """`jvntagger.CRFTagger` with JVnTextPro's habits."""

    package = "jvnpostag"


class MaxentTagger(taggers.MaxentTagger):
    """`jvntagger.MaxentTagger` with JVnTextPro's habits."""

    package = "jvnpostag"
