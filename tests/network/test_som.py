from itertools import pairwise

import numpy as np
import pytest
from minisom import MiniSom

from som_tui import KohonenMap, UserError

SIZES = [(8, 8), (4, 11), (11, 4), (1, 9), (9, 1)]
every_size = pytest.mark.parametrize(("rows", "columns"), SIZES)


def cloud(count=300, features=5):
    return np.random.default_rng(1).standard_normal((count, features))


def nearest(found, data):
    distances = np.linalg.norm(np.array(data, float)[:, None, None] - found.weights, axis=3)
    return [list(divmod(int(each.argmin()), found.columns)) for each in distances]


def minisom_like(found, **settings):
    peer = MiniSom(*found.weights.shape, **settings)
    peer.get_weights()[:] = found.weights
    return peer


@every_size
def test_every_measure_agrees_with_minisom_on_the_same_weights(rows, columns):
    data, found = cloud(), KohonenMap(rows, columns)
    for epoch in found.training(data, epochs=20):
        if epoch in (0, 20):
            peer = minisom_like(found)
            errors = peer.quantization_error(data), peer.topographic_error(data)
            assert found.errors(data) == pytest.approx(errors)
            assert found.winners(data).tolist() == [list(peer.winner(a)) for a in data]
            assert found.u_matrix() == pytest.approx(peer.distance_map("mean"))


@every_size
@pytest.mark.parametrize(("radius", "rate"), [(1, 0.1), (0.4, 1), (2.5, 0.5)])
def test_a_step_is_minisoms_update(rows, columns, radius, rate):
    found = KohonenMap(rows, columns).fit(cloud(), epochs=1)
    peer = minisom_like(found, sigma=radius, learning_rate=rate)
    for a in cloud(20):
        winner = peer.winner(a)
        peer.update(a, winner, 0, 1)
        assert found.step(a, radius=radius, rate=rate) == winner
    assert found.weights == pytest.approx(peer.get_weights(), abs=1e-12)


def test_with_radius_0_a_step_moves_the_winner_alone():
    found = KohonenMap(3, 4)
    found.step([1, 2])
    before = found.weights
    winner = found.step([5, 5], radius=0, rate=0.5)
    assert np.argwhere((found.weights != before).any(axis=2)).tolist() == [list(winner)]
    assert found.weights[winner] == pytest.approx((before[winner] + 5) / 2)


@pytest.mark.parametrize(("rows", "columns"), [(3, 12), (12, 3)])
def test_the_last_epoch_is_minisoms_batch_epoch(rows, columns):
    data, found = cloud(100), KohonenMap(rows, columns)
    start, end = (found.weights for _ in found.training(data, radius=3, epochs=1))
    found.weights = start
    peer = minisom_like(found, sigma=3, learning_rate=1)
    peer.train_batch_offline(data, 1)
    assert end == pytest.approx(peer.get_weights(), abs=1e-5)


@pytest.mark.parametrize(("rows", "columns"), [(5, 15), (15, 5)])
def test_a_long_map_lies_along_long_data(rows, columns):
    data = np.random.default_rng(0).random((3000, 2)) * [3, 1]
    found = KohonenMap(rows, columns).fit(data)
    steps = np.diff(found.weights[..., 0], axis=0 if rows > columns else 1)
    assert (steps > 0).all() or (steps < 0).all()
    assert found.errors(data).quantisation < 0.15


@pytest.mark.parametrize("seed", range(3))
def test_a_wide_radius_orders_the_sheet_and_a_narrow_one_fits_it(seed):
    data = np.random.default_rng(seed).random((1000, 2))
    none, shrunk, wide = (
        KohonenMap(seed=seed).fit(data, radius).errors(data) for radius in (0, (5, 1), 3)
    )
    assert none.quantisation < shrunk.quantisation < wide.quantisation
    assert shrunk.topographic < 0.1 < 0.8 < none.topographic


