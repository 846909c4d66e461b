//! A file that is being written. It has no name until it is whole, so that even a killed program
//! leaves nothing behind.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::directory_of;

const PART_BYTES: u64 = 4 << 20;

pub struct AtomicFile {
    file: File,
    path: PathBuf,
    sent: u64,
    waiting: u64,
}

impl AtomicFile {
    pub(super) fn of(path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(directory_of(&path))?, path, sent: 0, waiting: 0 })
    }

    pub(super) fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    /// Replaces the file in one step. Only a rename can, so the draft gets a hidden name first.
    pub(super) fn persist(self) -> io::Result<()> {
        let mut hidden = tempfile::Builder::new();
        let named = hidden.prefix(".grundy-").make_in(directory_of(&self.path), |name| {
            let (mut draft, old) = (&self.file, fs::metadata(&self.path).ok());
            let protect = |file: &File| {
                old.as_ref().map_or(Ok(()), |old| file.set_permissions(old.permissions()))
            };
            #[cfg(target_os = "linux")]
            {
                use rustix::fs::{AtFlags, CWD, linkat};
                protect(draft).and_then(|()| self.sync())?;
                let own = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(draft));
                if linkat(CWD, own, CWD, name, AtFlags::SYMLINK_FOLLOW).is_ok() {
                    return Ok(None);
                }
            }
            let copy = File::create_new(name)?;
            protect(&copy).and_then(|()| draft.rewind()).map(|()| Some(copy))
        })?;
        let (copy, name) = named.into_parts();
        if let Some(mut copy) = copy {
            io::copy(&mut &self.file, &mut copy).and_then(|_| copy.sync_data())?;
        }
        Ok(name.persist(&self.path)?)
    }
}

/// Has the disk start on each part of a long file at once, so that little is left to wait for at
/// the end.
impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.waiting += written as u64;
        if self.waiting >= PART_BYTES {
            // Linux takes this advice as the sign to start writing. It is free to ignore it.
            #[cfg(target_os = "linux")]
            let _ = {
                use rustix::fs::{Advice, fadvise};
                fadvise(&self.file, self.sent, self.waiting.try_into().ok(), Advice::DontNeed)
            };
            self.sent += std::mem::take(&mut self.waiting);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        (self.sent, self.waiting) = (self.file.seek(to)?, 0);
        Ok(self.sent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_cannot_be_given_a_name_is_copied() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("values.csv");
        // This is what file systems without unnamed files give.
        let file = tempfile::NamedTempFile::new_in(&directory).unwrap().into_file();
        let mut draft = AtomicFile { file, path: path.clone(), sent: 0, waiting: 0 };
        draft.write_all(b"whole").and_then(|()| draft.persist()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "whole");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    }
}
