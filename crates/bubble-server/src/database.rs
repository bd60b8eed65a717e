//! The one file that holds the packs and their attempts.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::ensure;
use bubble_model::Recording;
use bubble_model::attempt::{Attempt, Id};
use bubble_storage::export::Export;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};

use crate::owner::Published;
use crate::refusal::{Refusal, Result};
use crate::token;

const FORMAT: u32 = 1;
/// In bytes. It is SQLite's own.
const PAGE: i64 = 4096;
/// The bytes of attempts that are read at a time.
const CHUNK: usize = 1 << 20;

/// The order in which attempts were stored.
pub type Arrival = i64;

pub struct Database {
    connection: Mutex<Connection>,
    /// The bytes that one pack's attempts may take, so that one link cannot fill it all.
    room_for_a_pack: i64,
}

impl Database {
    pub fn open(file: &Path, mebibytes: NonZeroU32) -> anyhow::Result<Self> {
        // Closing a file drops all of a program's locks on it, so one that SQLite may have open is left alone.
        if !file.exists() {
            token::open_private(file)?;
        }
        let (mut connection, bytes) = (Connection::open(file)?, i64::from(mebibytes.get()) << 20);
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        let transaction = connection.transaction()?;
        let format: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
        ensure!(format <= FORMAT, "it was made by a newer version of Bubbleworks (format {format})");
        if format == 0 {
            transaction.execute_batch(include_str!("schema.sql"))?;
        }
        transaction.commit()?;
        // A commit is on the disk before it is acknowledged, and what is deleted is overwritten.
        for (pragma, value) in
            [("journal_mode", "WAL"), ("synchronous", "FULL"), ("foreign_keys", "ON"), ("secure_delete", "ON")]
        {
            connection.pragma_update(None, pragma, value)?;
        }
        connection.pragma_update(None, "max_page_count", bytes / PAGE)?;
        Ok(Self { connection: connection.into(), room_for_a_pack: bytes / 4 })
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A pack with the id of an earlier one takes its place, and keeps its code and its attempts.
    pub fn publish(&self, export: &Export) -> Result<Published> {
        let (mut connection, name) = (self.connection(), export.name.in_language("en"));
        let transaction = connection.transaction()?;
        let code: String = transaction.query_one(
            "INSERT INTO packs (code, id, name) VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET name = ?3 RETURNING code",
            (token::secret(), &export.id, name),
            |row| row.get(0),
        )?;
        transaction.execute("REPLACE INTO zips VALUES (?, ?)", (&code, export.zip()))?;
        for level in &export.levels {
            transaction
                .execute("INSERT OR IGNORE INTO levels VALUES (?, ?, ?)", (&code, level.stem(), level.text()))?;
        }
        transaction.commit()?;
        Ok(Published { code, id: export.id.clone(), name: name.to_owned() })
    }

    pub fn packs(&self) -> Result<Vec<Published>> {
        let connection = self.connection();
        let mut query = connection.prepare("SELECT code, id, name FROM packs ORDER BY id")?;
        Ok(query.query_map((), published)?.collect::<rusqlite::Result<_>>()?)
    }

    pub fn pack(&self, code: &str) -> Result<Published> {
        let connection = self.connection();
        let mut query = connection.prepare_cached("SELECT code, id, name FROM packs WHERE code = ?")?;
        query.query_one([code], published).optional()?.ok_or_else(Refusal::no_pack)
    }

    pub fn zip(&self, code: &str) -> Result<Vec<u8>> {
        let zip = self.connection().query_one("SELECT zip FROM zips WHERE code = ?", [code], |row| row.get(0));
        zip.optional()?.ok_or_else(Refusal::no_pack)
    }

    /// Whether a recording is of a level that some version of a pack has had.
    pub fn has_level(&self, code: &str, recording: &Recording) -> Result<bool> {
        let connection = self.connection();
        let mut query = connection.prepare_cached("SELECT 1 FROM levels WHERE code = ? AND stem = ? AND text = ?")?;
        Ok(query.exists((code, recording.stem(), recording.level_text()))?)
    }

    /// Stores some attempts with one wait for the disk, and says of each whether it is there now.
    pub fn store<'a>(&self, attempts: impl Iterator<Item = (&'a str, &'a Attempt)>) -> Result<Vec<Result<()>>> {
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        let outcomes = attempts.map(|(code, attempt)| self.store_one(&transaction, code, attempt));
        let outcomes = outcomes.collect::<rusqlite::Result<_>>()?;
        transaction.commit()?;
        Ok(outcomes)
    }

    fn store_one(&self, transaction: &Transaction, code: &str, attempt: &Attempt) -> rusqlite::Result<Result<()>> {
        let (tester, id, line) = (attempt.tester.to_string(), attempt.id.to_string(), attempt.to_line());
        let mut known = transaction
            .prepare_cached("SELECT 1 FROM attempts WHERE code = ? AND tester = ? AND id = ? AND revision >= ?")?;
        if known.exists((code, &tester, &id, attempt.revision))? {
            return Ok(Ok(()));
        }
        let mut size = transaction.prepare_cached("SELECT bytes FROM packs WHERE code = ?")?;
        match size.query_one([code], |row| row.get::<_, i64>(0)).optional()? {
            None => return Ok(Err(Refusal::no_pack())),
            Some(bytes) if bytes >= self.room_for_a_pack => {
                return Ok(Err(Refusal::full("this pack's share of the server")));
            }
            Some(_) => {}
        }
        transaction
            .prepare_cached("DELETE FROM attempts WHERE code = ? AND tester = ? AND id = ?")?
            .execute((code, &tester, &id))?;
        transaction
            .prepare_cached("INSERT INTO attempts (code, tester, id, revision, line) VALUES (?, ?, ?, ?, ?)")?
            .execute((code, &tester, &id, attempt.revision, line))?;
        Ok(Ok(()))
    }

    pub fn latest(&self, code: &str) -> Result<Arrival> {
        self.pack(code)?;
        let query = "SELECT coalesce(max(arrival), 0) FROM attempts WHERE code = ?";
        Ok(self.connection().query_one(query, [code], |row| row.get(0))?)
    }

    /// The next few attempts that arrived after some other, as lines, and when the last of them did.
    pub fn attempts_after(&self, code: &str, after: Arrival) -> Result<Option<(String, Arrival)>> {
        let connection = self.connection();
        let mut query = connection
            .prepare_cached("SELECT arrival, line FROM attempts WHERE code = ? AND arrival > ? ORDER BY arrival")?;
        let (mut rows, mut lines, mut last) = (query.query((code, after))?, String::new(), None);
        while lines.len() < CHUNK
            && let Some(row) = rows.next()?
        {
            last = Some(row.get(0)?);
            lines += &row.get::<_, String>(1)?;
        }
        Ok(last.map(|last| (lines, last)))
    }

    /// With no tester, the pack itself goes too.
    pub fn delete(&self, code: &str, tester: Option<Id>) -> Result<()> {
        self.pack(code)?;
        let connection = self.connection();
        match tester {
            Some(tester) => {
                connection.execute("DELETE FROM attempts WHERE code = ? AND tester = ?", (code, tester.to_string()))
            }
            None => connection.execute("DELETE FROM packs WHERE code = ?", [code]),
        }?;
        // The log would keep a copy.
        Ok(connection.pragma_update(None, "wal_checkpoint", "TRUNCATE")?)
    }
}

fn published(row: &rusqlite::Row) -> rusqlite::Result<Published> {
    Ok(Published { code: row.get(0)?, id: row.get(1)?, name: row.get(2)? })
}
