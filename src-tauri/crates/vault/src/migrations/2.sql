-- Foreign keys are off while this runs, so dropping a table that is being rebuilt deletes nothing else.

-- The id that the toolset's new tool will have, so that calls made before its first save are its own.
ALTER TABLE toolsets ADD COLUMN new_tool_id INTEGER;

CREATE TABLE new_tools (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    -- NULL in Deleted, where a tool holds no name against others.
    name TEXT,
    file_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,
    deleted_at INTEGER,
    -- It is from format 1, which did not record where a tool came from.
    untraced INTEGER NOT NULL DEFAULT 0,
    signed INTEGER NOT NULL,
    definition TEXT NOT NULL,
    cases TEXT NOT NULL,
    UNIQUE (toolset_id, name)
) STRICT;
INSERT INTO new_tools SELECT id, toolset_id, name, name, id, version, NULL, 1, signed, definition, cases FROM tools;
DELETE FROM sqlite_sequence WHERE name = 'new_tools';
INSERT INTO sqlite_sequence VALUES ('new_tools', ifnull((SELECT seq FROM sqlite_sequence WHERE name = 'tools'), 0));
DROP TABLE tools;
ALTER TABLE new_tools RENAME TO tools;
CREATE INDEX tools_by_file_id ON tools (toolset_id, file_id) WHERE name IS NOT NULL;
CREATE INDEX tools_with_captures ON tools (toolset_id, position) WHERE instr(cases, '"capture":{"') > 0;
CREATE INDEX deleted_tools ON tools (deleted_at) WHERE deleted_at IS NOT NULL;

ALTER TABLE tool_listing ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
UPDATE tool_listing SET position = tool_id;
DROP INDEX tool_listing_by_toolset;
CREATE INDEX tool_listing_by_toolset ON tool_listing (toolset_id, position);

CREATE TABLE upstreams (
    id INTEGER PRIMARY KEY,
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    -- Grows with each reading.
    turn INTEGER NOT NULL,
    kind TEXT NOT NULL,
    location TEXT NOT NULL,
    settings TEXT NOT NULL,
    trials TEXT NOT NULL
) STRICT;
CREATE INDEX upstreams_by_toolset ON upstreams (toolset_id);

CREATE TABLE links (
    id INTEGER PRIMARY KEY,
    upstream_id INTEGER NOT NULL REFERENCES upstreams ON DELETE CASCADE,
    tool_id INTEGER REFERENCES tools ON DELETE SET NULL,
    listed INTEGER NOT NULL,
    adopted INTEGER NOT NULL,
    -- NULL while the tool is still just what was said of it, so that an import does not write each tool twice.
    said TEXT
) STRICT;
CREATE INDEX links_by_upstream ON links (upstream_id);
CREATE INDEX links_by_tool ON links (tool_id);

CREATE VIEW tool_entries AS SELECT id, '{"tool":' || definition || ',"file_id":' || json_quote(file_id) || ',"cases":'
    || cases || ',"signed":' || iif(signed, 'true', 'false') || '}' AS entry FROM tools;
CREATE TRIGGER linked_tool_changing BEFORE UPDATE OF definition, file_id, cases, signed ON tools BEGIN
    UPDATE links SET said = (SELECT entry FROM tool_entries WHERE id = old.id) WHERE tool_id = old.id AND said IS NULL;
END;

CREATE TABLE trials (
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    uid TEXT NOT NULL,
    position INTEGER NOT NULL,
    deleted_at INTEGER,
    -- It outlives the tool, whose id no other gets. NULL with a name that a linked file gave and no tool has had.
    tool_id INTEGER,
    -- NULL where no tool should be called.
    tool_name TEXT,
    definition TEXT NOT NULL,
    PRIMARY KEY (toolset_id, uid)
) STRICT;
CREATE INDEX trials_in_order ON trials (toolset_id, position);
CREATE INDEX trials_by_tool ON trials (tool_id);
CREATE INDEX trials_by_tool_name ON trials (toolset_id, tool_name);

-- Several rows may name one keyring item, which goes with the last of them.
CREATE TABLE new_secrets (
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    slot TEXT NOT NULL,
    tool_id INTEGER REFERENCES tools ON DELETE CASCADE,
    origins TEXT NOT NULL,
    -- The name of a keyring item, or the value under AES-256-GCM, or neither for a value that is lost.
    item TEXT,
    sealed BLOB,
    -- Set where the value is tokens that Tooldesk got, and not a secret that the user gave.
    token_facts TEXT,
    PRIMARY KEY (toolset_id, slot)
) STRICT;
INSERT INTO new_secrets SELECT *, NULL FROM secrets;
DROP TRIGGER secret_deleted;
DROP TABLE secrets;
ALTER TABLE new_secrets RENAME TO secrets;
CREATE INDEX secrets_by_tool ON secrets (tool_id);
CREATE INDEX secrets_by_item ON secrets (item);
CREATE TRIGGER secret_deleted AFTER DELETE ON secrets
WHEN old.item IS NOT NULL AND NOT EXISTS (SELECT 1 FROM secrets WHERE item = old.item) BEGIN
    INSERT OR IGNORE INTO discarded_items VALUES (old.item);
END;

-- Grows with each change to the toolset's secrets.
ALTER TABLE toolsets ADD COLUMN secrets_turn INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER secret_added AFTER INSERT ON secrets BEGIN
    UPDATE toolsets SET secrets_turn = secrets_turn + 1 WHERE id = new.toolset_id;
END;
CREATE TRIGGER secret_removed AFTER DELETE ON secrets BEGIN
    UPDATE toolsets SET secrets_turn = secrets_turn + 1 WHERE id = old.toolset_id;
