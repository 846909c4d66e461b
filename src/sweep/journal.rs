//! The file of a sweep: rows are added as they come, and a later run goes on from them.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::mem;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::row::Key;
use super::{Family, Member, Row, RowFormat, Sheet, Source};
use crate::output::{Contents, keep_apart, spare};
use crate::query::Query;
use crate::words::printable;
use crate::{Error, Result};

/// An open file of rows, locked against other sweeps. The last row of a member counts.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    file: File,
    sheet: Sheet,
    rows: Vec<Row>,
    places: HashMap<Key, usize>,
    /// The members whose rows were written before their games gained claims or said `for all`.
    from_earlier: HashSet<Key>,
    /// Whether the file has more than the whole lines of `rows`.
    untidy: bool,
}

impl Journal {
    /// Creates the file or reads it. One that is not of this sweep is refused and left as it is.
    pub fn open(path: &Path, format: RowFormat, query: &Query, family: &Family) -> Result<Self> {
        keep_apart(&family.files(), &[(path.to_owned(), "the rows")])?;
        spare(path, Contents::Rows)?;
        let (file, bytes) = claim(path).map_err(|error| Error::unwritable(path, &error))?;
        let refuse = |cause: String| {
            Error::input(format!("cannot go on with `{}`: {cause}", path.display()))
                .hint("the file is left as it is; name another one, or remove it")
        };
        let sheet = Sheet::new(format, query.command, family.parameters());
        let rows = sheet.read(&grundy_language::decode(&bytes)).map_err(refuse)?;
        if let Some(other) = rows.iter().find(|row| !row.query.is_same_as(query)) {
            let asked = serde_json::to_string(&other.query).unwrap_or_default();
            return Err(refuse(format!("it answers another question, {asked}")));
        }

        // A name stands for one text in the whole file, whichever members are asked for now.
        let forms = family.sources().iter().map(|now| (&*now.name, (now, now.earlier())));
        let forms: HashMap<&str, _> = forms.collect();
        let (mut kept, mut from_earlier) = (Vec::new(), HashSet::new());
        for row in rows {
            let fits = |source: &Source| source.digest(query, &row.set) == row.rules_sha256;
            match forms.get(row.game.as_str()).filter(|(now, _)| !fits(now)) {
                None => from_earlier.remove(&row.key()),
                Some((_, earlier)) if fits(earlier) => from_earlier.insert(row.key()),
                Some(_) if row.stands(false) => {
                    let game = printable(&row.game);
                    return Err(refuse(format!("what it says of `{game}` is about other rules")));
                }
                // This holds no answer, only the mistake that has been mended since.
                Some(_) => continue,
            };
            kept.push(row);
        }

        // A link must stay one when the file is replaced.
        let path = fs::canonicalize(path).map_err(|error| Error::unwritable(path, &error))?;
        let (places, untidy) = (HashMap::new(), false);
        let mut journal =
            Self { path, file, sheet, rows: Vec::new(), places, from_earlier, untidy };
        kept.into_iter().for_each(|row| journal.keep(row));
        if journal.text().as_bytes() != bytes {
            journal.rewrite()?;
        }
        Ok(journal)
    }

    /// The stored row of a member, unless it is to be asked again: after bad input or a lost worker,
    /// and with `retry` also where there was no answer. So it is if the claims have grown.
    pub fn answer(&self, member: &Member, retry: bool) -> Option<&Row> {
        let row = &self.rows[*self.places.get(&member.key())?];
        let is_outgrown = self.from_earlier.contains(&row.key()) && member.has_outgrown(&row.query);
        (row.stands(retry) && !is_outgrown).then_some(row)
    }

    /// The row is on the disk when this returns.
    pub fn append(&mut self, row: Row) -> Result<()> {
        let line = self.sheet.line(&row);
        let written = self.file.write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        written.map_err(|error| Error::unwritable(&self.path, &error))?;
        self.keep(row);
        Ok(())
    }

    /// Leaves one row for each member, in the order of the family, after those of other members.
    pub fn close(mut self, family: &Family) -> Result<()> {
        let ranks: HashMap<Key, usize> = family.members().map(|m| m.key()).zip(0..).collect();
        let rank = |row: &Row| ranks.get(&row.key()).copied();
        if self.untidy || !self.rows.is_sorted_by_key(rank) {
            self.rows.sort_by_cached_key(rank);
            self.rewrite()?;
        }
        Ok(())
    }

    fn keep(&mut self, row: Row) {
        let place = *self.places.entry(row.key()).or_insert(self.rows.len());
        match self.rows.get_mut(place) {
            Some(earlier) => (*earlier, self.untidy) = (row, true),
            None => self.rows.push(row),
        }
    }

    fn text(&self) -> String {
        self.rows.iter().fold(self.sheet.header(), |text, row| text + &self.sheet.line(row))
    }

    /// Replaces the file in one step, by one that is locked already.
    fn rewrite(&mut self) -> Result<()> {
        let mut replace = || {
            let mut draft = tempfile::NamedTempFile::new_in(self.path.with_file_name(""))?;
            lock(draft.as_file())?;
            draft.as_file().set_permissions(self.file.metadata()?.permissions())?;
            draft.write_all(self.text().as_bytes())?;
            draft.as_file().sync_data()?;
            let (file, name) = draft.into_parts();
            // Windows replaces no open file, so there a sweep that slips in makes this one fail.
            // Elsewhere the old file has to stay locked until it has lost its name.
            let _locked = Some(mem::replace(&mut self.file, file)).filter(|_| !cfg!(windows));
            io::Result::Ok(name.persist(&self.path)?)
        };
        replace().map_err(|error| Error::unwritable(&self.path, &error))?;
        self.untidy = false;
        Ok(())
    }
}

/// Opens, locks and reads the file.
fn claim(path: &Path) -> io::Result<(File, Vec<u8>)> {
    if fs::metadata(path).is_ok_and(|entry| !entry.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    lock(&file)?;
    // Another sweep may have replaced the file between the two steps.
    if Handle::from_file(file.try_clone()?)? != Handle::from_path(path)? {
        return Err(in_use());
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok((file, bytes))
}

/// Some network file systems have no locks. A sweep must still run there.
fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use()),
        _ => Ok(()),
    }
}

fn in_use() -> io::Error {
    io::Error::other("another sweep is writing to it")
}
