"""The intents that only change the settings: from the study and a value to new ones."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from clusterlib.forces.layout import PRESETS
from clusterlib.methods import find_method
from clusterlib.methods.method import Offer, Origin
from clusterlib.study.comparing import keys
from clusterlib.study.recovering import redrawn
from clusterlib.study.retelling import origin_of
from clusterlib.study.settings import Settings
from clusterlib.study.study import Study
from clusterlib.workspace import knobs, picking

Change = Callable[[Study, Any], Settings]

NO_COLUMN = "none"
COLUMN = "column:"


def _setting(name: str, read: Callable[[Study, Any], Any]) -> Change:
    return lambda study, value: replace(study.settings, **{name: read(study, value)})


def _column(study: Study, value: str) -> str | None:
    column = value.removeprefix(COLUMN)
    return column if value.startswith(COLUMN) and column in study.network.nodes else None


def _split(study: Study, _: Any) -> Settings:
    return study.settings.taking(study.settings.chosen.split(study.finished))


def _preset(study: Study, index: int) -> Settings:
    offers = study.settings.chosen.presets(study.network)[index : index + 1]
    return study.settings.taking(offers[0]) if offers else study.settings


def _swept(study: Study, index: int) -> Settings:
    settings, plan = study.settings, study.findings.plan
    if not plan or index not in range(len(plan.across) * len(plan.rows)):
        return settings
    return settings.running(Origin(settings.method, settings.seed, plan.setting(index)))


def _run(study: Study, number: int) -> Settings:
    run = study.runs.get(number)
    return study.settings.running(origin_of(run)) if run else study.settings


CHANGES: dict[str, Change] = {
    "colour-by": _setting("colour_by", _column),
    "known-groups": _setting("known_groups", _column),
    "other-size": _setting("other_size", lambda _, size: int(size)),
    "hidden-sizes": _setting("hidden_sizes", lambda _, sizes: frozenset(map(int, sizes))),
    "forces": _setting("layout", lambda _, preset: PRESETS.get(preset, {})),
    "compare-left": _setting("compared", lambda study, key: (str(key), keys(study)[1])),
    "compare-right": _setting("compared", lambda study, key: (keys(study)[0], str(key))),
    "learn": lambda study, rest: knobs.learning(study.settings, bool(rest)),
    "affinity": lambda study, name: study.settings.taking(
        Offer("", "", "hmll", {"affinity": name})
    ),
    "untuned": lambda study, name: study.settings.taking(Offer("", "", find_method(name).name, {})),
    "split": _split,
    "preset": _preset,
    "swept": _swept,
    "redraw": lambda study, point: redrawn(study.settings, point),
    "run": _run,
    "spotlight": picking.spotlight,
    "spotlight-cluster": picking.spotlight_cluster,
    "block": picking.block,
    "focus": picking.focus,
    "find": picking.find,
    "profile-set": picking.select_profile_set,
    "select-unstable": picking.select_unstable,
    "select-differing": picking.select_differing,
    "rename": picking.rename,
    "drag": picking.pin,
    "unpin": picking.unpin,
    "open-picked": picking.open_picked,
    "back-to": picking.back_to,
}
RECALLING = ("run", "back-to")
