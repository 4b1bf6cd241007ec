from app.features.statistics import histogram, milestones, store
from app.play.feature import Feature, Part
from app.play.finishes import Finish
from app.play.visit import Visit


def _figures(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        return {"all_figures": store.figures(records, player) if player else [], "bars": histogram.bars}


def _progress(visit: Visit, finish: Finish) -> dict[str, object] | None:
    """The finish against those before it."""
    if finish.game.deal.number is None:
        return None
    with visit.site.database.reading() as records:
        before = milestones.record_of(records, finish.player_id, finish.rules, finish.finished_at)
    after = before.with_finish(finish)
    reached = [each for each, is_reached in after.milestones.items() if is_reached > before.milestones[each]]
    return {"finish": finish, "before": before, "reached": reached, "following": after.next_milestone}


FEATURE = Feature(
    parts=[
        Part("my page", "statistics/figures.html", _figures, order=20),
        Part("score", "statistics/progress.html", _progress, order=20),
    ]
)
