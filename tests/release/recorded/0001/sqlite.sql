CREATE TABLE idle_year_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT idle_year_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE players (
	id VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	hidden BOOLEAN NOT NULL,
	created_at DATETIME NOT NULL,
	CONSTRAINT pk_players PRIMARY KEY (id)
);
CREATE TABLE devices (
	token_hash VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	CONSTRAINT pk_devices PRIMARY KEY (token_hash),
	CONSTRAINT fk_devices_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_devices_player_id ON devices (player_id);
CREATE TABLE transfers (
	token_hash VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	expires_at DATETIME NOT NULL,
	CONSTRAINT pk_transfers PRIMARY KEY (token_hash),
	CONSTRAINT fk_transfers_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_transfers_player_id ON transfers (player_id);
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
	touched_at DATETIME NOT NULL,
	CONSTRAINT pk_games PRIMARY KEY (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_games_same_cards ON games (player_id, cards, rules);
CREATE INDEX ix_games_unfinished ON games (player_id, superseded, finish_id, touched_at, rules, deal);
CREATE INDEX ix_games_recent ON games (player_id, begun_at);
CREATE INDEX ix_games_history ON games (player_id, rules, begun_at, deal, best_score);
CREATE TABLE finishes (
	id VARCHAR NOT NULL,
	game_id VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	rules VARCHAR NOT NULL,
	deal VARCHAR,
	cards VARCHAR NOT NULL,
	card_count INTEGER NOT NULL,
	moves VARCHAR NOT NULL,
	score INTEGER NOT NULL,
	aid INTEGER NOT NULL,
	begun_at DATETIME NOT NULL,
	finished_at DATETIME NOT NULL,
	CONSTRAINT pk_finishes PRIMARY KEY (id),
	CONSTRAINT fk_finishes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	CONSTRAINT fk_finishes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE INDEX ix_finishes_game_id ON finishes (game_id);
CREATE INDEX ix_finishes_wins ON finishes (player_id, deal, rules, score, aid, card_count);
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
