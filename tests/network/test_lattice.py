import numpy as np
import pytest
from minisom import MiniSom

from som_tui.network import lattice

SIZES = [(8, 8), (4, 11), (11, 4), (1, 9), (9, 1)]
every_size = pytest.mark.parametrize(("rows", "columns"), SIZES)


def cloud(count=700, features=5):
    return np.random.default_rng(1).standard_normal((count, features)).astype(np.float32)


@every_size
@pytest.mark.parametrize("epoch", [0, 3, lattice.EPOCHS - 1])
def test_every_measure_agrees_with_minisom_on_the_same_weights(rows, columns, epoch):
    inputs = cloud()
    weights = list(lattice.training(inputs, lattice.random_start(inputs, rows, columns)))[epoch]
    som = MiniSom(rows, columns, inputs.shape[1])
    som.get_weights()[:] = weights
    won, quantisation_error, topographic_error = lattice.survey(weights, inputs)
    assert quantisation_error == pytest.approx(som.quantization_error(inputs), rel=1e-5)
    assert topographic_error == pytest.approx(som.topographic_error(inputs))
    assert [divmod(node, columns) for node in won] == [som.winner(a) for a in inputs]
    assert (lattice.winners(weights, inputs) == won).all()
    assert (lattice.hits(weights, won) == som.activation_response(inputs)).all()
    assert lattice.u_matrix(weights) == pytest.approx(som.distance_map("mean"), abs=1e-5)


@pytest.mark.parametrize(("rows", "columns"), [(3, 12), (12, 3)])
def test_an_epoch_is_minisoms_batch_epoch(rows, columns):
    inputs = cloud(100)
    start = lattice.random_start(inputs, rows, columns)
    som = MiniSom(rows, columns, inputs.shape[1], sigma=3, learning_rate=0.3)
    som.get_weights()[:] = start
    som.train_batch_offline(inputs, 1)
    assert next(lattice.training(inputs, start)) == pytest.approx(som.get_weights(), abs=1e-5)


@pytest.mark.parametrize(("rows", "columns"), [(5, 15), (15, 5)])
def test_a_long_map_lies_along_long_data(rows, columns):
    inputs = (np.random.default_rng(0).random((3000, 2)) * [3, 1]).astype(np.float32)
    weights = lattice.train(inputs, rows, columns)
    steps = np.diff(weights[..., 0], axis=0 if rows > columns else 1)
    assert (steps > 0).all() or (steps < 0).all()
    assert lattice.survey(weights, inputs).quantisation_error < 0.15


@pytest.mark.parametrize("seed", range(5))
def test_noise_sorts_itself(seed):
    inputs = np.random.default_rng(seed).random((1000, 2), np.float32)
    noise = lattice.random_start(inputs, 10, 10, seed)
    *_, weights = lattice.training(inputs, noise, seed=seed)
    before, after = lattice.survey(noise, inputs), lattice.survey(weights, inputs)
    assert after.quantisation_error < before.quantisation_error / 2
    assert after.topographic_error < 0.1 < 0.5 < before.topographic_error


@pytest.mark.parametrize(("rows", "columns"), [*SIZES, (1, 1), (2, 120)])
def test_one_input_becomes_the_whole_map(rows, columns):
    one = cloud(1)
    *_, from_noise = lattice.training(one, lattice.random_start(one, rows, columns))
    for weights in (lattice.train(one, rows, columns), from_noise):
        assert weights.shape == (rows, columns, 5)
        won, quantisation_error, topographic_error = lattice.survey(weights, one)
        assert (quantisation_error, topographic_error) == pytest.approx((0, 0), abs=1e-6)
        assert lattice.hits(weights, won).sum() == 1
        assert not lattice.u_matrix(weights).any()


def test_the_seed_decides_the_map():
    inputs = cloud(2000)
    first, again, other = (lattice.train(inputs, 8, 8, seed) for seed in (0, 0, 1))
    assert (first == again).all()
    assert (first != other).any()


def test_one_odd_input_among_thousands_is_not_left_out():
    inputs = np.zeros((20_000, 2), np.float32)
    inputs[12_345] = 1
    assert lattice.train(inputs, 4, 4).max() > 0


def test_training_alters_neither_its_inputs_nor_earlier_weights():
    inputs, start = cloud(), lattice.random_start(cloud(), 4, 4)
    first, *_, last = lattice.training(inputs, start)
    assert (inputs == cloud()).all()
    assert (start == lattice.random_start(inputs, 4, 4)).all()
    assert (first != last).all()
