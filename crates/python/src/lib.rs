//! `grundy._native`, on which the classes in `python/grundy` are built.
//!
//! Questions cross as the JSON of `grundy::query`, with numbers of any size as decimal text, and
//! results as the JSON and the text of `grundy::report`. `python/grundy/_native.pyi` has the
//! signatures.

mod answer;
mod certificate;
mod design;
mod game;
mod limits;
mod minimog;
mod output;
mod picture;
mod sweep;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        certificate::Certificate,
        design::Design,
        game::{Game, catalogue, commands, find},
        limits::Limits,
        minimog::{complete, draw, hexads, is_hexad, winning_moves},
        output::save,
        picture::Picture,
        sweep::{Sweep, ask},
        table::{Array, Table},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
