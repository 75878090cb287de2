import pytest

from tests.support.commands import as_json
from tests.support.learner import Learner
from tests.support.walk import walk


def at(step_id, lesson_id="base-rate", **options):
    learner = Learner(**options).learn(lesson_id)
    next(moment for moment in walk(learner) if learner.screen.guide.step.id == step_id)
    return learner


@pytest.mark.parametrize("typed", ["90", "90%", "0.9", "9/10"])
def test_a_guess_stands_beside_the_truth(typed):
    text = at("guess").type(typed).press("enter").text
    guess, truth = (next(line for line in text.split("\n") if lead in line) for lead in ("Your guess: 90%", "16.2%"))
    assert truth.count("▆") / guess.count("▆") == pytest.approx(19 / 117 / 0.9, abs=0.03)
    assert "Most people guess high" in text


@pytest.mark.parametrize(("typed", "reply"), [("15", "You were close"), ("2%", "higher than that")])
def test_the_reply_fits_the_guess(typed, reply):
    assert reply in at("guess").type(typed).press("enter").prose


def test_enter_alone_gets_past_no_question():
    learner = Learner().learn("base-rate").press("enter*9")
    assert (learner.screen.guide.step.id, learner.session.progress.steps) == ("guess", {("base-rate", "town")})
    assert at("improve").press("enter*3").screen.guide.is_asking


def test_a_mistake_is_named_and_the_step_asks_again():
    learner = at("well_positives").type("882").press("enter")
    assert "882: Not quite. Those test negative" in learner.prose
    assert "Hint: It is wrong about 10%" in learner.press("i").prose
    assert "could not" not in learner.type("980 × 10%").press("enter").prose
    assert "Correct." in learner.text


def test_what_cannot_be_read_is_kept_for_mending_and_stays_text():
    learner = at("ill_positives").type("1[/b]").press("enter")
    assert learner.screen.card.field.value == "1[/b]"
    assert "Correct." in learner.press("backspace*9").type("19").press("enter").text


@pytest.mark.parametrize(("typed", "said"), [("p(1-p)", "Correct."), ("P - P²", "Correct."), ("p", "Now subtract")])
def test_a_formula_is_judged_by_its_values(typed, said):
    assert said in at("coin", "variance").type(typed).press("enter").text


def test_keys_keep_their_meaning_until_an_answer_is_begun():
    learner = at("ill_positives").press("g")
    assert "계산해 보기" in learner.text
    assert "힌트:" in learner.press("ㅑ").text
    assert learner.type("ln(g").screen.card.field.value == "ln(g"


def test_a_skipped_step_shows_its_answer_and_is_offered_again_at_the_end():
    learner = at("ill_positives").press("n")
    assert "Answer: 19" in learner.text
    list(walk(learner.press("enter")))
    assert as_json("progress")["lessons"]["base-rate"]["steps_done"] == 10
    assert "How many of them test positive?" in learner.press("enter").prose


def test_a_skipped_goal_moves_to_a_solution():
    learner = at("tip").press("pagedown")
    assert learner.state.prevalence == 0.1
    assert ("base-rate", "tip") not in learner.session.progress.steps


def test_backspace_goes_back_to_the_step_as_it_was_left():
    assert "Your guess: 90%" in at("ill_positives").press("backspace").text


def test_a_returning_learner_resumes_and_a_finished_lesson_opens_free_play():
    at("rule").close()
    learner = Learner()
    assert "Next: Base rates" in learner.text
    assert learner.press("enter").screen.guide.step.id == "rule"
    list(walk(learner))
    assert "Next lesson: Expectation" in learner.text
    assert "✓ Base rates" in learner.press("escape").text
    assert "Next: Expectation" in learner.text
    assert "Try 1" in learner.press("up enter").text


def test_one_key_goes_between_the_steps_and_free_play():
    learner = at("rule")
    assert "Try 1" in learner.press("f").text
    assert learner.press("f").screen.guide.step.id == "rule"
    assert "mastered" in learner.press("escape").text


def test_the_end_leads_to_practice_and_then_to_the_next_lesson():
    learner = at("summary")
    assert "Practice › Base rates" in learner.press("enter").text
    assert "▸ Write it in numpy" in learner.press("escape").text
    assert learner.press("down enter").screen.lesson.id == "expectation"


def test_a_key_ends_a_movement_and_is_obeyed():
    learner = at("averages", "variance").press("space")
    assert learner.screen.guide.frames[0].n < 4
    assert learner.press("enter").screen.guide.step.id == "quarter"
    assert not learner.screen.guide.frames


def test_on_a_wide_screen_the_page_grows_and_its_end_stays_in_sight():
    learner = at("ill_positives", size=(120, 40))
    assert all(text in learner.text for text in ("Here is a town", "Your guess:", "Your answer:"))
    list(walk(learner))
    assert "Play freely" in learner.text
    assert "Here is a town" not in learner.text


def test_what_is_lit_stands_out():
    def inks(learner):
        return len(set(learner.screen.figure.canvas.ink.ravel()) & set(range(9, 16)))

    assert inks(at("candidate", "likelihood")) == 1 < inks(at("product", "likelihood"))
