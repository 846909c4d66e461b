//! Values of finite ranges, fast. This crate knows nothing of syntax or automata.

mod batch;
mod layout;
mod settings;

pub use settings::{Engine, Settings};
