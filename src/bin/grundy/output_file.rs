//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::draft::{Draft, directory_of};
use crate::exit::{Failure, Result};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
const PART_BYTES: u64 = 4 << 20;

/// A place for a result, known to be writable before the work begins.
pub struct OutputFile {
    path: PathBuf,
    target: Target,
}

enum Target {
    /// A regular file, present or not, with the links to it followed.
    Replace(PathBuf),
    /// A device, a pipe or an open descriptor, which must not be replaced.
    Stream(File),
}

/// Whether `path` is a name for standard output.
pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path.as_os_str() == *name)
}

/// Refuses an output that would replace the file that was read.
pub fn protect(input: &Path, what: &str, output: &Path) -> Result<()> {
    match (fs::canonicalize(input), fs::canonicalize(output)) {
        (Ok(read), Ok(written)) if read == written && read.is_file() => Err(Failure::input(
            format!("`{}` is the {what} itself: name another file", output.display()),
        )),
        _ => Ok(()),
    }
}

impl OutputFile {
    pub fn prepare(path: &Path) -> Result<Self> {
        let target = Target::of(path).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), target })
    }

    /// Keeps what `fill` writes only if it succeeds.
    pub fn write(self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>) -> Result<()> {
        match self.target {
            Target::Stream(mut stream) => fill(&mut stream),
            Target::Replace(_) => self.write_seeking(|out| fill(out)),
        }
    }

    pub fn can_seek(&self) -> bool {
        matches!(self.target, Target::Replace(_))
    }

    /// The same, for a file that [`Self::can_seek`].
    pub fn write_seeking<T>(self, fill: impl FnOnce(&mut Eager) -> Result<T>) -> Result<T> {
        let failed = |error: io::Error| unwritable(&self.path, &error);
        let Target::Replace(path) = &self.target else {
            return Err(failed(io::ErrorKind::NotSeekable.into()));
        };
        let draft = Draft::beside(path).map_err(failed)?;
        if let Ok(old) = fs::metadata(path) {
            draft.file.set_permissions(old.permissions()).map_err(failed)?;
        }
        let filled = fill(&mut Eager { file: &draft.file, sent: 0, waiting: 0 })?;
        draft.file.sync_data().map_err(failed)?;
        draft.persist(path).map_err(failed)?;
        Ok(filled)
    }
}

/// Has the disk start on each part of a long file at once, so that little is left to wait for at
/// the end.
pub struct Eager<'a> {
    file: &'a File,
    sent: u64,
    waiting: u64,
}

impl Write for Eager<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.waiting += written as u64;
        if self.waiting >= PART_BYTES {
            // Linux takes this advice as the sign to start writing. It is free to ignore it.
            #[cfg(target_os = "linux")]
            let _ = {
                use rustix::fs::{Advice, fadvise};
                fadvise(self.file, self.sent, self.waiting.try_into().ok(), Advice::DontNeed)
            };
            self.sent += std::mem::take(&mut self.waiting);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Eager<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        (self.sent, self.waiting) = (self.file.seek(to)?, 0);
        Ok(self.sent)
    }
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        let open = || File::options().append(true).open(path);
        let exists = match fs::metadata(path) {
            Ok(entry) if entry.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(entry) if !entry.is_file() => return open().map(Self::Stream),
            Ok(_) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        let mut real = path.to_owned();
        for _ in 0..MAX_LINKS {
            if real.starts_with("/dev/fd") || real.starts_with("/proc/self/fd") {
                return open().map(Self::Stream);
            }
            let Ok(next) = fs::read_link(&real) else { break };
            real = directory_of(&real).join(next);
        }
        if real.file_name().is_none() || real.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is not the name of a file"));
        }
        if exists {
            // Renaming would get past the protection of a read-only file.
            open()?;
        }
        // Only a trial: a named draft kept through a long computation would outlive an interruption.
        Draft::beside(&real)?;
        Ok(Self::Replace(real))
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot write `{}`: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_midway_leaves_the_old_file_and_nothing_else() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("values.csv");
        fs::write(&path, "old").unwrap();
        let Ok(file) = OutputFile::prepare(&path) else { panic!("the path was refused") };
        let outcome = file.write(|out| {
            out.write_all(b"half").unwrap();
            Err(Failure::input("stopped"))
        });
        assert!(outcome.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
