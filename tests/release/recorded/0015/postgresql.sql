CREATE TABLE public.clubs (
    id character varying NOT NULL,
    name character varying NOT NULL,
    invite character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    most_aid integer DEFAULT 1 NOT NULL,
    old_invites character varying DEFAULT ''::character varying NOT NULL
);
CREATE TABLE public.dailies (
    rules character varying NOT NULL,
    day date NOT NULL,
    deal character varying NOT NULL
);
CREATE TABLE public.daily_finishes (
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    day date NOT NULL,
    finish_id character varying NOT NULL,
    monday date NOT NULL,
    score integer NOT NULL,
    aid integer NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    is_programs boolean NOT NULL,
    is_first boolean NOT NULL,
    in_time boolean NOT NULL,
    on_board boolean NOT NULL,
    is_public boolean NOT NULL,
    utc_offset integer
);
CREATE TABLE public.devices (
    token_hash character varying NOT NULL,
    player_id character varying NOT NULL
);
CREATE TABLE public.duels (
    finish_id character varying NOT NULL,
    taker_id character varying NOT NULL,
    sender_id character varying NOT NULL,
    touched_at timestamp with time zone NOT NULL,
    senders_answer character varying,
    takers_answer character varying
);
CREATE TABLE public.entrants (
    club_id character varying NOT NULL,
    entrant character varying NOT NULL,
    player_id character varying NOT NULL,
    since timestamp with time zone NOT NULL
);
CREATE TABLE public.finishes (
    id character varying NOT NULL,
    game_id character varying NOT NULL,
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    deal character varying,
    cards character varying NOT NULL,
    moves character varying NOT NULL,
    score integer NOT NULL,
    aid integer NOT NULL,
    begun_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    paused_milliseconds bigint DEFAULT '0'::bigint NOT NULL
);
CREATE TABLE public.games (
    id character varying NOT NULL,
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    deal character varying,
    cards character varying NOT NULL,
    moves character varying NOT NULL,
    undone character varying NOT NULL,
    revision integer NOT NULL,
    aid integer NOT NULL,
    plan character varying NOT NULL,
    superseded boolean NOT NULL,
    finish_id character varying,
    best_score integer,
    begun_at timestamp with time zone,
    touched_at timestamp with time zone NOT NULL,
    purpose character varying DEFAULT 'free'::character varying NOT NULL,
    subject character varying DEFAULT ''::character varying NOT NULL,
    last_press character varying DEFAULT ''::character varying NOT NULL,
    paused_at timestamp with time zone,
    paused_milliseconds bigint DEFAULT '0'::bigint NOT NULL,
    strategy character varying,
    deadline timestamp with time zone,
    ended_at timestamp with time zone,
    is_sealed boolean DEFAULT false NOT NULL,
    utc_offset integer
);
CREATE TABLE public.helps (
    player_id character varying NOT NULL,
    family character varying NOT NULL,
    cards character varying NOT NULL
);
CREATE TABLE public.idle_year_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.kept_reviews (
    game_id character varying NOT NULL,
    moves character varying NOT NULL
);
CREATE TABLE public.league_days (
    entrant character varying NOT NULL,
    rules character varying NOT NULL,
    day date NOT NULL,
    player_id character varying NOT NULL,
    score integer NOT NULL,
    aid integer NOT NULL,
    is_programs boolean NOT NULL
);
CREATE TABLE public.members (
    club_id character varying NOT NULL,
    player_id character varying NOT NULL,
    seat integer NOT NULL,
    joined_at timestamp with time zone NOT NULL
);
CREATE TABLE public.mistakes (
    id character varying NOT NULL,
    finish_id character varying NOT NULL,
    player_id character varying NOT NULL,
    move integer NOT NULL,
    sweeper character varying,
    habit character varying,
    cost double precision NOT NULL,
    due_at timestamp with time zone,
    solved_since_missed integer
);
CREATE TABLE public.options (
    player_id character varying NOT NULL,
    name character varying NOT NULL,
    is_on boolean NOT NULL
);
CREATE TABLE public.passed_lessons (
    player_id character varying NOT NULL,
    name character varying NOT NULL
);
CREATE TABLE public.players (
    id character varying NOT NULL,
    name character varying NOT NULL,
    hidden boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    left_at timestamp with time zone,
    merging_with character varying
);
CREATE TABLE public.racers (
    race_id character varying NOT NULL,
    seat integer NOT NULL,
    player_id character varying NOT NULL,
    game_id character varying,
    press character varying NOT NULL
);
CREATE TABLE public.races (
    id character varying NOT NULL,
    rules character varying NOT NULL,
    club_id character varying,
    previous_id character varying,
    host_seen_at timestamp with time zone NOT NULL,
    starts_at timestamp with time zone
);
CREATE TABLE public.rated_games (
    game_id character varying NOT NULL,
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    score integer NOT NULL,
    is_programs boolean NOT NULL,
    crowd_version integer,
    crowd_scores character varying,
    par integer,
    beat double precision,
    rating_before integer,
    games integer,
    average double precision
);
CREATE TABLE public.ratings (
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    games integer NOT NULL,
    average double precision NOT NULL,
    played_at timestamp with time zone NOT NULL,
    is_programs boolean NOT NULL
);
CREATE TABLE public.standings (
    player_id character varying NOT NULL,
    period character varying NOT NULL,
    rules character varying NOT NULL,
    since date NOT NULL,
    deal character varying NOT NULL,
    most_aid integer NOT NULL,
    score integer NOT NULL,
    aid integer NOT NULL,
    milliseconds bigint NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    finish_id character varying NOT NULL
);
CREATE TABLE public.studies (
    finish_id character varying NOT NULL,
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    sound_moves integer NOT NULL
);
CREATE TABLE public.transfers (
    token_hash character varying NOT NULL,
    player_id character varying NOT NULL,
    expires_at timestamp with time zone,
    salt character varying,
    used_by character varying
);
CREATE TABLE public.walks (
    player_id character varying NOT NULL,
    stage integer NOT NULL,
    subject character varying NOT NULL,
    last_key character varying NOT NULL,
    last_time timestamp with time zone,
    helped_at timestamp with time zone
);
CREATE TABLE public.weeks (
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    monday date NOT NULL,
    most_aid integer NOT NULL,
    total integer NOT NULL,
    entrant character varying
);
ALTER TABLE ONLY public.idle_year_version
    ADD CONSTRAINT idle_year_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.clubs
    ADD CONSTRAINT pk_clubs PRIMARY KEY (id);
