import pytest

from som_tui.network import NETWORKS, untrained
from som_tui.network.cluster import Cluster
from som_tui.sample import Sample
from som_tui.templates import TEMPLATES

FIRST, SECOND = (
    Sample(TEMPLATES[letter], "Odd", "B", taught=True, sequence=2**40 + index)
    for index, letter in enumerate("XB")
)


@pytest.mark.parametrize("name", NETWORKS)
def test_a_cluster_comes_back_from_its_bytes_unchanged(name):
    network = untrained(name)
    for cluster in (network.start["B"], network.learn(network.start["B"], [FIRST, SECOND])[0]):
        for saved, loaded in zip(cluster, Cluster.from_bytes(cluster.to_bytes()), strict=True):
            assert (saved.shape, saved.dtype) == (loaded.shape, loaded.dtype)
            assert (saved == loaded).all()


@pytest.mark.parametrize("name", NETWORKS)
def test_a_loaded_cluster_learns_on_as_if_it_had_never_been_saved(name):
    network = untrained(name)
    cluster, _ = network.learn(network.start["B"], [FIRST])
    loaded = Cluster.from_bytes(cluster.to_bytes())
    kept, resumed = (network.learn(start, [SECOND])[0] for start in (cluster, loaded))
    assert kept.to_bytes() == resumed.to_bytes()


def test_bytes_that_were_cut_short_are_refused():
    data = untrained("growing").start["B"].to_bytes()
    for length in (0, 10, len(data) - 1):
        with pytest.raises(ValueError, match="buffer"):
            Cluster.from_bytes(data[:length])
