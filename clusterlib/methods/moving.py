"""A run told move by move, and the gains of the moves that are open to a node."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from clusterlib.engine.kernel import Ints
from clusterlib.engine.partition import compact
from clusterlib.errors import InputError
from clusterlib.methods.method import Objective, Step
from clusterlib.methods.trail import MOST_NODES, Aim, Move, within
from clusterlib.network import Network, counted

MOST_MEMBERS = 50_000  # of all edges, up to which single moves are told
MOST_WEIGHED = 500_000  # members up to which a node's moves are weighed
MOST_WORK = 20_000_000  # members times moves, since each move is scored afresh


def is_watchable(network: Network) -> bool:
    """Whether `moves` tells its single moves."""
    return network.n_nodes <= MOST_NODES and len(network.edges.members) <= MOST_MEMBERS


def is_weighable(network: Network) -> bool:
    return max(network.n_nodes, len(network.edges.members)) <= MOST_WEIGHED


def told(step: Step) -> Iterator[Step]:
    """A step for each move on the trail to this one, and then the step itself."""
    trail, aim, like = step.trail, step.aim, step.objective
    step = replace(step, trail=None)
    if trail and aim:
        for move in trail.moves:
            labels = compact(move.after)[0]
            value = (trail.score or aim.value)(labels)
            moved = None if move.before is None else _rows(move.before != move.after)
            yield replace(
                step,
                assignment=labels,
                objective=Objective(value, like.name, like.higher_is_better, like.unit),
                sentence=within(trail.context, move.sentence or _sentence(step, aim, move)),
                notes=(),
                draft=True,
                moved=moved,
            )
    if not (trail and trail.is_aside):
        yield step


def _rows(flags: np.ndarray) -> Ints:
    return np.flatnonzero(flags).astype(np.int32)


def _sentence(step: Step, aim: Aim, move: Move) -> str:
    assert move.before is not None
    network, movers = step.network, _rows(move.before != move.after)
    hosts = _rows(move.before == move.after[movers[0]])
    who = _leader(network, movers)
    if len(movers) > 1:
        who += f" and {counted(len(movers) - 1, 'other')} as one"
    where = f"to the cluster of {_leader(network, hosts)}" if len(hosts) else "out to stand alone"
    gain = aim.merit(move.after) - aim.merit(move.before)
    if aim.is_cost:
        worth = f"{'saving' if gain >= 0 else 'at a cost of'} {signed(abs(gain))[1:]} {aim.unit}"
    else:
        is_plotted = aim.name.lower() == step.objective.name.lower()
        worth = f"for {signed(gain)}" + f" in {aim.name}" * (not is_plotted)
    return f"Moved {who} {where}, {worth}."


def _leader(network: Network, rows: Ints) -> str:
    """Clusters go by the name of their best-connected member, since their numbers shift."""
    return str(network.names.iloc[rows[np.argmax(network.degrees[rows])]])


def signed(gain: float) -> str:
    """A gain with its sign, to two digits or so."""
    if 1 <= abs(gain) < 1e9:
        text = f"{gain:+,.{int(abs(gain) < 100)}f}"
    else:
        text = f"{gain:+#.2g}" if gain else "+0"
    return text.replace("-", "−")


def gains(step: Step, aim: Aim, node: int) -> pd.DataFrame:
    """The table of `move_gains`, for the node in a row."""
    network, labels = step.network, step.clusters
    targets = aim.targets(labels, node)
    if len(targets) * len(network.edges.members) > MOST_WORK:
        raise InputError(f"This node has {len(targets):,} moves, too many to weigh at once.")
    staying, trial, found = aim.merit(labels), labels.copy(), np.empty(len(targets))
    for place, target in enumerate(targets):
        trial[node] = target
        found[place] = aim.merit(trial) - staying
    is_alone = targets >= step.n_clusters
    leaders = [
        None if target >= step.n_clusters else _leader(network, _rows(labels == target))
        for target in targets
    ]
    table = pd.DataFrame(
        {
            "cluster": pd.arrays.IntegerArray(targets.astype(np.int64), is_alone),
            "member": pd.array(leaders, "str"),
            "gain": found,
            "objective": aim.name,
        }
    )
    return table.sort_values("gain", ascending=False, kind="stable", ignore_index=True)
