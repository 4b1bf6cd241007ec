from app.play.feature import Feature

FEATURE = Feature()
