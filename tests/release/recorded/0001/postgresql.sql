CREATE TABLE public.dailies (
    rules character varying NOT NULL,
    day date NOT NULL,
    deal character varying NOT NULL
);
CREATE TABLE public.devices (
    token_hash character varying NOT NULL,
    player_id character varying NOT NULL
);
CREATE TABLE public.finishes (
    id character varying NOT NULL,
    game_id character varying NOT NULL,
    player_id character varying NOT NULL,
    rules character varying NOT NULL,
    deal character varying,
    cards character varying NOT NULL,
    card_count integer NOT NULL,
    moves character varying NOT NULL,
    score integer NOT NULL,
    aid integer NOT NULL,
    begun_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL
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
    touched_at timestamp with time zone NOT NULL
);
CREATE TABLE public.helps (
    player_id character varying NOT NULL,
    family character varying NOT NULL,
    cards character varying NOT NULL
);
CREATE TABLE public.idle_year_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.players (
    id character varying NOT NULL,
    name character varying NOT NULL,
    hidden boolean NOT NULL,
    created_at timestamp with time zone NOT NULL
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
CREATE TABLE public.transfers (
    token_hash character varying NOT NULL,
    player_id character varying NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY public.idle_year_version
    ADD CONSTRAINT idle_year_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.dailies
    ADD CONSTRAINT pk_dailies PRIMARY KEY (rules, day);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT pk_devices PRIMARY KEY (token_hash);
ALTER TABLE ONLY public.finishes
    ADD CONSTRAINT pk_finishes PRIMARY KEY (id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT pk_games PRIMARY KEY (id);
ALTER TABLE ONLY public.helps
    ADD CONSTRAINT pk_helps PRIMARY KEY (player_id, family, cards);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT pk_players PRIMARY KEY (id);
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT pk_standings PRIMARY KEY (player_id, period, rules, since, deal, most_aid);
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT pk_transfers PRIMARY KEY (token_hash);
CREATE INDEX ix_dailies_deal ON public.dailies USING btree (rules, deal);
CREATE INDEX ix_devices_player_id ON public.devices USING btree (player_id);
CREATE INDEX ix_finishes_game_id ON public.finishes USING btree (game_id);
CREATE INDEX ix_finishes_wins ON public.finishes USING btree (player_id, deal, rules, score, aid, card_count);
CREATE INDEX ix_games_history ON public.games USING btree (player_id, rules, begun_at, deal, best_score);
CREATE INDEX ix_games_recent ON public.games USING btree (player_id, begun_at);
CREATE INDEX ix_games_same_cards ON public.games USING btree (player_id, cards, rules);
CREATE INDEX ix_games_unfinished ON public.games USING btree (player_id, superseded, finish_id, touched_at, rules, deal);
CREATE INDEX ix_standings_ranking ON public.standings USING btree (period, since, rules, deal, most_aid, score, aid, milliseconds, finished_at, finish_id);
CREATE INDEX ix_transfers_player_id ON public.transfers USING btree (player_id);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT fk_devices_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finishes
    ADD CONSTRAINT fk_finishes_game_id FOREIGN KEY (game_id) REFERENCES public.games(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.finishes
    ADD CONSTRAINT fk_finishes_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.games
    ADD CONSTRAINT fk_games_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.helps
    ADD CONSTRAINT fk_helps_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.standings
    ADD CONSTRAINT fk_standings_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.transfers
    ADD CONSTRAINT fk_transfers_player_id FOREIGN KEY (player_id) REFERENCES public.players(id) ON DELETE CASCADE;
