"""A game as a run of tables to step through, for replays."""

from app.engine.errors import NotFound
from app.engine.game import Game
from app.engine.sentence import Sentence
from app.play.felt_markup import Felt


class Frame:
    """The table after so many moves, with the next move marked."""

    def __init__(self, game: Game, made: int) -> None:
        so_far = Game(game.deal, game.moves[:made])
        self.outcome = so_far.outcome
        self.next_move = game.moves[made] if made < len(game.moves) else None
        self.felt = Felt(so_far, playable=False, shown_move=self.next_move)


class Playback:
    def __init__(self, game: Game, at: int) -> None:
        if not 0 <= at <= len(game.moves):
            raise NotFound(
                Sentence(
                    "This game has moves 0 to %(last)s, so there is no move %(number)s.",
                    last=len(game.moves),
                    number=at,
                )
            )
        self.family, self.at = game.family, at
        self.frames = [Frame(game, made) for made in range(len(game.moves) + 1)]
