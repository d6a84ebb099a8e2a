"""The bodies of HTTP requests and answers, which also make the OpenAPI description."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

Answer = TypeVar("Answer")
Language = Literal["ar", "vi"]

MAX_TEXTS = 50_000


class Request(BaseModel):
    """One text, or a batch of texts."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"text": "Học sinh đọc sách."}]}
    )

    text: str | None = None
    texts: list[str] | None = Field(None, max_length=MAX_TEXTS)
    paragraphs: bool = Field(False, description="Join wrapped lines, up to each blank line.")

    @property
    def all_texts(self) -> list[str]:
        """The one text, or the batch."""
        return [self.text] if self.text is not None else self.texts or []

    @model_validator(mode="after")
    def _has_one(self) -> "Request":
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either text or texts")
        return self


class TagRequest(Request):
    """Texts to tag."""

    confidence: bool = Field(False, description="Add the probability of each tag or name.")


class NerRequest(TagRequest):
    """Texts whose names are to be found."""

    lang: Language | None = Field(None, description="By default each text's script decides.")


class ViewRequest(NerRequest):
    """What the site's form sends."""

    task: Literal["tag", "ner"]
    text: str


class Token(BaseModel):
    """A word as the text has it. Offsets count Unicode code points."""

    word: str
    tag: str
    start: int
    end: int
    confidence: float | None = None


class Entity(BaseModel):
    """A name as the text has it, and without its clitics. Offsets count Unicode code points."""

    text: str
    type: str
    start: int
    end: int
    name: str
    confidence: float | None = None


class Words(BaseModel):
    """Each sentence's words, with a space between syllables."""

    sentences: list[list[str]]


class Tokens(BaseModel):
    """Each sentence's tagged words."""

    sentences: list[list[Token]]


class Entities(BaseModel):
    """The names in a text."""

    entities: list[Entity]


class Batch(BaseModel, Generic[Answer]):
    """An answer for each of `texts`, in order."""

    results: list[Answer]


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str
