//! What this machine can spare, under the caps that it puts on the process.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const MIB: u64 = 1 << 20;
/// For systems that do not report their memory as Linux does.
const FALLBACK_BYTES: u64 = 4 << 30;
/// What the program holds beside the computation: its code, the rules and the compiler.
const RESIDENT_BYTES: u64 = 16 * MIB;

type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// Sizes in bytes, each `None` if there is no such limit or it cannot be found out.
#[derive(Debug)]
pub struct Machine {
    total: Option<u64>,
    /// The limit of the container or batch job, which counts the pages in use.
    group: Option<u64>,
    /// What `ulimit -v` and `ulimit -d` leave. They count whole stacks, used or not.
    mappable: Option<u64>,
}

impl Machine {
    pub fn this() -> &'static Self {
        static THIS: LazyLock<Machine> =
            LazyLock::new(|| Machine::read(&|path| fs::read_to_string(path).ok()));
        &THIS
    }

    fn read(read: Read) -> Self {
        let text = |path| read(Path::new(path)).unwrap_or_default();
        let kibibytes = |text: &str, label| Some(field(text, label)?.saturating_mul(1024));
        let (limits, status) = (text("/proc/self/limits"), text("/proc/self/status"));
        let left = |(limit, used)| {
            Some(field(&limits, limit)?.saturating_sub(kibibytes(&status, used).unwrap_or(0)))
        };
        let resources = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
        Self {
            total: kibibytes(&text("/proc/meminfo"), "MemTotal:"),
            group: group_limit(read),
            mappable: resources.into_iter().filter_map(left).min(),
        }
    }

    pub fn mappable(&self) -> Option<u64> {
        self.mappable
    }

    /// The limit of the control group, if the machine has more than that.
    pub fn group(&self) -> Option<u64> {
        self.group.filter(|&bytes| self.total.is_none_or(|total| bytes < total))
    }

    /// The most that computations may count on under the caps.
    pub fn most_memory(&self) -> Option<u64> {
        let stacks = |bytes: u64| (self.stack() + self.prover_stack()) as u64 + bytes / 8;
        let mapped = self.mappable.map(|bytes| bytes.saturating_sub(stacks(bytes)) / 4 * 3);
        let resident = self.group().map(|bytes| bytes.saturating_sub(RESIDENT_BYTES) / 8 * 7);
        mapped.into_iter().chain(resident).min()
    }

    /// Three quarters of the memory of the machine, or of its control group if that is less.
    pub fn default_memory(&self) -> u64 {
        let least = self.total.into_iter().chain(self.group).min();
        let share = least.map_or(FALLBACK_BYTES, |bytes| bytes / 4 * 3);
        share.min(self.most_memory().unwrap_or(u64::MAX))
    }

    /// So many workers fill the eighth that is set aside for their stacks.
    pub fn most_threads(&self) -> usize {
        self.mappable.map_or(usize::MAX, |bytes| ((bytes / 8) as usize / self.stack()).max(1))
    }

    /// So many computations at once fit their own stacks into that eighth, beside the first.
    pub fn most_at_once(&self) -> usize {
        let each = self.stack() + self.prover_stack();
        self.mappable.map_or(usize::MAX, |bytes| 1 + (bytes / 8) as usize / each)
    }

    /// The stack for recursion over expressions. An optimised build is safe with the least size.
    pub fn stack(&self) -> usize {
        self.mappable.map_or(u64::MAX, |bytes| bytes / 512).clamp(8 * MIB, 64 * MIB) as usize
    }

    /// The stack for recursion over formulas, whose depth the prover limits to match.
    pub fn prover_stack(&self) -> usize {
        self.mappable.map_or(u64::MAX, |bytes| bytes / 64).clamp(8 * MIB, 256 * MIB) as usize
    }
}

/// The number after `label` at the start of a line.
fn field(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// The least limit of the control groups of this process. Above `memory.high` it is not killed,
/// but slowed almost to a halt.
fn group_limit(read: Read) -> Option<u64> {
    let mounts = read(Path::new("/proc/self/mountinfo")).unwrap_or_default();
    let mut limits = Vec::new();
    for line in read(Path::new("/proc/self/cgroup"))?.lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let files: &[&str] = match controllers {
            "" => &["memory.max", "memory.high"],
            _ if has_memory(controllers) => &["memory.limit_in_bytes"],
            _ => continue,
        };
        let usual = (PathBuf::from("/"), Path::new("/sys/fs/cgroup").join(controllers));
        let mounted = mounts.lines().filter_map(|mount| hierarchy(mount, controllers.is_empty()));
        for (root, directory) in mounted.chain([usual]) {
            // The limit of every enclosing control group applies too.
            for group in Path::new(group).strip_prefix(root).into_iter().flat_map(Path::ancestors) {
                let texts = files.iter().filter_map(|file| read(&directory.join(group).join(file)));
                limits.extend(texts.filter_map(|text| field(&text, "")));
            }
        }
    }
    limits.into_iter().min()
}

