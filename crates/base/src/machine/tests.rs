//! The limits, read from files that are made up.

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
        let files =
            [("/proc/self/cgroup", group), ("/proc/self/mountinfo", &*mounts), (file, "4096\n")];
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
        ("/proc/self/limits", "Max data size  unlimited\nMax address space  314572800  unlimited"),
        ("/proc/self/status", "VmSize:\t 20480 kB\nVmData:\t 1024 kB\n"),
    ]);
    assert_eq!(capped.mappable(), Some(280 * MIB));
    let stacks = capped.prover_stack() + (1 + capped.most_threads()) * capped.stack();
    assert!((200 * MIB..280 * MIB).contains(&(capped.default_memory() + stacks as u64)));
}