ALTER TABLE ONLY public.dailies
    ADD CONSTRAINT pk_dailies PRIMARY KEY (rules, day);
ALTER TABLE ONLY public.daily_finishes
    ADD CONSTRAINT pk_daily_finishes PRIMARY KEY (player_id, rules, day, finish_id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT pk_devices PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT pk_duels PRIMARY KEY (finish_id, taker_id);
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT pk_entrants PRIMARY KEY (club_id, entrant);
ALTER TABLE ONLY public.finishes
    ADD CONSTRAINT pk_finishes PRIMARY KEY (id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT pk_games PRIMARY KEY (id);
ALTER TABLE ONLY public.helps
    ADD CONSTRAINT pk_helps PRIMARY KEY (player_id, family, cards);
ALTER TABLE ONLY public.kept_reviews
    ADD CONSTRAINT pk_kept_reviews PRIMARY KEY (game_id);
ALTER TABLE ONLY public.league_days
    ADD CONSTRAINT pk_league_days PRIMARY KEY (entrant, rules, day);
ALTER TABLE ONLY public.members
    ADD CONSTRAINT pk_members PRIMARY KEY (club_id, player_id);
ALTER TABLE ONLY public.mistakes
    ADD CONSTRAINT pk_mistakes PRIMARY KEY (id);
ALTER TABLE ONLY public.options
    ADD CONSTRAINT pk_options PRIMARY KEY (player_id, name);
ALTER TABLE ONLY public.passed_lessons
    ADD CONSTRAINT pk_passed_lessons PRIMARY KEY (player_id, name);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT pk_players PRIMARY KEY (id);
ALTER TABLE ONLY public.racers
    ADD CONSTRAINT pk_racers PRIMARY KEY (race_id, seat);
ALTER TABLE ONLY public.races
    ADD CONSTRAINT pk_races PRIMARY KEY (id);
ALTER TABLE ONLY public.rated_games
    ADD CONSTRAINT pk_rated_games PRIMARY KEY (game_id);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT pk_ratings PRIMARY KEY (player_id, rules);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT pk_standings PRIMARY KEY (player_id, period, rules, since, deal, most_aid);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT pk_studies PRIMARY KEY (finish_id);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT pk_transfers PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.walks
    ADD CONSTRAINT pk_walks PRIMARY KEY (player_id, stage, subject);
ALTER TABLE ONLY public.weeks
    ADD CONSTRAINT pk_weeks PRIMARY KEY (player_id, rules, monday, most_aid);
CREATE UNIQUE INDEX ix_clubs_invite ON public.clubs USING btree (invite);
CREATE INDEX ix_dailies_deal ON public.dailies USING btree (rules, deal);
CREATE INDEX ix_daily_finishes_field ON public.daily_finishes USING btree (rules, day, is_public, score);
CREATE INDEX ix_daily_finishes_finish_id ON public.daily_finishes USING btree (finish_id);
CREATE INDEX ix_daily_finishes_first ON public.daily_finishes USING btree (player_id, is_first, rules, day);
CREATE INDEX ix_devices_player_id ON public.devices USING btree (player_id);
CREATE INDEX ix_duels_sent ON public.duels USING btree (sender_id, touched_at);
CREATE INDEX ix_duels_taken ON public.duels USING btree (taker_id, touched_at);
CREATE INDEX ix_entrants_theirs ON public.entrants USING btree (player_id, club_id);
CREATE INDEX ix_finishes_by_aid ON public.finishes USING btree (player_id, rules, aid, game_id, score, deal);
CREATE INDEX ix_finishes_game_id ON public.finishes USING btree (game_id);
CREATE INDEX ix_finishes_same_cards ON public.finishes USING btree (player_id, cards, finished_at, id);
CREATE INDEX ix_games_history ON public.games USING btree (player_id, rules, begun_at, purpose, best_score);
CREATE INDEX ix_games_purpose ON public.games USING btree (player_id, purpose, subject, best_score);
CREATE INDEX ix_games_recent ON public.games USING btree (player_id, begun_at);
CREATE INDEX ix_games_same_cards ON public.games USING btree (player_id, cards, rules, superseded, begun_at);
CREATE INDEX ix_games_sealed ON public.games USING btree (player_id, rules, purpose, deadline) WHERE (is_sealed = true);
CREATE INDEX ix_games_sealed_deal ON public.games USING btree (deal) WHERE (is_sealed = true);
CREATE INDEX ix_games_unfinished ON public.games USING btree (player_id, superseded, finish_id, touched_at, rules, purpose);
CREATE INDEX ix_league_days_player_id ON public.league_days USING btree (player_id);
CREATE INDEX ix_members_theirs ON public.members USING btree (player_id, joined_at, club_id);
CREATE INDEX ix_mistakes_due ON public.mistakes USING btree (player_id, due_at);
CREATE INDEX ix_mistakes_finish_id ON public.mistakes USING btree (finish_id);
CREATE INDEX ix_mistakes_next ON public.mistakes USING btree (player_id, solved_since_missed, due_at);
CREATE INDEX ix_players_hidden ON public.players USING btree (id) WHERE (hidden = true);
CREATE INDEX ix_players_left_at ON public.players USING btree (left_at);
CREATE INDEX ix_racers_game_id ON public.racers USING btree (game_id);
CREATE INDEX ix_racers_player_id ON public.racers USING btree (player_id);
CREATE INDEX ix_races_open_in_club ON public.races USING btree (club_id, starts_at, host_seen_at);
CREATE UNIQUE INDEX ix_races_previous_id ON public.races USING btree (previous_id);
CREATE INDEX ix_races_waiting ON public.races USING btree (starts_at, host_seen_at);
CREATE INDEX ix_rated_games_in_order ON public.rated_games USING btree (player_id, rules, ended_at, game_id);
CREATE INDEX ix_rated_games_uncounted ON public.rated_games USING btree (player_id, rules, games, ended_at, game_id) WHERE (games IS NULL);
CREATE INDEX ix_ratings_best ON public.ratings USING btree (rules, average);
CREATE INDEX ix_standings_ranking ON public.standings USING btree (period, since, rules, deal, most_aid, score, aid, milliseconds, finished_at, finish_id);
CREATE INDEX ix_studies_latest ON public.studies USING btree (player_id, rules, finished_at);
CREATE INDEX ix_transfers_player_id ON public.transfers USING btree (player_id);
CREATE INDEX ix_weeks_ranking ON public.weeks USING btree (rules, monday, most_aid, total, player_id);
ALTER TABLE ONLY public.daily_finishes
    ADD CONSTRAINT fk_daily_finishes_finish_id FOREIGN KEY (finish_id) REFERENCES public.finishes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.daily_finishes
    ADD CONSTRAINT fk_daily_finishes_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT fk_devices_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT fk_duels_finish_id FOREIGN KEY (finish_id) REFERENCES public.finishes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT fk_duels_sender_id FOREIGN KEY (sender_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.duels
    ADD CONSTRAINT fk_duels_taker_id FOREIGN KEY (taker_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT fk_entrants_club_id FOREIGN KEY (club_id) REFERENCES public.clubs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.entrants
    ADD CONSTRAINT fk_entrants_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finishes
    ADD CONSTRAINT fk_finishes_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finishes
    ADD CONSTRAINT fk_finishes_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.games
    ADD CONSTRAINT fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.helps
    ADD CONSTRAINT fk_helps_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.kept_reviews
    ADD CONSTRAINT fk_kept_reviews_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.league_days
    ADD CONSTRAINT fk_league_days_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_club_id FOREIGN KEY (club_id) REFERENCES public.clubs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.members
    ADD CONSTRAINT fk_members_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mistakes
    ADD CONSTRAINT fk_mistakes_finish_id FOREIGN KEY (finish_id) REFERENCES public.finishes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.mistakes
    ADD CONSTRAINT fk_mistakes_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.options
    ADD CONSTRAINT fk_options_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.passed_lessons
    ADD CONSTRAINT fk_passed_lessons_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.racers
    ADD CONSTRAINT fk_racers_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.racers
    ADD CONSTRAINT fk_racers_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.racers
    ADD CONSTRAINT fk_racers_race_id FOREIGN KEY (race_id) REFERENCES public.races(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rated_games
    ADD CONSTRAINT fk_rated_games_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rated_games
    ADD CONSTRAINT fk_rated_games_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT fk_ratings_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT fk_standings_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT fk_studies_finish_id FOREIGN KEY (finish_id) REFERENCES public.finishes(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT fk_studies_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT fk_transfers_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.walks
    ADD CONSTRAINT fk_walks_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.weeks
    ADD CONSTRAINT fk_weeks_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
