//! The exports: to the real MONA, to an interpreter of Walnut's language, and to Graphviz.

mod cases;
mod dot;
mod families;
mod interpreter;
mod mona;
mod text;
mod walnut;
