//! The Steiner system S(5, 6, 12), worked out as by hand: from the MINIMOG and the tetracode of
//! Conway and Sloane, *Sphere Packings, Lattices and Groups*, chapter 11.

mod array;
mod complete;
mod draw;
mod tetracode;

pub use array::{Cells, INFINITY, Labelling, hexads};
pub use complete::{Completion, complete};
pub use draw::{kitten, latex, minimog, rows};
