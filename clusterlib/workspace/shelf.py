"""The stages that a tab has shown, kept so that returning to one takes no time."""

from clusterlib.network import Network
from clusterlib.study.settings import Settings
from clusterlib.workspace.stage import Stage

SPARE_STAGES, MOST_STAGES = 2, 30


class Shelf:
    """Each stage with the data that it is a part of. The last is the one on show."""

    def __init__(self) -> None:
        self._wholes: dict[Stage, Network] = {}

    @property
    def stages(self) -> list[Stage]:
        return list(self._wholes)

    def showing(self, network: Network) -> Stage | None:
        return next((stage for stage in self._wholes if stage.network is network), None)

    def part_of(self, whole: Network, settings: Settings) -> Network | None:
        """What those settings leave of the data, if that has been cut out before."""
        for stage, data in reversed(self._wholes.items()):
            if data is whole and stage.settings.scope == settings.scope:
                return stage.network
        return None

    def put(self, stage: Stage, whole: Network) -> None:
        self._wholes.pop(stage, None)
        self._wholes[stage] = whole

    def forget(self, network: Network) -> None:
        self._keep([stage for stage in self._wholes if stage.network is not network])

    def keep_only_the_last(self) -> None:
        self._keep(self.stages[-1:])

    def tidy(self, data: set[Network], settings: Settings) -> None:
        """Keep only parts of that data. Those with runs to lose, or on the way back, go last."""
        trail = [each.scope for each in settings.trail]
        stages = [stage for stage, whole in self._wholes.items() if whole in data]
        spare = [
            stage
            for stage in stages[:-1]
            if len(stage.clustering.runs.kept) < 2 and stage.settings.scope not in trail
        ]
        self._keep([each for each in stages if each not in spare[:-SPARE_STAGES]][-MOST_STAGES:])

    def _keep(self, stages: list[Stage]) -> None:
        self._wholes = {stage: self._wholes[stage] for stage in stages}
