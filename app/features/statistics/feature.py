from app.features.statistics import histogram, store
from app.play.feature import Feature, Part
from app.play.visit import Visit


def _figures(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        return {"all_figures": store.figures(records, player) if player else [], "bars": histogram.bars}


FEATURE = Feature(parts=[Part("my page", "statistics/figures.html", _figures, order=45)])
