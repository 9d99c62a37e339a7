"""The response against the one predictor that is being cut."""

from dataclasses import replace

from treelab.labs.kit.plane import RESPONSE, Plane
from treelab.labs.kit.settings import PlaneSettings
from treelab.labs.kit.study import Study


class ResponsePlane(Plane):
    """The response against one predictor, which is numeric if any is. Classes lie in bands."""

    def __init__(self, study: Study, settings: PlaneSettings) -> None:
        super().__init__(study, settings)
        numeric = numeric_columns(study)
        if self.x.levels and numeric:
            self.x = self._axis(numeric[0])
        self.y = self._axis(RESPONSE)
        if not study.is_classes:
            low, high = self.y.domain
            room = 0.1 * (high - low)  # to drag points to
            self.y = replace(self.y, domain=(low - room, high + room))


def numeric_columns(study: Study) -> list[int]:
    """Return the predictors that a threshold can cut."""
    return [column for column, levels in enumerate(study.training.schema.levels) if not levels]
