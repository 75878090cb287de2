"""The lesson's small language model, and the text that it writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from probtui.math.numerics.arrays import Array, floats
from probtui.math.sampling.decoding import bigram_logits, decoding_stages, draw_token
from probtui.math.sampling.seeds import generator
from probtui.math.tables.bigrams import count_pairs

CORPUS = (
    "the fox saw the hen .",
    "the fox saw the owl .",
    "the fox saw the moon .",
    "the fox ran to the owl .",
    "the fox hid from the owl .",
    "the owl saw the fox .",
    "the owl sang to the moon .",
    "the owl sang to the hen .",
    "the hen hid from the fox .",
    "the fox ran off with the spoon .",
)
VOCABULARY = (
    "fox",
    "owl",
    "hen",
    "moon",
    "spoon",
    "saw",
    "ran",
    "hid",
    "sang",
    "to",
    "from",
    "off",
    "with",
    "the",
    ".",
)
COUNTS = count_pairs([" ".join(CORPUS)])  # As one text, so that something follows a full stop
STRAY = 0.05
PROMPT = "once the"
LENGTH = 12

Rules = tuple[float, int, float]  # Temperature, top-k and top-p


@dataclass(frozen=True, eq=False)
class Fork:
    """One token's choice. Its candidates are the first entries of the vocabulary."""

    previous: str
    logits: Array
    stages: tuple[Array, Array, Array]
    drawn: int

    @property
    def word(self) -> str:
        return VOCABULARY[self.drawn]

    @property
    def final(self) -> Array:
        return self.stages[-1]

    @property
    def is_stray(self) -> bool:
        """A pair that the model never read."""
        return self.previous != PROMPT and not COUNTS[self.previous][self.word]


@cache
def logits_after(previous: str) -> Array:
    return bigram_logits(COUNTS, previous, VOCABULARY, STRAY)


@lru_cache(maxsize=16)
def write(opening: tuple[float, ...], rules: Rules, seed: int, story: int = 0) -> Sequence[Fork]:
    """The first token comes from the logits `opening`, and each later one from what followed the last."""
    forks, previous, logits = [], PROMPT, floats(opening)
    for u in generator(seed, story).random(LENGTH):
        stages = decoding_stages(logits, *rules)
        forks.append(Fork(previous, logits, stages, draw_token(stages[-1], u)))
        previous = forks[-1].word
        logits = logits_after(previous)
    return forks


def text_of(forks: Sequence[Fork]) -> str:
    return " ".join([PROMPT, *(fork.word for fork in forks)])
