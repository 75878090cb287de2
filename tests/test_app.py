"""The Textual app under Pilot: events in, frames out."""

from textual import events

from probtui.app import TutorApp
from tests.support.learner import Learner


def shown(app):
    return "\n".join(app.canvas.lines())


async def test_keys_pastes_and_resizes_reach_the_screen():
    learner = Learner().open("gaussian")
    app = TutorApp(learner.shell)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("right", "shift+right", "down", "equals_sign")
        app.post_message(events.Paste("1/4\n"))
        await pilot.press("enter", "y")
        assert app.clipboard == "probtui open gaussian mu=1.1 sigma=0.25"
        await pilot.resize_terminal(120, 40)
        await pilot.pause()
        assert "Weigh the same apple" in shown(app)
        await pilot.press("question_mark")
        assert "In a lesson" in shown(app)
        await pilot.press("q")
    assert app.return_code == 0


async def test_a_burst_of_keys_costs_one_frame(monkeypatch):
    learner = Learner().open("gaussian")
    app, frames = TutorApp(learner.shell), []
    async with app.run_test() as pilot:
        await pilot.pause()
        paint = learner.shell.paint
        monkeypatch.setattr(learner.shell, "paint", lambda: frames.append(learner.state.mu) or paint())
        for _ in range(10):
            app.post_message(events.Key("right", None))
        await pilot.pause()
    assert frames == [1]


async def test_playback_runs_to_its_end():
    learner = Learner().open("independence", t=0.8)
    app = TutorApp(learner.shell)
    async with app.run_test() as pilot:
        await pilot.press("space")
        for _ in range(200):
            if learner.screen.demo.playing:
                await pilot.pause(0.05)
        assert learner.state.t == 1
