//! What this machine can spare.

use std::fs;
use std::path::Path;

/// For systems that do not report their memory as Linux does.
const FALLBACK_BYTES: u64 = 4 << 30;

/// Three quarters of the memory of the machine, or of its container or batch job if that is less.
pub(crate) fn default_memory() -> u64 {
    let read = |path: &Path| fs::read_to_string(path).ok();
    memory(&read).map_or(FALLBACK_BYTES, |bytes| bytes / 4 * 3)
}

fn memory(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let report = read(Path::new("/proc/meminfo"))?;
    let total = report.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    let mut least = total.split_whitespace().next()?.parse::<u64>().ok()?.saturating_mul(1024);

    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        // The limit of every enclosing control group applies too.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read(&Path::new(root).join(group).join(file));
            least = least.min(limit.and_then(|text| text.trim().parse().ok()).unwrap_or(u64::MAX));
        }
    }
    Some(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn memory_with(files: &[(&str, &str)]) -> Option<u64> {
        memory(&|path| Some(files.iter().find(|file| Path::new(file.0) == path)?.1.to_owned()))
    }

    #[test]
    fn the_tightest_limit_wins() {
        let machine = ("/proc/meminfo", "MemTotal:  1000 kB\nMemFree: 5 kB\n");
        assert_eq!(memory_with(&[]), None);
        assert_eq!(memory_with(&[machine]), Some(1_024_000));
        let unified = [
            machine,
            ("/proc/self/cgroup", "0::/job/step\n"),
            ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("/sys/fs/cgroup/job/memory.max", "4096\n"),
        ];
        assert_eq!(memory_with(&unified), Some(4096));
        let legacy = [
            machine,
            ("/proc/self/cgroup", "5:cpu:/a\n4:memory:/a\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "8192\n"),
        ];
        assert_eq!(memory_with(&legacy), Some(8192));
    }
}
