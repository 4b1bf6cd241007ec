from app.features.challenges import links, pages, parts
from app.features.challenges.match import name_tags
from app.features.challenges.rows import LookRow, TakerRow
from app.platform.database.rows import could_be_id
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.purposes import Terms

FEATURE = Feature(
    parts=parts.PARTS,
    on_begin=links.at_beginning,
    tables={"/challenge/{link_id}": pages.open_link},
    # Whether the subject is a link to this deal is settled when the game is saved.
    purposes=[
        Terms("challenge", "challenges/purpose.html", fits=lambda _deal, subject: could_be_id(subject))
    ],
    pages=[pages.router],
    belongings=[
        Belonging(TakerRow, Exported("challenges", links.exported), hand_over=links.hand_over),
        Belonging(LookRow, NotExported("It says only which results are news."), prevents_pruning=False),
    ],
    template_globals={"name_tags": name_tags},
)
