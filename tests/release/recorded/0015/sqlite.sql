CREATE TABLE idle_year_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT idle_year_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE players (
	id VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	hidden BOOLEAN NOT NULL,
	created_at DATETIME NOT NULL, left_at DATETIME, merging_with VARCHAR,
	CONSTRAINT pk_players PRIMARY KEY (id)
);
CREATE TABLE devices (
	token_hash VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	CONSTRAINT pk_devices PRIMARY KEY (token_hash),
	CONSTRAINT fk_devices_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_devices_player_id ON devices (player_id);
CREATE TABLE helps (
	player_id VARCHAR NOT NULL,
	family VARCHAR NOT NULL,
	cards VARCHAR NOT NULL,
	CONSTRAINT pk_helps PRIMARY KEY (player_id, family, cards),
	CONSTRAINT fk_helps_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE games (
	id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	deal VARCHAR,
	cards VARCHAR NOT NULL,
	moves VARCHAR NOT NULL,
	undone VARCHAR NOT NULL,
	revision INTEGER NOT NULL,
	aid INTEGER NOT NULL,
	"plan" VARCHAR NOT NULL,
	superseded BOOLEAN NOT NULL,
	finish_id VARCHAR,
	best_score INTEGER,
	begun_at DATETIME,
	touched_at DATETIME NOT NULL, purpose VARCHAR DEFAULT 'free' NOT NULL, subject VARCHAR DEFAULT '' NOT NULL, last_press VARCHAR DEFAULT '' NOT NULL, paused_at DATETIME, paused_milliseconds BIGINT DEFAULT '0' NOT NULL, strategy VARCHAR, deadline DATETIME, ended_at DATETIME, is_sealed BOOLEAN DEFAULT 0 NOT NULL, utc_offset INTEGER,
	CONSTRAINT pk_games PRIMARY KEY (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_games_recent ON games (player_id, begun_at);
CREATE TABLE dailies (
	rules VARCHAR NOT NULL,
	day DATE NOT NULL,
	deal VARCHAR NOT NULL,
	CONSTRAINT pk_dailies PRIMARY KEY (rules, day)
);
CREATE INDEX ix_dailies_deal ON dailies (rules, deal);
CREATE TABLE standings (
	player_id VARCHAR NOT NULL,
	period VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	since DATE NOT NULL,
	deal VARCHAR NOT NULL,
	most_aid INTEGER NOT NULL,
	score INTEGER NOT NULL,
	aid INTEGER NOT NULL,
	milliseconds BIGINT NOT NULL,
	finished_at DATETIME NOT NULL,
	finish_id VARCHAR NOT NULL,
	CONSTRAINT pk_standings PRIMARY KEY (player_id, period, rules, since, deal, most_aid),
	CONSTRAINT fk_standings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE INDEX ix_standings_ranking ON standings (period, since, rules, deal, most_aid, score, aid, milliseconds, finished_at, finish_id);
CREATE INDEX ix_games_unfinished ON games (player_id, superseded, finish_id, touched_at, rules, purpose);
CREATE INDEX ix_games_history ON games (player_id, rules, begun_at, purpose, best_score);
CREATE INDEX ix_games_purpose ON games (player_id, purpose, subject, best_score);
CREATE TABLE "finishes" (
	id VARCHAR NOT NULL,
	game_id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	deal VARCHAR,
	cards VARCHAR NOT NULL,
	moves VARCHAR NOT NULL,
	score INTEGER NOT NULL,
	aid INTEGER NOT NULL,
	begun_at DATETIME NOT NULL,
	finished_at DATETIME NOT NULL, paused_milliseconds BIGINT DEFAULT '0' NOT NULL,
	CONSTRAINT pk_finishes PRIMARY KEY (id),
	CONSTRAINT fk_finishes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	CONSTRAINT fk_finishes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_finishes_game_id ON finishes (game_id);
CREATE TABLE daily_finishes (
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	day DATE NOT NULL,
	finish_id VARCHAR NOT NULL,
	monday DATE NOT NULL,
	score INTEGER NOT NULL,
	aid INTEGER NOT NULL,
	finished_at DATETIME NOT NULL,
	is_programs BOOLEAN NOT NULL,
	is_first BOOLEAN NOT NULL,
	in_time BOOLEAN NOT NULL,
	on_board BOOLEAN NOT NULL,
	is_public BOOLEAN NOT NULL, utc_offset INTEGER,
	CONSTRAINT pk_daily_finishes PRIMARY KEY (player_id, rules, day, finish_id),
	CONSTRAINT fk_daily_finishes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT fk_daily_finishes_finish_id FOREIGN KEY(finish_id) REFERENCES finishes (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE INDEX ix_daily_finishes_field ON daily_finishes (rules, day, is_public, score);
CREATE INDEX ix_daily_finishes_finish_id ON daily_finishes (finish_id);
CREATE TABLE clubs (
	id VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	invite VARCHAR NOT NULL,
	created_at DATETIME NOT NULL, most_aid INTEGER DEFAULT '1' NOT NULL, old_invites VARCHAR DEFAULT '' NOT NULL,
	CONSTRAINT pk_clubs PRIMARY KEY (id)
);
CREATE UNIQUE INDEX ix_clubs_invite ON clubs (invite);
CREATE TABLE members (
	club_id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	seat INTEGER NOT NULL,
	joined_at DATETIME NOT NULL,
	CONSTRAINT pk_members PRIMARY KEY (club_id, player_id),
	CONSTRAINT fk_members_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE,
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_players_hidden ON players (id) WHERE hidden = 1;
CREATE TABLE options (
	player_id VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	is_on BOOLEAN NOT NULL,
	CONSTRAINT pk_options PRIMARY KEY (player_id, name),
	CONSTRAINT fk_options_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE duels (
	finish_id VARCHAR NOT NULL,
	taker_id VARCHAR NOT NULL,
	sender_id VARCHAR NOT NULL,
	touched_at DATETIME NOT NULL,
	senders_answer VARCHAR,
	takers_answer VARCHAR,
	CONSTRAINT pk_duels PRIMARY KEY (finish_id, taker_id),
	CONSTRAINT fk_duels_finish_id FOREIGN KEY(finish_id) REFERENCES finishes (id) ON DELETE CASCADE,
	CONSTRAINT fk_duels_taker_id FOREIGN KEY(taker_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT fk_duels_sender_id FOREIGN KEY(sender_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_duels_sent ON duels (sender_id, touched_at);
CREATE INDEX ix_duels_taken ON duels (taker_id, touched_at);
CREATE INDEX ix_finishes_by_aid ON finishes (player_id, rules, aid, game_id, score, deal);
CREATE TABLE studies (
	finish_id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	finished_at DATETIME NOT NULL,
	sound_moves INTEGER NOT NULL,
	CONSTRAINT pk_studies PRIMARY KEY (finish_id),
	CONSTRAINT fk_studies_finish_id FOREIGN KEY(finish_id) REFERENCES finishes (id) ON DELETE CASCADE,
	CONSTRAINT fk_studies_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_studies_latest ON studies (player_id, rules, finished_at);
CREATE TABLE mistakes (
	id VARCHAR NOT NULL,
	finish_id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	move INTEGER NOT NULL,
	sweeper VARCHAR,
	habit VARCHAR,
	cost FLOAT NOT NULL,
	due_at DATETIME,
	solved_since_missed INTEGER,
	CONSTRAINT pk_mistakes PRIMARY KEY (id),
	CONSTRAINT fk_mistakes_finish_id FOREIGN KEY(finish_id) REFERENCES finishes (id) ON DELETE CASCADE,
	CONSTRAINT fk_mistakes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_mistakes_due ON mistakes (player_id, due_at);
CREATE INDEX ix_mistakes_finish_id ON mistakes (finish_id);
CREATE TABLE kept_reviews (
	game_id VARCHAR NOT NULL,
	moves VARCHAR NOT NULL,
	CONSTRAINT pk_kept_reviews PRIMARY KEY (game_id),
	CONSTRAINT fk_kept_reviews_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE INDEX ix_players_left_at ON players (left_at);
CREATE TABLE "transfers" (
	token_hash VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	expires_at DATETIME,
	salt VARCHAR,
	used_by VARCHAR,
	CONSTRAINT pk_transfers PRIMARY KEY (token_hash),
	CONSTRAINT fk_transfers_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_transfers_player_id ON transfers (player_id);
CREATE TABLE league_days (
	entrant VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	day DATE NOT NULL,
	player_id VARCHAR NOT NULL,
	score INTEGER NOT NULL,
	aid INTEGER NOT NULL,
	is_programs BOOLEAN NOT NULL,
	CONSTRAINT pk_league_days PRIMARY KEY (entrant, rules, day),
	CONSTRAINT fk_league_days_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE INDEX ix_league_days_player_id ON league_days (player_id);
CREATE TABLE entrants (
	club_id VARCHAR NOT NULL,
	entrant VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	since DATETIME NOT NULL,
	CONSTRAINT pk_entrants PRIMARY KEY (club_id, entrant),
	CONSTRAINT fk_entrants_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE,
	CONSTRAINT fk_entrants_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_entrants_theirs ON entrants (player_id, club_id);
CREATE TABLE walks (
	player_id VARCHAR NOT NULL,
	stage INTEGER NOT NULL,
	subject VARCHAR NOT NULL,
	last_key VARCHAR NOT NULL,
	last_time DATETIME,
	helped_at DATETIME,
	CONSTRAINT pk_walks PRIMARY KEY (player_id, stage, subject),
	CONSTRAINT fk_walks_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_games_same_cards ON games (player_id, cards, rules, superseded, begun_at);
CREATE INDEX ix_finishes_same_cards ON finishes (player_id, cards, finished_at, id);
CREATE INDEX ix_mistakes_next ON mistakes (player_id, solved_since_missed, due_at);
CREATE INDEX ix_members_theirs ON members (player_id, joined_at, club_id);
CREATE INDEX ix_daily_finishes_first ON daily_finishes (player_id, is_first, rules, day);
CREATE INDEX ix_games_sealed ON games (player_id, rules, purpose, deadline) WHERE is_sealed = 1;
CREATE INDEX ix_games_sealed_deal ON games (deal) WHERE is_sealed = 1;
CREATE TABLE races (
	id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	club_id VARCHAR,
	previous_id VARCHAR,
	host_seen_at DATETIME NOT NULL,
	starts_at DATETIME,
	CONSTRAINT pk_races PRIMARY KEY (id)
);
CREATE INDEX ix_races_waiting ON races (starts_at, host_seen_at);
CREATE UNIQUE INDEX ix_races_previous_id ON races (previous_id);
CREATE INDEX ix_races_open_in_club ON races (club_id, starts_at, host_seen_at);
CREATE TABLE racers (
	race_id VARCHAR NOT NULL,
	seat INTEGER NOT NULL,
	player_id VARCHAR NOT NULL,
	game_id VARCHAR,
	press VARCHAR NOT NULL,
	CONSTRAINT pk_racers PRIMARY KEY (race_id, seat),
	CONSTRAINT fk_racers_race_id FOREIGN KEY(race_id) REFERENCES races (id) ON DELETE CASCADE,
	CONSTRAINT fk_racers_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE,
	CONSTRAINT fk_racers_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE INDEX ix_racers_game_id ON racers (game_id);
CREATE INDEX ix_racers_player_id ON racers (player_id);
CREATE TABLE rated_games (
	game_id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	ended_at DATETIME NOT NULL,
	score INTEGER NOT NULL,
	is_programs BOOLEAN NOT NULL,
	crowd_version INTEGER,
	crowd_scores VARCHAR,
	par INTEGER,
	beat FLOAT,
	rating_before INTEGER,
	games INTEGER,
	average FLOAT,
	CONSTRAINT pk_rated_games PRIMARY KEY (game_id),
	CONSTRAINT fk_rated_games_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	CONSTRAINT fk_rated_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_rated_games_in_order ON rated_games (player_id, rules, ended_at, game_id);
CREATE INDEX ix_rated_games_uncounted ON rated_games (player_id, rules, games, ended_at, game_id) WHERE games IS NULL;
CREATE TABLE ratings (
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	games INTEGER NOT NULL,
	average FLOAT NOT NULL,
	played_at DATETIME NOT NULL,
	is_programs BOOLEAN NOT NULL,
	CONSTRAINT pk_ratings PRIMARY KEY (player_id, rules),
	CONSTRAINT fk_ratings_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_ratings_best ON ratings (rules, average);
CREATE TABLE weeks (
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	monday DATE NOT NULL,
	most_aid INTEGER NOT NULL,
	total INTEGER NOT NULL,
	entrant VARCHAR,
	CONSTRAINT pk_weeks PRIMARY KEY (player_id, rules, monday, most_aid),
	CONSTRAINT fk_weeks_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE INDEX ix_weeks_ranking ON weeks (rules, monday, most_aid, total, player_id);
CREATE TABLE passed_lessons (
	player_id VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	CONSTRAINT pk_passed_lessons PRIMARY KEY (player_id, name),
	CONSTRAINT fk_passed_lessons_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
