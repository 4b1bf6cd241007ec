"""The deal of the day."""

import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel

from app.features.daily import actions
from app.platform.web.api import new_router
from app.play.visit import CurrentVisit

router = new_router()


class Daily(BaseModel):
    date: datetime.date
    deal: str


@router.get("/daily/{rules}")
def daily(
    visit: CurrentVisit,
    rules: str,
    date: Annotated[
        str, Query(description="YYYY-MM-DD; today, in the zone of the Time-Zone header, by default")
    ] = "",
) -> Daily:
    rule_set, day = actions.find_daily_rules(rules), actions.open_day(visit, date)
    return Daily(date=day, deal=str(actions.deal_of(visit, rule_set, day).number))
