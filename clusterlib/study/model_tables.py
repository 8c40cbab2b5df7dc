"""The view "How the model sees it": each edge size against chance, and which model fits."""

import pandas as pd

from clusterlib.analysis.affinities import affinity_table, size_table
from clusterlib.analysis.remarks import Remarks
from clusterlib.errors import InputError
from clusterlib.methods.hmll import AFFINITY, HMLLParameters
from clusterlib.methods.method import Step
from clusterlib.methods.mmsb import MMSBStep
from clusterlib.methods.pics import PICSStep
from clusterlib.study.method_tables import blockmodel_tables, mixture_tables
from clusterlib.study.pics_tables import pics_tables
from clusterlib.study.sections import Action, Section, above_best, in_words

FAMILIES = {
    "all-or-nothing": "Is the edge inside one cluster?",
    "group-number": "How many clusters does it touch?",
    "relative-plurality": "Does one cluster clearly lead?",
    "pairwise": "Are most of its pairs together?",
}


def sizes_of(result: Step) -> tuple[str, pd.DataFrame]:
    """A sentence on the edge sizes, and their table."""
    sizes = size_table(result.network, result)
    sizes["share"] = sizes["whole"] / sizes["weight"]
    sizes["chance"] = sizes["whole_by_chance"] / sizes["weight"]
    sizes["signal"] = sizes["has_signal"].map({True: "yes", False: "no"})
    sentence = (
        f"{sizes['has_signal'].sum()} of {len(sizes)} sizes carry signal: clearly more of their"
        " edges lie inside one cluster than if members were drawn by degree."
    )
    if len(sizes) == 1:
        verdict = "Clearly more" if sizes["has_signal"].all() else "Hardly more"
        sentence = f"{verdict} edges lie inside one cluster than if members were drawn by degree."
    return sentence, sizes


def size_section(result: Step) -> Section:
    sentence, sizes = sizes_of(result)
    return Section(
        "Edges by size",
        sentence,
        ("Size", "Signal", "Kept whole", "By chance", "Whole", "Split", "β", "γ"),
        [
            (
                str(row.Index),
                row.signal,
                f"{row.share:.1%}",
                f"{row.chance:.1%}",
                f"{row.whole:,.0f}",
                f"{row.split:,.0f}",
                f"{row.beta:.3g}",
                f"{row.gamma:.3g}",
            )
            for row in sizes.itertuples()
        ],
    )


def model_tables(result: Step, remarks: Remarks | None) -> list[Section]:
    """Those that go below the sizes."""
    if isinstance(result, PICSStep):
        return pics_tables(result, remarks)
    if isinstance(result, MMSBStep):
        return mixture_tables(result)
    is_hypergraph, sections = result.network.is_hypergraph, []
    try:
        if not (isinstance(result.parameters, HMLLParameters) and is_hypergraph):
            sections += blockmodel_tables(result)
        return [*sections, _families(result)] if is_hypergraph else sections
    except InputError as error:
        return [*sections, Section("", str(error))]


def _families(result: Step) -> Section:
    table = affinity_table(result.network, result)

    def action(name: str) -> str | Action:
        if name == getattr(result.parameters, "affinity", None):
            return "in use"
        return Action("Fit", "affinity", name) if name in AFFINITY.options else ""

    return Section(
        "Which affinity suits these clusters",
        "The lowest BIC suits best. Edges of up to 25 members are compared.",
        ("Family", "What it asks of an edge", "Parameters", "BIC", "Above best", ""),
        [
            (
                in_words(name),
                FAMILIES[name],
                str(count),
                f"{bic:,.0f}",
                above_best(bic - table["bic"].min()),
                action(name),
            )
            for name, count, bic in table[["parameters", "bic"]].itertuples()
        ],
    )
