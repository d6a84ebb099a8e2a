"""Making a token's predicates."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain

from jvntagger.data.sentences import Sentence


class ContextGenerator(ABC):
    """Describes a token to a model. A subclass needs only `get_context`."""

    @abstractmethod
    def get_context(self, sentence: Sentence, position: int) -> Sequence[str]:
        """Give the predicates of the token at a position."""

    def get_contexts(self, sentence: Sentence) -> Sequence[Sequence[str]]:
        """Give the predicates of every token. Override it where a whole sentence is quicker."""
        return [self.get_context(sentence, position) for position in range(len(sentence))]


class TaggingData(ContextGenerator):
    """Several generators as one: their predicates, in the order in which they were added."""

    def __init__(self, generators: Iterable[ContextGenerator] = ()) -> None:
        self.generators = list(generators)

    def add_context_generator(self, generator: ContextGenerator) -> None:
        """Add a generator after the others."""
        self.generators.append(generator)

    def get_context(self, sentence: Sentence, position: int) -> list[str]:
        """Give every generator's predicates for the token at a position."""
        return [name for generator in self.generators for name in generator.get_context(sentence, position)]

    def get_contexts(self, sentence: Sentence) -> Sequence[Sequence[str]]:
        """Give every generator's predicates for every token."""
        if not self.generators or type(self).get_context is not TaggingData.get_context:
            return super().get_contexts(sentence)
        parts = [generator.get_contexts(sentence) for generator in self.generators]
        return parts[0] if len(parts) == 1 else [list(chain(*token)) for token in zip(*parts, strict=True)]
