//! The files of a checkpoint: a lock, the state, and the next one while it is written.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

use grundy_base::{Error, Result};

use crate::Writer;

const LOCK: &str = "grundy.lock";
const STATE: &str = "grundy.checkpoint";
const TEMPORARY: &str = "grundy.draft";
pub const FILES: [&str; 3] = [LOCK, STATE, TEMPORARY];

pub const TITLE: &str = "grundy checkpoint ";
const VERSION: u32 = 1;
const CHECKSUM_BYTES: u64 = 4;
const BUFFER_BYTES: usize = 1 << 18;

/// The part of the file between its first line and its checksum.
pub type Contents = Take<BufReader<File>>;

pub struct Directory {
    path: PathBuf,
    // The system releases the lock however the process ends.
    _lock: File,
}

fn first_line() -> String {
    format!("{TITLE}{VERSION}\n")
}

impl Directory {
    pub fn lock(path: &Path) -> Result<Self> {
        let name = path.display();
        let unusable =
            |cause| Error::input(format!("cannot keep a checkpoint in `{name}`: {cause}"));
        if path.as_os_str().is_empty() || path.exists() && !path.is_dir() {
            return Err(unusable("it is not a directory".to_owned()));
        }
        // Windows cannot lock a file that is open only to append.
        let open = |()| File::options().read(true).append(true).create(true).open(path.join(LOCK));
        let lock = fs::create_dir_all(path).and_then(open).map_err(|e| unusable(e.to_string()))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(unusable("another run is using it".to_owned())),
            Err(TryLockError::Error(error)) => Err(unusable(format!("it takes no lock: {error}"))),
        }
    }

    pub fn name(&self) -> impl std::fmt::Display {
        self.path.display()
    }

    pub fn refusal(&self, cause: &str) -> Error {
        Error::input(format!("cannot go on with the checkpoint in `{}`: {cause}", self.name()))
            .hint("it is left as it is; to start afresh, name another directory or remove this one")
    }

    pub fn unreadable(&self, error: &io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => self.refusal("it is damaged"),
            _ => self.refusal(&error.to_string()),
        }
    }

    /// `false` if there is no state yet. One of another version or with a wrong checksum is an error.
    pub fn holds_sound_state(&self) -> Result<bool> {
        match fs::metadata(self.path.join(STATE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            Ok(entry) if !entry.is_file() => return Err(self.refusal("it is not a regular file")),
            _ => {}
        }
        match self.fault().map_err(|error| self.unreadable(&error))? {
            Some(fault) => Err(self.refusal(&fault)),
            None => Ok(true),
        }
    }

    fn fault(&self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        BufReader::new(File::open(self.path.join(STATE))?.take(64)).read_until(b'\n', &mut line)?;
        if line != first_line().as_bytes() {
            let line = String::from_utf8_lossy(&line);
            let version = line.strip_prefix(TITLE).and_then(|rest| rest.trim().parse::<u32>().ok());
            return Ok(Some(match version.filter(|&version| version > VERSION) {
                Some(later) => format!("it has version {later}, from a later grundy"),
                None => "it is damaged".to_owned(),
            }));
        }
        let (mut contents, mut checksum) = (self.open_contents()?, crc32fast::Hasher::new());
        checksum.update(&line);
        while let piece @ [_, ..] = contents.fill_buf()? {
            checksum.update(piece);
            let length = piece.len();
            contents.consume(length);
        }
        let mut stored = [0; CHECKSUM_BYTES as usize];
        contents.into_inner().read_exact(&mut stored)?;
        let differs = stored != checksum.finalize().to_le_bytes();
        Ok(differs.then(|| "it is damaged, for its checksum is wrong".to_owned()))
    }

    pub fn contents(&self) -> Result<Contents> {
        self.open_contents().map_err(|error| self.unreadable(&error))
    }

    fn open_contents(&self) -> io::Result<Contents> {
        let mut file = File::open(self.path.join(STATE))?;
        let start = file.seek(SeekFrom::Start(first_line().len() as u64))?;
        let length = file.metadata()?.len().saturating_sub(start + CHECKSUM_BYTES);
        Ok(BufReader::with_capacity(BUFFER_BYTES, file).take(length))
    }

    /// Finds out before the work, and not after it, that nothing can be saved here. It also clears
    /// away what a run that was killed has half written.
    pub fn try_writing(&self) -> Result<()> {
        let temporary = self.path.join(TEMPORARY);
        // If that is a link, what it points to must not be emptied.
        let _ = fs::remove_file(&temporary);
        let tried = File::create_new(&temporary).and_then(|_| fs::remove_file(&temporary));
        tried.map_err(|error| Error::input(self.unwritable(&error)))
    }

    pub fn replace(&self, fill: impl FnOnce(&mut Writer)) -> Result<()> {
        let temporary = self.path.join(TEMPORARY);
        let write = || {
            let mut out = Writer::new(File::create(&temporary)?);
            out.bytes(first_line().as_bytes());
            fill(&mut out);
            out.finish()?.sync_all()?;
            fs::rename(&temporary, self.path.join(STATE))?;
            // Where a directory cannot be synced, a power cut may bring back the state before.
            let _ = File::open(&self.path).and_then(|directory| directory.sync_all());
            Ok(())
        };
        write().map_err(|error| {
            let _ = fs::remove_file(&temporary);
            Error::limit(self.unwritable(&error))
                .hint("the last checkpoint stands: make room, and the same command goes on with it")
        })
    }

    fn unwritable(&self, error: &io::Error) -> String {
        format!("cannot write the checkpoint in `{}`: {error}", self.name())
    }
}
