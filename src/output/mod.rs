//! Every file that the command line or Python writes goes through here.
//!
//! This module is no part of the public interface.

mod atomic_file;
mod directory;
mod guard;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use atomic_file::AtomicFile;
pub use directory::{WALNUT_SCRIPT, save_export};
pub use guard::{Contents, checkpoint_files, keep_apart, spare};

use crate::{Error, Result};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A place for a result, known before the work begins to be writable and to hold nothing that must
/// be spared. A file appears whole or not at all.
pub struct OutputFile {
    path: PathBuf,
    contents: Contents,
    /// A device, a pipe or an open descriptor, which must not be replaced.
    stream: Option<File>,
}

/// Whether `path` is a name for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .iter()
        .any(|name| path.as_os_str() == *name)
}

/// Writes several files, and replaces none until all are written.
pub fn save_all(files: Vec<(OutputFile, &[u8])>) -> Result<()> {
    let mut drafts = Vec::new();
    for (file, bytes) in files {
        let failed = |error| Error::unwritable(&file.path, &error);
        if let Some(mut stream) = file.stream.as_ref() {
            stream.write_all(bytes).map_err(failed)?;
        } else {
            let mut draft = file.draft()?;
            draft.write_all(bytes).and_then(|()| draft.sync()).map_err(failed)?;
            drafts.push((file, draft));
        }
    }
    drafts.into_iter().try_for_each(|(file, draft)| file.replace_by(draft))
}

impl OutputFile {
    pub fn prepare(path: &Path, contents: Contents) -> Result<Self> {
        spare(path, contents)?;
        let stream = try_writing(path).map_err(|error| Error::unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), contents, stream })
    }

    pub fn save(self, bytes: &[u8]) -> Result<()> {
        save_all(vec![(self, bytes)])
    }

    /// Keeps what `fill` writes only if it succeeds.
    pub fn write(self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        match self.stream {
            Some(mut stream) => fill(&mut stream),
            None => self.write_seeking(|out| fill(out)),
        }
    }

    pub fn can_seek(&self) -> bool {
        self.stream.is_none()
    }

    /// The same, for a file that [`Self::can_seek`].
    pub fn write_seeking<T>(self, fill: impl FnOnce(&mut AtomicFile) -> Result<T>) -> Result<T> {
        let mut draft = self.draft()?;
        let filled = fill(&mut draft)?;
        self.replace_by(draft).map(|()| filled)
    }

    fn draft(&self) -> Result<AtomicFile> {
        let draft = match self.stream {
            Some(_) => Err(io::ErrorKind::NotSeekable.into()),
            None => AtomicFile::of(target(&self.path)),
        };
        draft.map_err(|error| Error::unwritable(&self.path, &error))
    }

    fn replace_by(self, draft: AtomicFile) -> Result<()> {
        // Someone may have saved rules there during the work.
        spare(&self.path, self.contents)?;
        draft.persist().map_err(|error| Error::unwritable(&self.path, &error))
    }
}

/// Gives the stream, if `path` is one.
fn try_writing(path: &Path) -> io::Result<Option<File>> {
    let (open, real) = (|| File::options().append(true).open(path), target(path));
    match fs::metadata(path) {
        Ok(entry) if entry.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(entry) if !entry.is_file() || is_descriptor(&real) => return open().map(Some),
        // Renaming would get past the protection of a read-only file.
        Ok(_) => drop(open()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    if real.file_name().is_none() || real.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("it is not the name of a file"));
    }
    AtomicFile::of(real).map(|_| None)
}

/// Where the links at `path` lead, whether or not a file is there yet.
fn target(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| {
        let to = fs::read_link(link).ok().filter(|_| !is_descriptor(link))?;
        Some(directory_of(link).join(to))
    };
    std::iter::successors(Some(path.to_owned()), next).take(MAX_LINKS).last().unwrap_or_default()
}

fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
