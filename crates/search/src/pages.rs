//! Memory for large tables, straight from the system.

use grundy_base::{Budget, Error, Result};
use memmap2::{MmapMut, MmapOptions};

/// Zeros, aligned to a page. The system provides a page when it is first touched.
pub fn zeroed(bytes: u64) -> Result<MmapMut> {
    let map = MmapOptions::new().len(bytes.max(1) as usize).no_reserve_swap().map_anon();
    let map = map.map_err(|cause| {
        let size = Budget::show_bytes(bytes as f64);
        Error::limit(format!("the system cannot provide {size} of memory: {cause}"))
    })?;
    // Sweeps jump between far-apart lines, so small pages cost much. The advice may be ignored.
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Ok(map)
}
