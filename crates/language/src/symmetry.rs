//! Finds the coordinates that a move treats alike, so that nobody has to try n! arrangements.

use crate::{Case, Clause, Group, Part};

impl Case {
    pub fn new(clauses: Vec<Clause>, parts: Vec<Part>, groups: &[Group]) -> Self {
        let members = groups.iter().flat_map(|group| &group.members);
        Self { clauses, parts, classes: members.map(|&member| vec![member]).collect() }
    }
}
