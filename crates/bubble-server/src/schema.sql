-- Format 1. A pack's `code` is the secret in its link.
CREATE TABLE packs (
    code TEXT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    -- Of all its attempts.
    bytes INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The latest version. It is apart, since each attempt rewrites its pack's row.
CREATE TABLE zips (
    code TEXT PRIMARY KEY REFERENCES packs ON DELETE CASCADE,
    zip BLOB NOT NULL
) STRICT;

-- The levels of every version, since an attempt may wait long on its way.
CREATE TABLE levels (
    code TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
    stem TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (code, stem, text)
) STRICT, WITHOUT ROWID;

CREATE TABLE attempts (
    -- A new revision arrives anew.
    arrival INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
    tester TEXT NOT NULL,
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    -- As in a results file.
    line TEXT NOT NULL,
    UNIQUE (code, tester, id)
) STRICT;

CREATE INDEX attempts_in_order ON attempts (code, arrival);

CREATE TRIGGER count_bytes AFTER INSERT ON attempts BEGIN
    UPDATE packs SET bytes = bytes + octet_length(new.line) WHERE code = new.code;
END;

CREATE TRIGGER uncount_bytes AFTER DELETE ON attempts BEGIN
    UPDATE packs SET bytes = bytes - octet_length(old.line) WHERE code = old.code;
END;

PRAGMA user_version = 1;
