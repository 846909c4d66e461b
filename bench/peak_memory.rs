//! The peak memory of a child process, which the standard library does not report.

use std::io;
use std::process::{Child, ExitStatus};

/// Waits for the child, and gives its peak resident size in bytes where the system tells it.
/// Linux counts from the size of this process, so a few megabytes is the least it can show.
#[cfg(unix)]
#[allow(unsafe_code, reason = "wait4 is the only call that gives the usage of one child")]
pub fn wait(child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
    use std::os::unix::process::ExitStatusExt;

    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zeros are a valid value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals, and the child is ours alone to wait for.
    if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((ExitStatus::from_raw(status), Some(usage.ru_maxrss as u64 * unit)))
}

#[cfg(not(unix))]
pub fn wait(mut child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
    Ok((child.wait()?, None))
}
