"""Reading the weekly league, of everyone or of a club."""

from dataclasses import dataclass
from datetime import date, timedelta

from app.engine.errors import NotFound, Unreadable, quoted
from app.engine.sentence import Sentence
from app.features.clubs import store as clubs
from app.features.clubs.store import Club
from app.features.daily import actions as days
from app.features.daily import dates
from app.features.daily.deal_numbers import FIRST_DAY
from app.features.daily.store import first_finish
from app.features.league import store
from app.features.league.store import Entry, Scorecard, Week
from app.platform.database.connection import Records
from app.play import zones
from app.play.aid import USUAL_BOARD, Aid
from app.play.players import namesakes
from app.play.players.store import Player
from app.play.visit import Visit

LEAGUE_ROWS = 50
PAST_WEEKS = 4
NAMED_WINNERS = 3

_FIRST_MONDAY = dates.monday_of(FIRST_DAY)
_FURTHEST_AHEAD = timedelta(days=366)


@dataclass(frozen=True)
class Honours:
    week: Week
    winners: list[Scorecard]  # In a long tie, one more than the page names, so that it adds "and others".
    is_settled: bool  # Its Sunday is over everywhere.


@dataclass(frozen=True)
class League:
    week: Week
    today: date
    club: Club | None
    scorecards: list[Scorecard]
    own: Scorecard | None
    honours: Honours
    past: list[Honours]
    viewers_clubs: list[tuple[str, str]]  # Id and name.
    has_finished_today: bool

    @property
    def tags(self) -> dict[str, str]:
        named = [
            *self.scorecards,
            *filter(None, [self.own]),
            *(scorecard for past in self.past for scorecard in past.winners),
        ]
        return namesakes.tags({scorecard.player_id: scorecard.name for scorecard in named})

    @property
    def first_view(self) -> Aid:
        """The view that opens when the address names none."""
        return _first_view(self.club)

    @property
    def earlier(self) -> date | None:
        return self.week.monday - dates.WEEK if self.week.monday > _FIRST_MONDAY else None

    @property
    def later(self) -> date | None:
        return self.week.monday + dates.WEEK if self.week.sunday < self.today else None

    @property
    def is_current(self) -> bool:
        return self.today in self.week.days


def read_week(visit: Visit, rules: str, text: str) -> Week:
    rule_set, today = days.find_daily_rules(rules), zones.today_of(visit)
    day = days.read_date(text, today)
    if not _FIRST_MONDAY <= day <= today + _FURTHEST_AHEAD:
        raise NotFound(
            Sentence(
                "There is no league for %(date)s. It runs from the week of %(first)s to a year ahead.",
                date=day,
                first=FIRST_DAY,
            )
        )
    return Week.of(rule_set, day)


def read_view(text: str) -> Aid | None:
    """The most aid that a day may have had, if the text says."""
    views = {view.label: view for view in store.VIEWS} | {"": None}
    if (label := text.strip().lower()) not in views:
        raise Unreadable(
            Sentence("%(text)s is not a view of the league. Use none or undo.", text=quoted(text))
        )
    return views[label]


def table(visit: Visit, week: Week, club_id: str, view: Aid | None) -> list[Scorecard]:
    week = week._replace(most_aid=USUAL_BOARD if view is None else view)
    with visit.reading() as (records, player):
        return _scorecards(records, week, clubs.get(records, player, club_id) if club_id else None)


def whole(visit: Visit, week: Week, club_id: str, view: Aid | None) -> League:
    """The table, with all that its page shows beside it. A club has its own first view."""
    today = zones.today_of(visit)
    mondays = (week.monday - dates.WEEK * back for back in range(1, PAST_WEEKS + 1))
    with visit.reading() as (records, player):
        club = clubs.get(records, player, club_id) if club_id else None
        week = week._replace(most_aid=_first_view(club) if view is None else view)
        past_weeks = [week._replace(monday=monday) for monday in mondays if monday >= _FIRST_MONDAY]
        scorecards = _scorecards(records, week, club)
        past = [_honours(visit, each, club, _leaders(records, each, club)) for each in past_weeks]
        return League(
            week,
            today,
            club,
            scorecards,
            _own_scorecard(records, week, club, scorecards, player) if player else None,
            _honours(visit, week, club, scorecards),
            [honours for honours in past if honours.winners],
            _tabs(records, player, club) if player else [],
            bool(player and first_finish(records, player.id, week.rules, today)),
        )


def _first_view(club: Club | None) -> Aid:
    return club.most_aid if club else USUAL_BOARD


def _tabs(records: Records, player: Player, club: Club | None) -> list[tuple[str, str]]:
    """Their first page of clubs, and the one that is open."""
    names = {listed.id: listed.name for listed in clubs.page_of(records, player).clubs}
    return list((names | ({club.id: club.name} if club else {})).items())


def _scorecards(records: Records, week: Week, club: Club | None) -> list[Scorecard]:
    if club is None:
        return store.top(records, week, LEAGUE_ROWS)
    if week.is_final(club.created_at):
        members = [member.player for member in club.members]
        return store.among(records, week, store.entries_of(records, week, members))
    # A newcomer cannot take a week that others have won.
    entries = [
        Entry(member.player, entrant)
        for member in club.members
        for entrant, since in member.entrants.items()
        if not week.is_final(since)
    ]
    return store.among(records, week, entries)


def _leaders(records: Records, week: Week, club: Club | None) -> list[Scorecard]:
    return _scorecards(records, week, club) if club else store.top(records, week, NAMED_WINNERS + 1)


def _honours(visit: Visit, week: Week, club: Club | None, scorecards: list[Scorecard]) -> Honours:
    """A week's winners. In a club, a week from before it began has none."""
    was_contested = not (club and week.is_final(club.created_at))
    winners = [
        scorecard
        for scorecard in scorecards
        if was_contested and scorecard.rank == 1 and scorecard.has_played
    ]
    return Honours(week, winners[: NAMED_WINNERS + 1], week.is_final(visit.now))


def _own_scorecard(
    records: Records, week: Week, club: Club | None, scorecards: list[Scorecard], player: Player
) -> Scorecard | None:
    if listed := next((scorecard for scorecard in scorecards if scorecard.player_id == player.id), None):
        return listed
    if club:
        [scorecard] = store.scorecards(
            records, week, store.entries_of(records, week, [player]), with_fast_games=True
        )
    else:
        scorecard = store.scorecard_of(records, week, player)
    return scorecard if scorecard.has_played else None
