import math
from contextlib import suppress

import numpy as np
import pytest

import clusterlib as cl
from clusterlib.generators.playground import GENERATORS, Draw
from clusterlib.parameters import Choice

CONTROLS = [
    pytest.param(name, key, control, id=f"{name}.{key}")
    for name, generator in GENERATORS.items()
    for key, control in generator.controls().items()
]


def fingerprint(network):
    return network.edges.members.tobytes()


@pytest.mark.parametrize(("name", "key", "control"), CONTROLS)
def test_a_slider_gives_different_networks_at_its_two_ends(name, key, control):
    ends = control.options if isinstance(control, Choice) else (control.low, min(control.high, 1e6))
    drawn = {fingerprint(Draw(name, {key: end}).network()) for end in ends}
    assert len(drawn) == len(ends)


@pytest.mark.parametrize(("name", "key", "control"), CONTROLS)
def test_a_typed_limit_gives_a_network_or_a_clear_error(name, key, control):
    for limit in getattr(control, "limits", None) or ():
        with suppress(cl.InputError):
            assert Draw(name, {key: limit}).network().n_edges
    with pytest.raises(cl.InputError, match=key):
        Draw(name, {key: -math.inf}).network()


@pytest.mark.parametrize("name", GENERATORS)
def test_the_recipe_draws_the_same_network(name):
    drawn, scope = Draw(name).network(), {"cl": cl}
    exec("\n".join(drawn.recipe.lines), scope)
    assert fingerprint(scope["network"]) == fingerprint(drawn)


@pytest.mark.parametrize("name", GENERATORS)
def test_the_axes_lead_the_sliders_of_those_that_plant_groups(name):
    generator = Draw(name).generator
    assert generator.axes == tuple(generator.controls())[: len(generator.axes)]
    assert bool(generator.axes) == (Draw(name).network().known_groups is not None)


def test_the_hypergraph_has_the_shares_and_degrees_of_its_sliders():
    network = Draw("hypergraph", {"pairs": 0.2, "triples": 0.6, "nodes": 3000}).network()
    assert network.size_weights[[2, 3]].tolist() == [3000 * 5 / 2, 3000 * 5 / 3]
    groups = np.split(
        network.nodes["group"].to_numpy()[network.edges.members], network.edges.offsets[1:-1]
    )
    for size, share in ((2, 0.2), (3, 0.6)):
        inside = [len(set(each)) == 1 for each in groups if len(each) == size]
        assert np.mean(inside) == pytest.approx(share, abs=0.02)


def test_unknown_names_are_refused():
    with pytest.raises(cl.InputError, match="Choose from planted"):
        Draw("lattice").network()
    with pytest.raises(cl.InputError, match="no parameter 'mixing'"):
        Draw("ring", {"mixing": 0.5}).network()
