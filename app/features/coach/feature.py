from app.features.coach import (
    api,
    pages,  # noqa: F401
    review_pages,
    summary_pages,
)
from app.play.feature import Feature

FEATURE = Feature(pages=[review_pages.router, summary_pages.router], api=[api.router])