END;

CREATE TABLE fingerprints (
    toolset_id INTEGER PRIMARY KEY REFERENCES toolsets ON DELETE CASCADE,
    -- The `secrets_turn` that they are all of, or -1 if some secret could not be read.
    turn INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;

CREATE TABLE models (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    definition TEXT NOT NULL
) STRICT;

-- Its `item` and `sealed` are as in `secrets`.
CREATE TABLE model_keys (
    model_id TEXT PRIMARY KEY REFERENCES models (id) ON DELETE CASCADE,
    item TEXT,
    sealed BLOB
) STRICT;
CREATE TRIGGER model_key_deleted AFTER DELETE ON model_keys WHEN old.item IS NOT NULL BEGIN
    INSERT OR IGNORE INTO discarded_items VALUES (old.item);
END;

-- A run's start in microseconds, made unique. History is in this order, and the search index is keyed by it.
ALTER TABLE runs ADD COLUMN moment INTEGER NOT NULL DEFAULT 0;
DROP INDEX runs_by_toolset;
DROP INDEX failed_runs;
UPDATE runs SET moment = ranked.moment FROM (
    SELECT id, row_number() OVER in_time + max(gap) OVER in_time AS moment FROM (
        SELECT id, started_at, started_at * 1000 - row_number() OVER (ORDER BY started_at, id) AS gap
        FROM (SELECT id, summary ->> 'started_at' AS started_at FROM runs)
    ) WINDOW in_time AS (ORDER BY started_at, id)
) AS ranked WHERE runs.id = ranked.id;
CREATE UNIQUE INDEX runs_in_order ON runs (moment);
CREATE INDEX runs_by_toolset ON runs (toolset_id, moment);
CREATE INDEX failed_runs ON runs (moment, toolset_id) WHERE failed;

ALTER TABLE run_tools ADD COLUMN moment INTEGER NOT NULL DEFAULT 0;
DROP INDEX run_tools_by_tool;
UPDATE run_tools SET moment = (SELECT moment FROM runs WHERE id = run_id);
CREATE INDEX run_tools_by_tool ON run_tools (tool_id, moment);

INSERT INTO run_search (run_search) VALUES ('delete-all');
DROP TRIGGER run_deleted;
CREATE TRIGGER run_deleted AFTER DELETE ON runs BEGIN
    UPDATE history_size SET bytes = bytes - old.bytes;
    DELETE FROM run_search WHERE rowid = old.moment;
END;

-- Runs on their way and the latest to end, which are not in `runs` yet. Their ids come from its sequence.
CREATE TABLE unfiled_runs (
    run_id INTEGER PRIMARY KEY,
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    tools TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
INSERT INTO sqlite_sequence SELECT 'runs', 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'runs');

-- The clock's time when the delivery was last written. A clock that is now behind it has been set back.
ALTER TABLE deliveries ADD COLUMN saved_at INTEGER NOT NULL DEFAULT 0;
UPDATE deliveries SET saved_at = (SELECT moment / 1000 FROM runs WHERE id = run_id);

-- A delivery's end, uncut, for a caller that waits while another process makes the last attempt. Its reader deletes it.
CREATE TABLE handovers (
    call_id TEXT PRIMARY KEY,
    body TEXT NOT NULL
) STRICT;

-- A platform sent its request. Its summary is an `IncomingRow`, and it is not in the search index.
ALTER TABLE runs ADD COLUMN incoming INTEGER NOT NULL DEFAULT 0;
CREATE INDEX incoming_runs ON runs (toolset_id, moment, bytes) WHERE incoming;

-- A toolset whose definitions are a file's. The vault's are then a copy of the last good state.
CREATE TABLE linked_files (
    toolset_id INTEGER PRIMARY KEY REFERENCES toolsets ON DELETE CASCADE,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    turn INTEGER NOT NULL,
    state TEXT NOT NULL,
    consents TEXT NOT NULL
) STRICT;

-- A trial's latest runs and earlier scores. `model` is a digest of the model's API, URL and name.
CREATE TABLE trial_results (
    toolset_id INTEGER NOT NULL,
    model TEXT NOT NULL,
    language TEXT NOT NULL,
    trial TEXT NOT NULL,
    -- The digests of its rows in `trial_definitions`.
    rests_on TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (toolset_id, model, language, trial),
    FOREIGN KEY (toolset_id, trial) REFERENCES trials ON DELETE CASCADE
) STRICT;
CREATE INDEX trial_results_by_trial ON trial_results (toolset_id, trial);

-- Each tool's digest at the time of some result.
CREATE TABLE trial_definitions (
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    digest TEXT NOT NULL,
    definitions TEXT NOT NULL,
    PRIMARY KEY (toolset_id, digest)
) STRICT;

-- The `tools` of a request to a model, once for all the runs that sent it.
CREATE TABLE trial_offers (
    toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
    digest TEXT NOT NULL,
    tools TEXT NOT NULL,
    PRIMARY KEY (toolset_id, digest)
) STRICT;

CREATE TABLE trial_runs (
    toolset_id INTEGER NOT NULL,
    model TEXT NOT NULL,
    language TEXT NOT NULL,
    trial TEXT NOT NULL,
    number INTEGER NOT NULL,
    offer TEXT NOT NULL,
    run TEXT NOT NULL,
    PRIMARY KEY (toolset_id, model, language, trial, number),
    FOREIGN KEY (toolset_id, model, language, trial) REFERENCES trial_results ON DELETE CASCADE,
    FOREIGN KEY (toolset_id, offer) REFERENCES trial_offers ON DELETE CASCADE
) STRICT;
CREATE INDEX trial_runs_by_offer ON trial_runs (toolset_id, offer);
