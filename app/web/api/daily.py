"""The deal of the day."""

import datetime
from typing import Annotated

from fastapi import Query
from pydantic import BaseModel

from app.web.actions import days
from app.web.api import new_router
from app.web.visit import CurrentVisit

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
    rule_set, day = days.find_daily_rules(rules), days.open_day(visit, date)
    return Daily(date=day, deal=str(days.deal_of(visit, rule_set, day).number))
