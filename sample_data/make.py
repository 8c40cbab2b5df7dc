"""Write the samples in this folder: python sample_data/make.py"""

from pathlib import Path

import numpy as np
import pandas as pd

from clusterlib.generators.planted import Layer, planted, planted_features, uneven_groups

HERE = Path(__file__).parent
DEPARTMENTS = [
    *("Physics", "Chemistry", "Biology", "History", "Music", "Philosophy"),
    *("Economics", "Law", "Sociology", "Surgery", "Nursing", "Pharmacy"),
]
FACULTIES = ["Science", "Arts", "Society", "Medicine"]


def campus() -> None:
    """Three scales make γ matter, and a favourite meeting size in each department makes β."""
    rng = np.random.default_rng(0)
    people = 3000
    department = rng.permutation(12)[uneven_groups(people, 12, 2, rng)]
    team, faculty = 3 * department + rng.integers(3, size=people), department // 3
    layers = [Layer(2, 0, department)]
    for size in (2, 3, 4):
        favours = department % 3 == size - 2
        layers += [
            Layer(size, 7 * people // 3 // size, np.where(favours, team, -1)),
            Layer(size, 5 * people // 3 // size, np.where(favours, department, -1)),
            Layer(size, 2 * people // size, faculty, inside=0.5),
        ]
    listing = planted(layers, rng, rng.lognormal(0, 0.3, people))
    folder = HERE / "campus"
    folder.mkdir(exist_ok=True)
    meetings = np.split(listing.members + 1, np.cumsum(listing.sizes)[:-1])
    lines = sorted(",".join(map(str, members)) + "\n" for members in meetings)
    (folder / "hyperedges.txt").write_text("".join(lines))
    table = {
        "department": np.array(DEPARTMENTS)[department],
        "faculty": np.array(FACULTIES)[faculty],
        "unit": [f"{DEPARTMENTS[number // 3]} {'ABC'[number % 3]}" for number in team],
        "usual meeting size": department % 3 + 2,
    }
    pd.DataFrame(table, listing.ids.rename("id")).to_csv(folder / "nodes.csv")


def papers() -> None:
    """Citations show four fields. Only the keywords tell the two topics within each apart."""
    rng = np.random.default_rng(0)
    topic = uneven_groups(800, 8, 2, rng)
    layers = [Layer(2, 600, topic), Layer(2, 3000, topic // 2, inside=0.88)]
    listing = planted(layers, rng, rng.lognormal(0, 0.25, len(topic)))
    folder = HERE / "papers"
    folder.mkdir(exist_ok=True)
    pairs = np.unique(listing.members.reshape(-1, 2), axis=0) + 1
    pd.DataFrame(pairs, columns=["source", "target"]).to_csv(folder / "edges.csv", index=False)
    table = {"topic": topic + 1, "field": np.array(list("ABCD"))[topic // 2]}
    pd.DataFrame(table, listing.ids.rename("id")).to_csv(folder / "nodes.csv")
    keywords = planted_features(listing, topic, topics=8, words=15, rng=rng)
    keywords.to_csv(folder / "features.csv", index=False)


if __name__ == "__main__":
    campus()
    papers()
