//! The limits of a rule file, and the refusals that name them.

use grundy_base::Error;

/// No rule file may be larger than this.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Of brackets, prefix operators and binders, as written.
pub(crate) const MAX_NESTING: usize = 200;
pub(crate) const MAX_COORDINATES: usize = 64;
/// Of the rules, once `def`s and loops are expanded.
pub(crate) const MAX_TERMS: u64 = 1_000_000;
/// Of one expression, once `def`s and loops are expanded.
pub(crate) const MAX_DEPTH: u32 = 1000;

pub(crate) fn too_nested() -> Error {
    Error::input(format!("the nesting is deeper than the limit of {MAX_NESTING}"))
}

pub(crate) fn too_deep() -> Error {
    Error::too_large(format!("once expanded, this is nested deeper than the limit of {MAX_DEPTH}"))
}

pub(crate) fn too_many_terms() -> Error {
    Error::too_large("expanding `def`s, loops and constants passes the limit of a million terms")
}
