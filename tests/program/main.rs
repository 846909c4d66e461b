//! Drives the real program, and the library through its public interface.

mod arguments;
mod check;
mod games;
mod library;
mod manual;
#[cfg(unix)]
mod output;
mod stats;
mod support;
mod table;
mod value;
