//! An array that holds an integer partition, and the zeros that pad it.

use std::ops::Range;

use grundy_base::{Error, Int, Remedy, Result, Span, show_position};

use crate::Rules;

/// A non-increasing array. The first of [`Rules::legal`] says so, and the meaning of the rules
/// needs no more; this is for reading, showing and listing positions.
#[derive(Clone, Debug)]
pub struct Partition {
    pub name: String,
    pub members: Range<usize>,
    /// The length as `position` writes it.
    pub length: String,
    pub span: Span,
}

impl Rules {
    /// From this coordinate on, a 0 has only zeros after it: the start of a partition that comes
    /// last, or else the dimension.
    #[inline]
    pub fn tail(&self) -> usize {
        let last = self.partition.as_ref().filter(|parts| parts.members.end == self.dimension());
        last.map_or(self.dimension(), |parts| parts.members.start)
    }

    /// Where a position has the zeros that pad its partition.
    pub fn padding<T: Default + PartialEq>(&self, position: &[T]) -> Range<usize> {
        let members = self.partition.as_ref().map_or(0..0, |partition| partition.members.clone());
        let Some(parts) = position.get(members.clone()) else { return 0..0 };
        let zeros = parts.iter().rev().take_while(|part| **part == T::default()).count();
        members.end - zeros..members.end
    }

    /// The tuple in full, where its partition was typed with any number of zeros.
    pub(crate) fn padded(&self, tuple: &[Int]) -> Result<Vec<Int>> {
        let mut full = tuple.to_vec();
        let Some(Partition { name, members, length, .. }) = &self.partition else {
            return Ok(full);
        };
        let Some(typed) = tuple.len().checked_sub(self.dimension() - members.len()) else {
            return Ok(full);
        };
        let end = members.start + typed;
        let parts = tuple[members.start..end].iter().rposition(|part| !part.is_zero());
        let (parts, room) = (parts.map_or(0, |last| last + 1), members.len());
        if parts > room {
            let shown = show_position(tuple);
            let message = format!("{shown} has {parts} parts, but `{name}` has room for {room}");
            let is_parameter = self.parameters.iter().any(|parameter| parameter.name == *length);
            let error = Error::input(message);
            return Err(match is_parameter {
                true => error.remedy(Remedy::SetParameter {
                    name: length.clone(),
                    value: parts.to_string(),
                }),
                false => error.hint(format!("raise the length in `position {name}[{length}]`")),
            });
        }
        full.splice(members.start + parts..end, vec![Int::ZERO; room - parts]);
        Ok(full)
    }
}
