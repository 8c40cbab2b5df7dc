"""The words and formulas of DCSBM's two models."""

from clusterlib.methods.card import Card, Formula

CARD = Card(
    "Edges fall independently, at a rate set by the degrees of their ends and by their groups. The"
    " assortative model has one rate inside groups and a lower one between them. The general model"
    " has a rate for every pair of groups.",
    (
        Formula(
            "The assortative model maximises modularity",
            r"Q = \sum_c\, \left(\, \dfrac{m_c}{M} - \gamma\, v_c^2 \, \right)",
            "Q is the sum over clusters c of m c over M, minus gamma times v c squared.",
            {
                "m_c": "the weight of the edges inside cluster c",
                "M": "the weight of all edges",
                "v_c": "the cluster's share of all degrees",
            },
        ),
        Formula(
            "The general model minimises the description length, in nats",
            r"L = -\ln\,[\,P(A \mid d, m, b)\; P(d \mid m, b)\; P(m \mid b)\; P(b)\,]",
            "L is minus the logarithm of a product of four probabilities: of A given d, m and b; of"
            " d given m and b; of m given b; and of b.",
            {
                "A": "the graph",
                "d": "the nodes' degrees",
                "m": "how many edges each pair of groups has",
                "b": "each node's group",
            },
        ),
    ),
    (
        "Modularity finds clusters even in a random graph.",
        "It also merges clusters that are small beside the whole graph, unless γ is raised.",
        "The general model gives one group where edges are too few to pay for more, as in the"
        " karate club.",
    ),
)
