"""Gwen's story machine: the safest word loops, the honest draw strays, and three rules lie between."""

from collections.abc import Iterator

import numpy as np

from probtui.lessons.decoding.demo import Settings, fork_bars, forks_of, strip
from probtui.lessons.decoding.writer import LENGTH, PROMPT, Fork, logits_after, text_of
from probtui.math.sampling.decoding import decoding_stages
from probtui.model.answers import Amount, Options
from probtui.model.axis import Axis
from probtui.model.figures import BarList, Panels, Plot, Sheet
from probtui.model.layers import Line, Marks, Role
from probtui.model.lesson import Values
from probtui.model.phrase import say
from probtui.model.step import Check, Do, Predict, Read, View

OPENING = np.array([0.4, 0.3, 0.15, 0.1, 0.05])
STORIES = 5
SLIP, STORY_LENGTH = 0.04, 50


def opening(state: Settings) -> BarList:
    return fork_bars(forks_of(state)[0], lit=False)


def sure_fork(state: Settings) -> Fork:
    logits = logits_after("saw")
    return Fork("saw", logits, decoding_stages(logits, state.temperature, state.top_k, state.top_p), 0)


def after_saw(state: Settings) -> BarList:
    return fork_bars(sure_fork(state), lit=False)


def writing(state: Settings) -> Panels:
    forks = forks_of(state)[: state.token]
    return Panels([strip(forks, state.token), fork_bars(forks[-1])], "down", (1, 2))


def token_by_token(end: Settings) -> Iterator[Settings]:
    return (end.replace(token=token) for token in range(1, end.token))


def stories(state: Settings) -> Sheet:
    """A token is in brackets if the model never read it after the one before."""
    texts = [
        " ".join([PROMPT, *(f"[{x.word}]" if x.is_stray else x.word for x in forks_of(state, story)[: state.token])])
        for story in range(STORIES)
    ]
    return Sheet([], [[text] for text in texts], title=say("stories"), about=say("about_stories", texts=texts))


def fork_facts(state: Settings) -> Values:
    first, sure = forks_of(state)[0], sure_fork(state)
    return {
        "model": OPENING,
        "fox": first.final[0],
        "tempered": first.stages[0],
        "squares": OPENING**2,
        "square_total": np.sum(OPENING**2),
        "top_three": OPENING[:3].sum(),
        "top_two": first.stages[0][:2].sum(),
        "sure": sure.stages[0].max(),
        "text": text_of(forks_of(state)[: state.token]),
    }


def slip_curve(_state: Settings) -> Plot:
    across = Axis(0, 2 * STORY_LENGTH, say("length"))
    lengths = across.grid(2 * STORY_LENGTH + 1)
    chances = 1 - (1 - SLIP) ** lengths
    layers = [Line(lengths, chances), Marks(STORY_LENGTH, chances[STORY_LENGTH], role=Role.ESTIMATE)]
    return Plot(across, Axis(0, 1, say("any_slip")), layers, about=say("about_slips"))


def slip_facts(_state: Settings) -> Values:
    return {"slip": SLIP, "fine": 1 - SLIP, "length": STORY_LENGTH, "clean": (1 - SLIP) ** STORY_LENGTH}


# The stories are described in words, so their seed is fixed.
SETTINGS = {"logits": tuple(np.log(OPENING).tolist()), "seed": 73}
MODEL = View("bars model", settings=SETTINGS, picture=opening, facts=fork_facts, about="about_model")
COOLED = MODEL.but(show="bars model tempered", about="about_tempered").at(temperature=0.5)
TOP_K = MODEL.but(show="bars model after_k", about="about_cut").at(top_k=3)
TOP_P = MODEL.but(show="bars model after_p", about="about_cut").at(top_p=0.8)
TOLD = View(settings={**SETTINGS, "token": LENGTH}, picture=stories)
WRITING = MODEL.but(show="text bars model", picture=writing, about="about_writing").at(token=8)

STEPS = (
    Read("machine", MODEL),
    Read("drawing", WRITING.but(motion=token_by_token, pace=0.8)),
    Predict(
        "greedy",
        MODEL,
        Options("best loop varied", "loop"),
        after=TOLD.at(temperature=0).but(motion=token_by_token, pace=0.2),
    ),
    Predict(
        "tail",
        TOLD.but(facts=slip_facts),
        Amount(lambda v: 1 - v["clean"], form="percent", near=0.07),
        after=View(picture=slip_curve, facts=slip_facts),
    ),
    Check(
        "cool",
        MODEL,
        Amount("fox", {"squared": lambda v: v["squares"][0], "doubled": lambda v: 2 * v["model"][0]}),
        after=COOLED,
    ),
    Read("heat", TOLD.at(temperature=2).but(motion=token_by_token, pace=0.2)),
    Check(
        "top_k",
        MODEL,
        Amount("fox", {"equal": lambda v: 1 / 3, "shared": lambda v: v["model"][0] + (1 - v["top_three"]) / 3}),
        after=TOP_K,
    ),
    Read("rigid", TOP_K.but(picture=after_saw, about="about_sure")),
    Check("top_p", MODEL, Amount("kept", {"short": lambda v: 2, "tokens": lambda v: 4}, form="count"), after=TOP_P),
    Predict(
        "order",
        TOP_P,
        Options("fewer same more", "fewer"),
        after=TOP_P.but(show="bars model tempered after_p").at(temperature=0.5),
    ),
    Read("perplexity", MODEL),
    Do(
        "dial",
        COOLED.but(controls="temperature", readouts="perplexity").at(temperature=1),
        lambda v: 1.9 < v["perplexity"] < 2.2,
        {"temperature": "0.3"},
    ),
    Read("summary", TOLD.at(top_p=0.9).but(motion=token_by_token, pace=0.2)),
)
