import numpy as np
import pytest

from som_tui.network.rule import SETTLED, pull, pull_ranked, random_weights, train, training
from tests.network import literal


def model(*pictures):
    return np.array([[cell == "#" for cell in "".join(rows.split())] for rows in pictures], float)


A_AND_C = model(".#. ### #.#", ".## #.. .##")
RATES = [0.03, 0.1, 0.5, 1]


def test_a_unit_moves_part_of_the_way_and_keeps_length_one():
    assert pull(np.array([1.0, 0]), np.array([0, 1.0]), 3 / 7) == pytest.approx([0.8, 0.6])


@pytest.mark.parametrize("rate", RATES)
def test_the_3x3_model_trains_as_the_pseudo_code_does(rate):
    for seed in range(20):
        units, winners = literal.train(literal.random_weights(2, 9, seed), A_AND_C.tolist(), rate)
        noise = random_weights(2, 9, seed)
        assert [step.winner for step in training(noise, A_AND_C, rate)] == winners
        assert train(noise, A_AND_C, rate) == pytest.approx(np.array(units))


@pytest.mark.parametrize("rate", RATES)
def test_an_a_with_any_one_cell_wrong_goes_to_the_unit_of_a(rate):
    damaged = np.abs(A_AND_C[0] - np.eye(9))
    for seed in range(100):
        units = train(random_weights(2, 9, seed), A_AND_C, rate)
        assert (A_AND_C @ units.T).argmax(axis=1).tolist() == [0, 1]
        assert not (damaged @ units.T).argmax(axis=1).any()


def test_a_step_shows_the_numbers_that_were_used():
    steps = list(training(random_weights(2, 9, seed=0), A_AND_C))
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        assert np.linalg.norm(step.before, axis=1) == pytest.approx([1, 1])
        assert step.activations == pytest.approx(step.before @ A_AND_C[step.pattern])
        assert (step.after != step.before).any(axis=1).tolist() == [
            unit == step.winner for unit in range(2)
        ]
        assert step.change == np.abs(step.after - step.before).max()
        assert step.settled == (step.change <= SETTLED)
        assert step.settled == (following is None or following.pattern != step.pattern)


def test_a_marked_unit_cannot_win_again():
    twins = A_AND_C[[0, 0]]
    marked = [step.winner for step in training(random_weights(2, 9, 0), twins) if step.settled]
    assert sorted(marked) == [0, 1]


def test_a_unit_that_is_right_already_still_gets_one_update():
    assert [step.settled for step in training(A_AND_C, A_AND_C)] == [True, True]


def test_the_rate_halves_at_each_rank():
    weights, a = np.eye(4)[:3], np.eye(4)[3]
    assert pull_ranked(weights, a, np.array([0.2, 0.9, 0.5])).tolist() == [1, 2, 0]
    assert weights[:, 3] / weights.sum(axis=1) == pytest.approx([0.025, 0.1, 0.05])
