-- AUTOINCREMENT keeps ids from being reused: history and other processes may still hold them.
CREATE TABLE toolsets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  version INTEGER NOT NULL DEFAULT 1,
  definition TEXT NOT NULL
) STRICT;

CREATE TABLE tools (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
  name TEXT NOT NULL,
  version INTEGER NOT NULL DEFAULT 1,
  signed INTEGER NOT NULL,
  definition TEXT NOT NULL,
  cases TEXT NOT NULL,
  UNIQUE (toolset_id, name)
) STRICT;

-- Apart from the definitions, so that listing and searching decrypt no schemas.
CREATE TABLE tool_listing (
  tool_id INTEGER PRIMARY KEY REFERENCES tools ON DELETE CASCADE,
  toolset_id INTEGER NOT NULL,
  summary TEXT NOT NULL,
  lowercase_text TEXT NOT NULL
) STRICT;
CREATE INDEX tool_listing_by_toolset ON tool_listing (toolset_id);

CREATE TABLE tool_versions (
  tool_id INTEGER NOT NULL REFERENCES tools ON DELETE CASCADE,
  version INTEGER NOT NULL,
  replaced_at INTEGER NOT NULL,
  definition TEXT NOT NULL,
  PRIMARY KEY (tool_id, version)
) STRICT;

CREATE TABLE secrets (
  toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
  slot TEXT NOT NULL,
  tool_id INTEGER REFERENCES tools ON DELETE CASCADE,
  origins TEXT NOT NULL,
  -- The name of a keyring item, or the value under AES-256-GCM, or neither for a value that is lost.
  item TEXT UNIQUE,
  sealed BLOB,
  PRIMARY KEY (toolset_id, slot)
) STRICT;
CREATE INDEX secrets_by_tool ON secrets (tool_id);

-- Keyring items that wait to be deleted, which may happen only after the commit.
CREATE TABLE discarded_items (item TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER secret_deleted AFTER DELETE ON secrets WHEN old.item IS NOT NULL BEGIN
  INSERT INTO discarded_items VALUES (old.item);
END;

CREATE TABLE notes (
  toolset_id INTEGER REFERENCES toolsets ON DELETE CASCADE,
  tool_id INTEGER REFERENCES tools ON DELETE CASCADE,
  key TEXT NOT NULL,
  value TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_owner ON notes (tool_id, toolset_id, key);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  toolset_id INTEGER NOT NULL REFERENCES toolsets ON DELETE CASCADE,
  failed INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  -- Searched when the text is too short for trigrams.
  lowercase_brief TEXT NOT NULL,
  summary TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_toolset ON runs (toolset_id);
CREATE INDEX failed_runs ON runs (id, toolset_id) WHERE failed;

CREATE TABLE run_bodies (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  body TEXT NOT NULL
) STRICT;

-- No reference to tools: history outlives them.
CREATE TABLE run_tools (
  run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  position INTEGER NOT NULL,
  tool_id INTEGER NOT NULL,
  PRIMARY KEY (run_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX run_tools_by_tool ON run_tools (tool_id, run_id);

CREATE VIRTUAL TABLE run_search USING fts5(text, content = '', contentless_delete = 1, tokenize = 'trigram');

CREATE TABLE history_size (bytes INTEGER NOT NULL, limit_bytes INTEGER) STRICT;
INSERT INTO history_size VALUES (0, NULL);
CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN
  UPDATE history_size SET bytes = bytes + new.bytes;
END;
CREATE TRIGGER run_deleted AFTER DELETE ON runs BEGIN
  UPDATE history_size SET bytes = bytes - old.bytes;
  DELETE FROM run_search WHERE rowid = old.id;
END;

CREATE TABLE deliveries (
  run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
  toolset_id INTEGER NOT NULL,
  tool_id INTEGER NOT NULL,
  due_at INTEGER,
  state TEXT NOT NULL
) STRICT;
