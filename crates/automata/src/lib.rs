//! Sets and relations of natural numbers as minimal deterministic automata.
//!
//! A tuple is written as a word: each number on its own *track*, padded with zeros to a common
//! length. A state's transitions are one decision diagram over the bits of the tracks' digits, with
//! states as leaves, so the alphabet is never listed.
//!
//! Two invariants hold for every [`Automaton`], and make the logic of sets that of languages:
//!
//! - **Every word names a tuple.** A bit pattern that is no digit is read as a digit, and a digit
//!   that would make a word invalid in its numeration is read as zero. So complement and projection
//!   need no repair, and a track that is not mentioned is unconstrained.
//! - **Words that name the same tuple get the same answer**, whatever their padding.

#![forbid(unsafe_code)]

mod automaton;
mod binary;
mod context;
mod diagram;
mod explore;
mod hash;
mod least;
mod linear;
mod listing;
mod minimise;
mod numeration;
mod partition;
mod product;
mod project;
mod rename;
mod reverse;
mod settle;
mod slope;
mod solutions;
mod subsets;
mod tally;
mod tuples;
mod unroll;

pub use automaton::Automaton;
pub use binary::Binary;
pub use context::{Context, Exhausted, Result};
pub use linear::Relation;
pub use listing::{Edge, ListedNode, ListedState, Listing, ListingError};
pub use numeration::{Base, Numeration, Order, Room};
pub use tally::Tally;

/// The name of a variable. Smaller tracks are tested first in the diagrams.
pub type Track = u32;
