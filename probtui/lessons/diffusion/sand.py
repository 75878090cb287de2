"""The two data distributions, and the journeys of their grains."""

from functools import lru_cache

import numpy as np

from probtui.math.numerics.arrays import Array, normalised
from probtui.math.sampling.diffusion import BETAS, LAST, Heaps, forward_step, reverse_step
from probtui.math.sampling.seeds import generator

GRAINS = 300
LEG = 20  # Steps worked out at a time, so that a frame pays only for the way that it has come
STRIDES = {"forward": 1, "reverse": 5}  # A thousand scores would hold up a key

_SMILE = np.radians(np.linspace(200, 340, 11))
_FACE = np.column_stack([[-0.9, 1.3], [0.9, 1.3], [1.8 * np.cos(_SMILE), 0.3 + 1.8 * np.sin(_SMILE)]])
DATA = {
    "face": Heaps(_FACE, normalised([2.5, 2.5, *[1] * _SMILE.size]), 0.12**2),
    "heaps": Heaps(np.array([[-2.0, 2.0]]), np.array([0.35, 0.65]), 0.3**2),
}


@lru_cache(maxsize=4 * (LAST // LEG + 1))
def _leg(name: str, direction: str, seed: int, index: int) -> list[Array]:
    """The grains after each stride of a leg. Leg 0 is the start: data, or for the way back, fresh noise."""
    data, is_forward = DATA[name], direction == "forward"
    rng, shape = generator(seed, 2 * index + is_forward), (len(data.centres), GRAINS)
    if not index:
        return [data.sample(GRAINS, rng) if is_forward else rng.standard_normal(shape)]
    x, path = _leg(name, direction, seed, index - 1)[-1], []
    for done in range((index - 1) * LEG, index * LEG, STRIDES[direction]):
        if is_forward:
            x = forward_step(x, BETAS[done + 1], rng)
        else:
            x = reverse_step(data, x, LAST - done, rng, STRIDES[direction])
        path.append(x)
    return path


def grains_at(name: str, direction: str, seed: int, t: int) -> Array:
    strides, rest = divmod(t if direction == "forward" else LAST - t, STRIDES[direction])
    index, place = divmod(strides - 1, LEG // STRIDES[direction])
    x = _leg(name, direction, seed, index + 1)[place if index >= 0 else 0]
    return reverse_step(DATA[name], x, t + rest, generator(seed, LAST + strides), rest) if rest else x
