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
mod tests;