def test_a_radius_may_shrink_to_0():
    data = cloud(features=2)
    to_0, to_1 = (KohonenMap(5, 5).fit(data, (3, last)).errors(data) for last in (0, 1))
    assert to_0.quantisation < to_1.quantisation and to_0.topographic < 0.5


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e9), (1e60, 0), (1e-60, 0), (255, -40)])
def test_the_datas_unit_and_origin_play_no_part(scale, offset):
    data = cloud()
    moved = data * scale + offset
    expected = KohonenMap().fit(data).errors(data)
    quantisation, topographic = KohonenMap().fit(moved).errors(moved)
    assert quantisation / scale == pytest.approx(expected.quantisation, rel=0.02)
    assert topographic == pytest.approx(expected.topographic, abs=0.05)


@pytest.mark.parametrize("kind", [bool, np.uint8, np.float16, np.float32, object])
def test_any_kind_of_number_will_do(kind):
    data = cloud() > 0
    expected = KohonenMap(3, 3).fit(data.astype(int).tolist()).weights
    assert KohonenMap(np.int64(3), 3).fit(data.astype(kind)).weights == pytest.approx(expected)


@pytest.mark.parametrize(("rows", "columns"), [(4, 11), (1, 1), (2, 120)])
def test_one_input_becomes_the_whole_map(rows, columns):
    one = cloud(1)
    found = KohonenMap(rows, columns).fit(one)
    assert found.weights.shape == (rows, columns, 5)
    assert found.errors(one) == (0, 0)
    assert not found.u_matrix().any()


def test_the_seed_decides_the_map_and_the_data_is_left_alone():
    data, found = cloud(), KohonenMap(8, 8)
    first, again = found.fit(data).weights, found.fit(data).weights
    assert (first == again).all() and (data == cloud()).all()
    assert (first != KohonenMap(8, 8, seed=1).fit(data).weights).any()


def test_one_odd_input_among_thousands_is_not_left_out():
    data = np.zeros((20_000, 2))
    data[12_345] = 1
    assert KohonenMap(4, 4).fit(data).weights.max() > 0


@pytest.mark.parametrize("radius", [0, 0.3, (3, 0), None])
@pytest.mark.parametrize("count", [1, 5, 600])
def test_weights_never_leave_the_range_of_the_data(radius, count):
    data = (cloud(count, 12) > 0.5) * np.arange(1, 13) + 0.1
    found = KohonenMap()
    for _ in found.training(data, radius):
        assert (data.min(axis=0) <= found.weights).all()
        assert (found.weights <= data.max(axis=0)).all()


def test_once_the_rate_has_risen_every_epoch_is_the_textbook_batch_rule():
    data, found = cloud(), KohonenMap(4, 6)
    history = [found.weights for _ in found.training(data, radius=1.5, epochs=8)]
    for before, after in pairwise(history[3:]):
        found.weights = before
        pulls = np.array([found.pulls(winner, 1.5) for winner in nearest(found, data)])
        means = np.tensordot(pulls, data, (0, 0)) / pulls.sum(axis=0)[:, :, None]
        assert after == pytest.approx(means, abs=1e-5)


@pytest.mark.parametrize(
    ("kind", "apart"), [(np.float32, 1e3), (np.float32, 1e5), (float, 1e3), (float, 1e10)]
)
def test_two_distant_clusters_get_exact_winners_and_are_both_learnt(kind, apart):
    data = cloud(600) / 10
    data[::2] += apart
    data = data.astype(kind)
    found = KohonenMap(6, 6).fit(data, (3, 0))
    assert found.winners(data).tolist() == nearest(found, data)
    assert found.errors(data).quantisation < 0.17  # With one node for each cluster, it is 0.21.


@pytest.mark.parametrize(("kind", "huge"), [(np.float32, 1e8), (np.float32, 3e38), (float, -1e99)])
def test_a_huge_value_changes_no_other_inputs_winner(kind, huge):
    data = cloud().astype(kind)
    found = KohonenMap().fit(data)
    expected = nearest(found, data[1:])
    data[0, 2] = huge
    assert found.winners(data)[1:].tolist() == expected
    assert found.fit(data, 0).winners(data)[1:].tolist() == nearest(found, data[1:])
    assert found.errors(data[1:]).quantisation < 1.5


