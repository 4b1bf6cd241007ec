-- A database of format 0007. Every later release must open it, so it never changes.
BEGIN TRANSACTION;
CREATE TABLE clubs (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	invite VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_clubs PRIMARY KEY (id)
);
INSERT INTO "clubs" VALUES('ae593ebb592ad25c','Waders','63f5be2769437493b3da8b124bd06c7e','2026-03-04 13:00:00.000000');
CREATE TABLE dailies (
	rules VARCHAR NOT NULL,
	day DATE NOT NULL,
	deal VARCHAR NOT NULL,
	CONSTRAINT pk_dailies PRIMARY KEY (rules, day)
);
INSERT INTO "dailies" VALUES('accordion','2026-03-04','1');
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
	is_public BOOLEAN NOT NULL, 
	CONSTRAINT pk_daily_finishes PRIMARY KEY (player_id, rules, day, finish_id), 
	CONSTRAINT fk_daily_finishes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_daily_finishes_finish_id FOREIGN KEY(finish_id) REFERENCES finishes (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "daily_finishes" VALUES('7a8ddea83775549a','accordion','2026-03-04','52731cfc7c4f8450','2026-03-02',1,0,'2026-03-04 12:01:03.000000',0,1,1,1,1);
INSERT INTO "daily_finishes" VALUES('9bb23b910d11a1e0','accordion','2026-03-04','ee9d4c275056fd5b','2026-03-02',12,0,'2026-03-04 12:02:04.000000',0,1,1,1,1);
CREATE TABLE devices (
	token_hash VARCHAR NOT NULL,
	player_id VARCHAR NOT NULL,
	CONSTRAINT pk_devices PRIMARY KEY (token_hash),
	CONSTRAINT fk_devices_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "devices" VALUES('18d75671ae320e8292428c7dcd109ce6e63d9ac02a9b3e950960814cad213f73','7a8ddea83775549a');
INSERT INTO "devices" VALUES('c65579303802928e13bef6366a381b3b3dc4b20980d9d06a850b4a207aa3a516','9bb23b910d11a1e0');
INSERT INTO "devices" VALUES('577538ad94582f87a51e0e5788755069c54b67adddd04f6d55a30f76fac402ac','e40ff9b29b51e88b');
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
INSERT INTO "duels" VALUES('c1581cfc82d8020c','7a8ddea83775549a','e40ff9b29b51e88b','2026-03-04 13:01:02.000000',NULL,NULL);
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
	CONSTRAINT fk_finishes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_finishes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "finishes" VALUES('52731cfc7c4f8450','189d8107aec35c8e','7a8ddea83775549a','accordion','1','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','5S-9S 4S-7S 3D-8D 3D-7D 4H-QH AC-5C 6H-2H 9C-8C TC-9C AC-AH QD-9D 4S-TS TH-TD JH-TH 8H-JH 3D-3S 6S-QS 8S-8H 4C-3C 6S-8S TC-2C 6D-3D 4C-AC 6C-TC 4D-4C 7H-9H 7C-7H 5D-2D 4D-QD 4S-AS 4H-4D 4H-3H KS-KH 4S-4H 2S-4S JS-2S KS-5S 6D-AD 5D-JD 6C-QC 6S-JS 5H-5D KC-7C KS-KD 6S-KS 6C-JC 6D-6S 6C-KC 6H-5H 6D-6C 6D-6H',1,0,'2026-03-04 12:00:03.000000','2026-03-04 12:01:03.000000',0);
INSERT INTO "finishes" VALUES('ee9d4c275056fd5b','a4e4c2019a2148a2','9bb23b910d11a1e0','accordion','1','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','7C-JC 8D-8S TC-8C AS-JS 8D-6D 6H-6S 8D-7D JH-TH 2D-JD 6C-2C 3S-7S AS-KS KD-5D 5C-4C 5S-5H 8H-JH 7H-9H QC-KC 4S-4D 3H-KH 2S-9S QC-7C 4H-QH 5C-3C 2S-5S AS-2S 4H-AH 8D-TD AD-AS QD-AD 3S-TS 9D-KD TC-6C 9D-2D 3S-3H AC-5C QD-9D 4S-3S 8H-8D 4H-4S',12,0,'2026-03-04 12:01:04.000000','2026-03-04 12:02:04.000000',0);
INSERT INTO "finishes" VALUES('c1581cfc82d8020c','77559b099d774220','e40ff9b29b51e88b','accordion','3','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','5S-5H AC-AS JC-4C 6D-8D TH-7H AC-7C 9S-3S 9S-7S 6C-6D 8S-QS AD-AC 6H-QH 8S-JS 2H-AH JH-8H QD-9D QD-7D QD-4D 5C-5S 2H-2C 5C-JC 8C-5C TC-9C 2H-9H 8S-6S 4S-9S 6H-JH 3H-2H 5D-QD KS-TS AD-5D 3H-3C KD-TD 3H-KH 3H-3D 4S-2S KD-JD 8C-6C 3H-4H',13,0,'2026-03-04 13:00:02.000000','2026-03-04 13:01:02.000000',0);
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
	touched_at DATETIME NOT NULL, purpose VARCHAR DEFAULT 'free' NOT NULL, subject VARCHAR DEFAULT '' NOT NULL, last_press VARCHAR DEFAULT '' NOT NULL, paused_at DATETIME, paused_milliseconds BIGINT DEFAULT '0' NOT NULL,
	CONSTRAINT pk_games PRIMARY KEY (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('189d8107aec35c8e','7a8ddea83775549a','accordion','1','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','5S-9S 4S-7S 3D-8D 3D-7D 4H-QH AC-5C 6H-2H 9C-8C TC-9C AC-AH QD-9D 4S-TS TH-TD JH-TH 8H-JH 3D-3S 6S-QS 8S-8H 4C-3C 6S-8S TC-2C 6D-3D 4C-AC 6C-TC 4D-4C 7H-9H 7C-7H 5D-2D 4D-QD 4S-AS 4H-4D 4H-3H KS-KH 4S-4H 2S-4S JS-2S KS-5S 6D-AD 5D-JD 6C-QC 6S-JS 5H-5D KC-7C KS-KD 6S-KS 6C-JC 6D-6S 6C-KC 6H-5H 6D-6C 6D-6H','',51,0,'',0,'52731cfc7c4f8450',1,'2026-03-04 12:00:03.000000','2026-03-04 12:01:03.000000','daily','2026-03-04','',NULL,0);
INSERT INTO "games" VALUES('a4e4c2019a2148a2','9bb23b910d11a1e0','accordion','1','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','7C-JC 8D-8S TC-8C AS-JS 8D-6D 6H-6S 8D-7D JH-TH 2D-JD 6C-2C 3S-7S AS-KS KD-5D 5C-4C 5S-5H 8H-JH 7H-9H QC-KC 4S-4D 3H-KH 2S-9S QC-7C 4H-QH 5C-3C 2S-5S AS-2S 4H-AH 8D-TD AD-AS QD-AD 3S-TS 9D-KD TC-6C 9D-2D 3S-3H AC-5C QD-9D 4S-3S 8H-8D 4H-4S','',40,0,'',0,'ee9d4c275056fd5b',12,'2026-03-04 12:01:04.000000','2026-03-04 12:02:04.000000','daily','2026-03-04','',NULL,0);
INSERT INTO "games" VALUES('dc797ebeb11c35ea','7a8ddea83775549a','five-piles','1','JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H','2D-JD','deal',3,1,'',0,NULL,NULL,'2026-03-04 12:02:05.000000','2026-03-04 12:03:05.000000','free','','',NULL,0);
INSERT INTO "games" VALUES('77559b099d774220','e40ff9b29b51e88b','accordion','3','KC 2D QC 7H 6S 8H TH 4D 7D JH 9D JS QS 8S 9C QD TC QH TS 5D 6H KS 7C AD 4H AS JD 8D AC 6D 3D KH 6C TD 2S 3C 9H KD 7S 3S 9S 2C 3H 4C AH 2H JC 5H 8C 4S 5S 5C','5S-5H AC-AS JC-4C 6D-8D TH-7H AC-7C 9S-3S 9S-7S 6C-6D 8S-QS AD-AC 6H-QH 8S-JS 2H-AH JH-8H QD-9D QD-7D QD-4D 5C-5S 2H-2C 5C-JC 8C-5C TC-9C 2H-9H 8S-6S 4S-9S 6H-JH 3H-2H 5D-QD KS-TS AD-5D 3H-3C KD-TD 3H-KH 3H-3D 4S-2S KD-JD 8C-6C 3H-4H','',39,0,'',0,'c1581cfc82d8020c',13,'2026-03-04 13:00:02.000000','2026-03-04 13:01:02.000000','free','','',NULL,0);
INSERT INTO "games" VALUES('8fd7113db78b8a93','e40ff9b29b51e88b','accordion','2','QD QC KC 3C 4C 2C KD 5C 4D JD JS 6H QS 6D 2D 9C TD JC 8C 6C 8S 4S 5D QH 7S 9D KS 7C 6S 4H AC 8H AH 9S TC 2S 3S TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH','3D-3H KH-7H','',2,0,'',0,NULL,NULL,'2026-03-04 13:01:03.000000','2026-03-04 13:02:03.000000','free','','','2026-03-04 13:02:33.000000',30000);
CREATE TABLE helps (
	player_id VARCHAR NOT NULL,
	family VARCHAR NOT NULL,
	cards VARCHAR NOT NULL,
	CONSTRAINT pk_helps PRIMARY KEY (player_id, family, cards),
	CONSTRAINT fk_helps_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "helps" VALUES('7a8ddea83775549a','accordion','QD QC KC 3C 4C 2C KD 5C 4D JD JS 6H QS 6D 2D 9C TD JC 8C 6C 8S 4S 5D QH 7S 9D KS 7C 6S 4H AC 8H AH 9S TC 2S 3S TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH');
CREATE TABLE idle_year_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT idle_year_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "idle_year_version" VALUES('0007');
CREATE TABLE kept_reviews (
	game_id VARCHAR NOT NULL, 
	moves VARCHAR NOT NULL, 
	CONSTRAINT pk_kept_reviews PRIMARY KEY (game_id), 
	CONSTRAINT fk_kept_reviews_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "kept_reviews" VALUES('77559b099d774220','5S-5H AC-AS JC-4C 6D-8D TH-7H AC-7C 9S-3S 9S-7S 6C-6D 8S-QS AD-AC 6H-QH 8S-JS 2H-AH JH-8H QD-9D QD-7D QD-4D 5C-5S 2H-2C 5C-JC 8C-5C TC-9C 2H-9H 8S-6S 4S-9S 6H-JH 3H-2H 5D-QD KS-TS AD-5D 3H-3C KD-TD 3H-KH 3H-3D 4S-2S KD-JD 8C-6C 3H-4H');
CREATE TABLE members (
	club_id VARCHAR NOT NULL, 
	player_id VARCHAR NOT NULL, 
	seat INTEGER NOT NULL, 
	joined_at DATETIME NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (club_id, player_id), 
	CONSTRAINT fk_members_club_id FOREIGN KEY(club_id) REFERENCES clubs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('ae593ebb592ad25c','7a8ddea83775549a',1,'2026-03-04 13:00:00.000000');
INSERT INTO "members" VALUES('ae593ebb592ad25c','e40ff9b29b51e88b',2,'2026-03-04 13:00:01.000000');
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
INSERT INTO "mistakes" VALUES('c382ec75c7ea15c9','c1581cfc82d8020c','e40ff9b29b51e88b',7,'3','keep-sweepers-uncovered',0.3075,'2026-03-04 13:01:02.000000',NULL);
INSERT INTO "mistakes" VALUES('7e143c5c99d98232','c1581cfc82d8020c','e40ff9b29b51e88b',2,'3','clear-behind',0.28,'2026-03-04 13:01:02.000000',NULL);
INSERT INTO "mistakes" VALUES('fd6763c7873a70f4','c1581cfc82d8020c','e40ff9b29b51e88b',3,'3','keep-leaps-open',1.42500000000000015543e-01,'2026-03-04 13:01:02.000000',NULL);
CREATE TABLE options (
	player_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	is_on BOOLEAN NOT NULL, 
	CONSTRAINT pk_options PRIMARY KEY (player_id, name), 
	CONSTRAINT fk_options_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "options" VALUES('e40ff9b29b51e88b','one-tap',1);
CREATE TABLE players (
	id VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	hidden BOOLEAN NOT NULL,
	created_at DATETIME NOT NULL, left_at DATETIME, merging_with VARCHAR,
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('7a8ddea83775549a','Wren',0,'2026-03-04 12:00:01.000000',NULL,NULL);
INSERT INTO "players" VALUES('9bb23b910d11a1e0','山雀',0,'2026-03-04 12:00:02.000000',NULL,NULL);
INSERT INTO "players" VALUES('e40ff9b29b51e88b','Lark',0,'2026-03-04 13:00:01.000000',NULL,NULL);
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
INSERT INTO "standings" VALUES('7a8ddea83775549a','all','accordion','1970-01-01','',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','all','accordion','1970-01-01','',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','all','accordion','1970-01-01','',0,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','all','accordion','1970-01-01','',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','all','accordion','1970-01-01','',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','all','accordion','1970-01-01','',1,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','all','accordion','1970-01-01','',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','all','accordion','1970-01-01','',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','all','accordion','1970-01-01','',2,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','all','accordion','1970-01-01','1',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','all','accordion','1970-01-01','1',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','all','accordion','1970-01-01','1',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','all','accordion','1970-01-01','1',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','all','accordion','1970-01-01','1',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','all','accordion','1970-01-01','1',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','all','accordion','1970-01-01','3',0,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','all','accordion','1970-01-01','3',1,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','all','accordion','1970-01-01','3',2,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','daily','accordion','2026-03-04','',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','daily','accordion','2026-03-04','',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','daily','accordion','2026-03-04','',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','daily','accordion','2026-03-04','',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','daily','accordion','2026-03-04','',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','daily','accordion','2026-03-04','',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','today','accordion','2026-03-04','',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','today','accordion','2026-03-04','',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','today','accordion','2026-03-04','',0,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','today','accordion','2026-03-04','',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','today','accordion','2026-03-04','',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','today','accordion','2026-03-04','',1,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','today','accordion','2026-03-04','',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','today','accordion','2026-03-04','',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','today','accordion','2026-03-04','',2,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','today','accordion','2026-03-04','1',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','today','accordion','2026-03-04','1',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','today','accordion','2026-03-04','1',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','today','accordion','2026-03-04','1',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','today','accordion','2026-03-04','1',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','today','accordion','2026-03-04','1',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','today','accordion','2026-03-04','3',0,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','today','accordion','2026-03-04','3',1,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','today','accordion','2026-03-04','3',2,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','week','accordion','2026-03-02','',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','week','accordion','2026-03-02','',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','week','accordion','2026-03-02','',0,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','week','accordion','2026-03-02','',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','week','accordion','2026-03-02','',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','week','accordion','2026-03-02','',1,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','week','accordion','2026-03-02','',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','week','accordion','2026-03-02','',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','week','accordion','2026-03-02','',2,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('7a8ddea83775549a','week','accordion','2026-03-02','1',0,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','week','accordion','2026-03-02','1',0,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','week','accordion','2026-03-02','1',1,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','week','accordion','2026-03-02','1',1,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('7a8ddea83775549a','week','accordion','2026-03-02','1',2,1,0,60000,'2026-03-04 12:01:03.000000','52731cfc7c4f8450');
INSERT INTO "standings" VALUES('9bb23b910d11a1e0','week','accordion','2026-03-02','1',2,12,0,60000,'2026-03-04 12:02:04.000000','ee9d4c275056fd5b');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','week','accordion','2026-03-02','3',0,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','week','accordion','2026-03-02','3',1,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
INSERT INTO "standings" VALUES('e40ff9b29b51e88b','week','accordion','2026-03-02','3',2,13,0,60000,'2026-03-04 13:01:02.000000','c1581cfc82d8020c');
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
INSERT INTO "studies" VALUES('c1581cfc82d8020c','e40ff9b29b51e88b','accordion','2026-03-04 13:01:02.000000',1);
CREATE TABLE "transfers" (
	token_hash VARCHAR NOT NULL, 
	player_id VARCHAR NOT NULL, 
	expires_at DATETIME, 
	salt VARCHAR, 
	used_by VARCHAR, 
	CONSTRAINT pk_transfers PRIMARY KEY (token_hash), 
	CONSTRAINT fk_transfers_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "transfers" VALUES('ff1e61b6b0ea650ef52a941584cfab7757cdd857e6bba1ea54d8c955f6dd13c0','e40ff9b29b51e88b',NULL,'_bjaOIi3oHUlphsxNYMWed8xLMA15GZ6I7mh9koTOh0',NULL);
CREATE TABLE weeks (
	player_id VARCHAR NOT NULL, 
	rules VARCHAR NOT NULL, 
	monday DATE NOT NULL, 
	total INTEGER NOT NULL, 
	CONSTRAINT pk_weeks PRIMARY KEY (player_id, rules, monday), 
	CONSTRAINT fk_weeks_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "weeks" VALUES('7a8ddea83775549a','accordion','2026-03-02',121);
INSERT INTO "weeks" VALUES('9bb23b910d11a1e0','accordion','2026-03-02',132);
CREATE INDEX ix_devices_player_id ON devices (player_id);
CREATE INDEX ix_games_recent ON games (player_id, begun_at);
CREATE INDEX ix_games_same_cards ON games (player_id, cards, rules);
CREATE INDEX ix_dailies_deal ON dailies (rules, deal);
CREATE INDEX ix_standings_ranking ON standings (period, since, rules, deal, most_aid, score, aid, milliseconds, finished_at, finish_id);
CREATE INDEX ix_games_unfinished ON games (player_id, superseded, finish_id, touched_at, rules, purpose);
CREATE INDEX ix_games_history ON games (player_id, rules, begun_at, purpose, best_score);
CREATE INDEX ix_games_purpose ON games (player_id, purpose, subject, best_score);
CREATE INDEX ix_finishes_game_id ON finishes (game_id);
CREATE INDEX ix_finishes_player_id ON finishes (player_id);
CREATE INDEX ix_weeks_ranking ON weeks (rules, monday, total, player_id);
CREATE INDEX ix_daily_finishes_field ON daily_finishes (rules, day, is_public, score);
CREATE INDEX ix_daily_finishes_finish_id ON daily_finishes (finish_id);
CREATE UNIQUE INDEX ix_clubs_invite ON clubs (invite);
CREATE INDEX ix_members_player_id ON members (player_id);
CREATE INDEX ix_players_hidden ON players (id) WHERE hidden = 1;
CREATE INDEX ix_duels_sent ON duels (sender_id, touched_at);
CREATE INDEX ix_duels_taken ON duels (taker_id, touched_at);
CREATE INDEX ix_finishes_by_aid ON finishes (player_id, rules, aid, game_id, score, deal);
CREATE INDEX ix_studies_latest ON studies (player_id, rules, finished_at);
CREATE INDEX ix_mistakes_due ON mistakes (player_id, due_at);
CREATE INDEX ix_mistakes_finish_id ON mistakes (finish_id);
CREATE INDEX ix_players_left_at ON players (left_at);
CREATE INDEX ix_transfers_player_id ON transfers (player_id);
COMMIT;
