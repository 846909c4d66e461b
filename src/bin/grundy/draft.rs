//! A file that is being written, and vanishes unless it is given its name.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

pub struct Draft {
    pub file: File,
    /// `None` for a file without a name, which even a killed program does not leave behind.
    hidden: Option<TempPath>,
}

impl Draft {
    /// A draft in the directory of `path`, with the permissions of any new file.
    pub fn beside(path: &Path) -> io::Result<Self> {
        if let Some(file) = unnamed::create(directory_of(path)) {
            return Ok(Self { file, hidden: None });
        }
        let (file, hidden) = hide_beside(path, |hidden| File::create_new(hidden))?.into_parts();
        Ok(Self { file, hidden: Some(hidden) })
    }

    /// Replaces `path` in one step.
    pub fn persist(self, path: &Path) -> io::Result<()> {
        let hidden = match self.hidden {
            Some(hidden) => hidden,
            // A link cannot replace a file; only a rename can.
            None => hide_beside(path, |hidden| unnamed::link(&self.file, hidden))?.into_temp_path(),
        };
        hidden.persist(path).map_err(|error| error.error)
    }
}

pub fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn hide_beside<F>(
    path: &Path,
    create: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    Builder::new().prefix(".grundy-").make_in(directory_of(path), create)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::path::PathBuf;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, io};

    /// `None` where the file system has no such files, or `/proc` is not there to link them by.
    pub fn create(directory: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(directory, flags, Mode::from_raw_mode(0o666)).ok()?);
        descriptor(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, descriptor(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn descriptor(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;

    #[test]
    fn a_draft_has_no_name_where_the_file_system_allows_it() {
        let directory = tempfile::tempdir().unwrap();
        let entries = || fs::read_dir(directory.path()).unwrap().count();
        let path = directory.path().join("values.csv");
        let mut draft = Draft::beside(&path).unwrap();
        draft.file.write_all(b"whole").unwrap();
        assert_eq!(entries(), usize::from(unnamed::create(directory.path()).is_none()));
        draft.persist(&path).unwrap();
        assert_eq!((fs::read_to_string(&path).unwrap().as_str(), entries()), ("whole", 1));
    }
}
