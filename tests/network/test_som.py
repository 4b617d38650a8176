import numpy as np
import pytest
from minisom import MiniSom

from som_tui.network import som

SIZES = [(8, 8), (4, 11), (11, 4), (1, 9), (9, 1)]
every_size = pytest.mark.parametrize(("rows", "columns"), SIZES)


def cloud(count=700, features=5):
    return np.random.default_rng(1).standard_normal((count, features)).astype(np.float32)


def train(inputs, rows, columns, seed=0):
    *_, weights = som.training(inputs, som.random_start(inputs, rows, columns, seed), seed)
    return weights


@every_size
@pytest.mark.parametrize("epoch", [0, 3, som.EPOCHS - 1])
def test_every_measure_agrees_with_minisom_on_the_same_weights(rows, columns, epoch):
    inputs = cloud()
    weights = list(som.training(inputs, som.random_start(inputs, rows, columns)))[epoch]
    peer = MiniSom(rows, columns, inputs.shape[1])
    peer.get_weights()[:] = weights
    won, quantisation_error, topographic_error = som.survey(weights, inputs)
    assert quantisation_error == pytest.approx(peer.quantization_error(inputs), rel=1e-5)
    assert topographic_error == pytest.approx(peer.topographic_error(inputs))
    assert [divmod(node, columns) for node in won] == [peer.winner(a) for a in inputs]
    assert (som.winners(weights, inputs) == won).all()
    assert (som.hits(weights, won) == peer.activation_response(inputs)).all()
    assert som.u_matrix(weights) == pytest.approx(peer.distance_map("mean"), abs=1e-5)


@pytest.mark.parametrize(("rows", "columns"), [(3, 12), (12, 3)])
def test_an_epoch_is_minisoms_batch_epoch(rows, columns):
    inputs = cloud(100)
    start = som.random_start(inputs, rows, columns)
    peer = MiniSom(rows, columns, inputs.shape[1], sigma=3, learning_rate=0.3)
    peer.get_weights()[:] = start
    peer.train_batch_offline(inputs, 1)
    assert next(som.training(inputs, start)) == pytest.approx(peer.get_weights(), abs=1e-5)


@pytest.mark.parametrize(("rows", "columns"), [(5, 15), (15, 5)])
def test_a_long_map_lies_along_long_data(rows, columns):
    inputs = (np.random.default_rng(0).random((3000, 2)) * [3, 1]).astype(np.float32)
    weights = train(inputs, rows, columns)
    steps = np.diff(weights[..., 0], axis=0 if rows > columns else 1)
    assert (steps > 0).all() or (steps < 0).all()
    assert som.survey(weights, inputs).quantisation_error < 0.15


@pytest.mark.parametrize("seed", range(5))
def test_noise_sorts_itself(seed):
    inputs = np.random.default_rng(seed).random((1000, 2), np.float32)
    noise = som.random_start(inputs, 10, 10, seed)
    *_, weights = som.training(inputs, noise, seed=seed)
    before, after = som.survey(noise, inputs), som.survey(weights, inputs)
    assert after.quantisation_error < before.quantisation_error / 2
    assert after.topographic_error < 0.1 < 0.5 < before.topographic_error


@pytest.mark.parametrize(("rows", "columns"), [*SIZES, (1, 1), (2, 120)])
def test_one_input_becomes_the_whole_map(rows, columns):
    one = cloud(1)
    weights = train(one, rows, columns)
    assert weights.shape == (rows, columns, 5)
    won, quantisation_error, topographic_error = som.survey(weights, one)
    assert (quantisation_error, topographic_error) == pytest.approx((0, 0), abs=1e-6)
    assert som.hits(weights, won).sum() == 1
    assert not som.u_matrix(weights).any()


def test_the_seed_decides_the_map():
    inputs = cloud(2000)
    first, again, other = (train(inputs, 8, 8, seed) for seed in (0, 0, 1))
    assert (first == again).all()
    assert (first != other).any()


def test_one_odd_input_among_thousands_is_not_left_out():
    inputs = np.zeros((20_000, 2), np.float32)
    inputs[12_345] = 1
    assert train(inputs, 4, 4).max() > 0


def test_training_alters_neither_its_inputs_nor_earlier_weights():
    inputs, start = cloud(), som.random_start(cloud(), 4, 4)
    first, *_, last = som.training(inputs, start)
    assert (inputs == cloud()).all()
    assert (start == som.random_start(inputs, 4, 4)).all()
    assert (first != last).all()


def blobs(count, each=20):
    """(inputs, 2 parts, 4 features) around some far-apart centres, and each one's centre."""
    random = np.random.default_rng(count)
    centres = np.arange(count).repeat(each)
    inputs = random.normal(0, 10, (count, 2, 4))[centres] + random.normal(
        0, 0.3, (len(centres), 2, 4)
    )
    return inputs.astype(np.float32), np.ones((len(centres), 2), np.float32), centres


@pytest.mark.parametrize(("rows", "columns"), [(1, 2), (2, 3), (3, 4)])
@pytest.mark.parametrize("each", [4, 100])
def test_each_plain_cluster_gets_a_node_of_its_own(rows, columns, each):
    inputs, known, centres = blobs(rows * columns, each)
    won, _ = som.cluster(inputs, known, rows, columns)
    assert len(set(zip(won, centres, strict=True))) == len(set(won)) == rows * columns


def test_a_part_that_an_input_lacks_is_left_out_of_its_distance():
    inputs, known, centres = blobs(4)
    inputs[::3, 0] = known[::3, 0] = 0
    won, distances = som.cluster(inputs, known, 2, 2)
    assert len(set(zip(won, centres, strict=True))) == len(set(won)) == 4
    assert distances.max() < 3


def test_like_clusters_lie_side_by_side():
    inputs = np.random.default_rng(0).random((300, 1, 2), np.float32)
    won, _ = som.cluster(inputs, np.ones((300, 1), np.float32), 3, 4)
    means = np.array([inputs[won == node, 0].mean(axis=0) for node in range(12)])
    sheet = means.reshape(3, 4, 2)
    beside = np.mean([np.linalg.norm(np.diff(sheet, axis=a), axis=2).mean() for a in (0, 1)])
    assert beside < 0.75 * np.linalg.norm(means[:, None] - means, axis=2).mean()