@every_size
def test_hits_and_labels_agree_with_minisom(rows, columns):
    data = cloud(60)
    labels = np.array(["ash", "elm", "oak"])[data[:, :3].argmax(axis=1)]
    found = KohonenMap(rows, columns).fit(data)
    peer = minisom_like(found)
    assert found.hits(data).tolist() == peer.activation_response(data).tolist()
    expected = np.full((rows, columns), None)
    for node, counts in peer.labels_map(data, labels).items():
        expected[node] = counts.most_common(1)[0][0]
    assert found.labels(data, labels).tolist() == expected.tolist()


@pytest.mark.parametrize("label", [0, "", False, (1, 2), "word"])
def test_a_label_comes_back_as_it_was_given_and_none_is_no_label(label):
    found = KohonenMap(1, 2)
    found.weights = [[[0], [9]]]
    ((first, second),) = found.labels([[0], [1], [2]], [None, None, label])
    assert first is label and second is None


@pytest.mark.parametrize("method", ["fit", "winners", "errors", "hits"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([[1, 2], [3, np.nan]], r"data\[1, 1\] is nan"),
        ([[-np.inf, 2]], r"data\[0, 0\] is -inf"),
        (np.ma.masked_equal([[1, 2], [-999, 4]], -999), r"data\[1, 0\] is masked"),
        (list(np.ma.masked_equal([[1, 2], [-999, 4]], -999)), r"data\[1, 0\] is masked"),
        (np.zeros((0, 2)), "empty"),
        ([1, 2], r"shape \(2,\)"),
        ([[1, 2], [3]], "uneven rows"),
        ([["1", "2"]], "other than numbers"),
    ],
)
def test_bad_data_is_refused_and_changes_nothing(method, data, cause):
    found = KohonenMap(2, 2).fit([[0, 0], [1, 1]], epochs=1)
    before = found.weights
    with pytest.raises(UserError, match=cause):
        getattr(found, method)(data)
    assert found.weights is before


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: KohonenMap(0), "rows is 0"),
        (lambda: KohonenMap(2, 2.5), "columns is 2.5"),
        (lambda: KohonenMap(seed=-1), "seed is -1"),
        (lambda: KohonenMap().weights, "no weights yet"),
        (lambda: KohonenMap().errors([[1]]), "no weights yet"),
        (lambda: KohonenMap().fit([[1]], radius=(3, -1)), "radius is -1"),
        (lambda: KohonenMap().fit([[1]], radius=(3, 2, 1)), "radius is"),
        (lambda: KohonenMap().fit([[1]], epochs=0), "epochs is 0"),
        (lambda: KohonenMap().step([1], rate=2), "rate is 2"),
        (lambda: KohonenMap().step([1], radius=np.nan), "radius is nan"),
        (lambda: KohonenMap().step([[1]]), "shape"),
        (lambda: KohonenMap().step(np.ma.masked_equal([1, 2], 2)), "masked"),
        (lambda: KohonenMap().fit([[1]]).labels([[1]], "ab"), "2 labels for 1 inputs"),
        (lambda: KohonenMap().fit([[1]]).labels([[1]], None), "labels is None"),
        (lambda: KohonenMap().fit([[1]]).labels([[1]], np.eye(1)), "holds lists"),
        (lambda: KohonenMap().pulls((99, 99), 1), r"winner is \(99, 99\)"),
        (lambda: KohonenMap().pulls(3, 1), "winner has the shape"),
        (lambda: KohonenMap().fit([[1, 2]]).winners([1, 2]), r"as \[\[...\]\]"),
        (lambda: KohonenMap().fit([[1]]).step([1, 2]), "shape"),
        (lambda: KohonenMap().fit([[1]]).winners([[1, 2]]), r"shape \(inputs, 1\)"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(UserError, match=cause):
        call()
