from app.store import duels
from app.store.belongings import Belonging, Exported
from app.store.rows.duels import DuelRow

BELONGINGS = [Belonging(DuelRow, Exported("challenges", duels.exported), hand_over=duels.hand_over)]
