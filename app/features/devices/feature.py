from app.features.devices import pages, store
from app.features.devices.rows import TransferRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, NotExported

BELONGINGS = [
    Belonging(TransferRow, NotExported("Hashes of secrets."), turn=-1, prevents_pruning=store.is_usable)
]

FEATURE = Feature(belongings=BELONGINGS, pages=[pages.router])