fn has_memory(controllers: &str) -> bool {
    controllers.split(',').any(|controller| controller == "memory")
}

/// The control group that a line of `mountinfo` mounts, and where, if it can limit memory.
fn hierarchy(mount: &str, is_version_2: bool) -> Option<(PathBuf, PathBuf)> {
    let fields = Vec::from_iter(mount.split(' '));
    let [_, _, _, root, directory, .., system, _, options] = fields[..] else { return None };
    let path = |text: &str| text.replace(r"\040", " ").replace(r"\134", r"\").into();
    let limits =
        if is_version_2 { system == "cgroup2" } else { system == "cgroup" && has_memory(options) };
    limits.then(|| (path(root), path(directory)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOTAL: (&str, &str) = ("/proc/meminfo", "MemTotal:  1048576 kB\nMemFree: 5 kB\n");

    fn machine(files: &[(&str, &str)]) -> Machine {
        Machine::read(&|path| Some(files.iter().find(|f| Path::new(f.0) == path)?.1.to_owned()))
    }

    #[test]
    fn the_tightest_control_group_wins() {
        assert_eq!(machine(&[]).default_memory(), FALLBACK_BYTES);
        assert_eq!(machine(&[TOTAL]).default_memory(), 768 * MIB);
        assert_eq!(machine(&[TOTAL]).most_memory(), None);
        let unified = machine(&[
            TOTAL,
            ("/proc/self/cgroup", "0::/job/step\n"),
            ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("/sys/fs/cgroup/job/memory.max", "419430400\n"),
        ]);
        assert_eq!((unified.default_memory(), unified.most_memory()), (300 * MIB, Some(336 * MIB)));
        let legacy = machine(&[
            ("/proc/self/cgroup", "5:cpu:/a\n4:memory:/a\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "8192\n"),
        ]);
        assert_eq!(legacy.group, Some(8192));
    }

    #[test]
    fn the_limit_that_slows_counts_like_the_one_that_kills() {
        for (high, max, least) in [("500", "max", 500), ("500", "900", 500), ("900", "700", 700)] {
            let found = machine(&[
                ("/proc/self/cgroup", "0::/job/step\n"),
                ("/sys/fs/cgroup/job/memory.high", high),
                ("/sys/fs/cgroup/job/step/memory.high", "max\n"),
                ("/sys/fs/cgroup/job/step/memory.max", max),
            ]);
            assert_eq!(found.group, Some(least));
        }
    }

    #[test]
    fn a_controller_is_found_wherever_it_is_mounted() {
        let limit = |group, mount: &str, file| {
            let mounts = format!("22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 {mount}\n");
            let files = [
                ("/proc/self/cgroup", group),
                ("/proc/self/mountinfo", &*mounts),
                (file, "4096\n"),
            ];
            machine(&files).group
        };
        let shared = "/ /sys/fs/cgroup/cpu,memory rw shared:9 - cgroup cgroup rw,cpu,memory";
        let file = "/sys/fs/cgroup/cpu,memory/a/memory.limit_in_bytes";
        assert_eq!(limit("3:cpu,memory:/a", shared, file), Some(4096));
        assert_eq!(limit("3:cpu,memory:/b", shared, file), None);
        assert_eq!(limit("3:cpu,cpuacct:/a", shared, file), None);
        // A container is shown its own part of the hierarchy.
        let part = r"/box /my\040groups rw - cgroup none rw,memory,cpu";
        let file = "/my groups/job/memory.limit_in_bytes";
        assert_eq!(limit("3:cpu,memory:/box/job", part, file), Some(4096));
        assert_eq!(limit("3:cpu,memory:/other/job", part, file), None);
        let beside = "/ /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw";
        assert_eq!(limit("0::/a", beside, "/sys/fs/cgroup/unified/a/memory.max"), Some(4096));
    }

    #[test]
    fn memory_and_stacks_fit_in_what_the_resource_limits_leave() {
        let capped = machine(&[
            TOTAL,
            (
                "/proc/self/limits",
                "Max data size  unlimited\nMax address space  314572800  unlimited",
            ),
            ("/proc/self/status", "VmSize:\t 20480 kB\nVmData:\t 1024 kB\n"),
        ]);
        assert_eq!(capped.mappable(), Some(280 * MIB));
        let stacks = capped.prover_stack() + (1 + capped.most_threads()) * capped.stack();
        assert!((200 * MIB..280 * MIB).contains(&(capped.default_memory() + stacks as u64)));
    }
}
