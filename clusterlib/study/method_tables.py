"""The tables in "How the model sees it" that belong to one method."""

import numpy as np

from clusterlib.analysis.blocks import description_lengths
from clusterlib.analysis.links import mismatches, missing_links
from clusterlib.methods.dcsbm import DCSBMParameters
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.network import counted
from clusterlib.study.sections import Section, above_best

ROWS = 10
MODELS = {
    "assortative": "One rate between all different groups",
    "general": "A rate for each pair of groups",
    "general without degree correction": "The same, with alike degrees in a group",
    "one group": "The degrees alone",
}


def blockmodel_tables(result: Step) -> list[Section]:
    lengths = description_lengths(result.network, result).sort_values(kind="stable")
    parts = [
        Section(
            "Which blockmodel fits these clusters",
            "The nats that it takes to write down the graph. The fewest fit best.",
            ("Model", "What it assumes", "Nats", "Above best"),
            [
                (name.capitalize(), MODELS[name], f"{nats:,.1f}", above_best(nats - lengths.min()))
                for name, nats in lengths.items()
            ],
        )
    ]
    if result.sureness is None:
        hint = Section("", "Set β to 1 to see how sure each node is.")
        return [*parts, hint] if isinstance(result.parameters, DCSBMParameters) else parts
    names = result.network.names
    return [
        *parts,
        Section(
            "The least sure nodes",
            "Confidence is the share of the samples that have a node in its usual cluster.",
            ("Node", "Cluster", "Confidence"),
            [
                (names.iloc[node], str(result.clusters[node]), f"{result.sureness[node]:.0%}")
                for node in np.argsort(result.sureness, kind="stable")[:ROWS]
            ],
        ),
    ]


def mixture_tables(result: MMSBStep) -> list[Section]:
    about = "Pairs with no link, by the probability that the fit gives one."
    if wrong := mismatches(result):
        about += (
            f" It rates {counted(wrong[0], 'link')} under ½, and {counted(wrong[1], 'other pair')}"
            " over; the matrix shows where."
        )
    names = result.network.names
    parts = [
        Section(
            "The likeliest missing links",
            about,
            ("Between", "and", "Probability"),
            [
                (names[source], names[target], f"{chance:.1%}")
                for source, target, chance in missing_links(result, ROWS).itertuples(index=False)
            ],
        )
    ]
    if not result.held_out_auc:
        return parts
    return [
        *parts,
        Section(
            "How many groups",
            "With a tenth of the links hidden, how well each fit tells them from absent ones.",
            ("Groups", "", "Held-out AUC"),
            [
                (str(groups), "best" if groups == result.parameters.groups else "", f"{auc:.3f}")
                for groups, auc in result.held_out_auc.items()
            ],
        ),
    ]
