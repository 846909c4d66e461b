//! A table in NumPy's layout, held in memory for the Python package.

use super::{Format, Layout, Sink, Table, npy, unwritten};
use crate::{Error, Options, Result};

/// The elements of an array, in one allocation of their exact size.
#[doc(hidden)]
pub struct Array {
    /// NumPy's name for their type, such as `<u4`.
    pub element: String,
    pub shape: Vec<u64>,
    pub bytes: Vec<u8>,
}

impl Table {
    /// What a `.npy` file would hold, within the limits of `options`.
    #[doc(hidden)]
    pub fn array(&self, layout: Layout, options: &Options) -> Result<Array> {
        let (grid, budget) = (self.grid(Format::Npy, layout)?, options.start().budget);
        let (mut element, shape) = npy::shape(self, grid.as_ref())?;
        // NumPy lets `x + y` wrap silently in narrow elements.
        element.bytes = element.bytes.max(4);
        let size = shape.iter().fold(element.bytes as u64, |size, &n| size.saturating_mul(n));
        budget.check_memory(size).map_err(Error::new)?;
        let mut bytes = Vec::new();
        let room = bytes.try_reserve_exact(size.try_into().unwrap_or(usize::MAX));
        room.map_err(|_| Error::limit("the system has no memory for the array"))?;
        let sink = &mut Sink::new(&mut bytes, &budget, self.steps(grid.as_ref()));
        let written = npy::elements(self, grid.as_ref(), element, sink);
        written.and_then(|()| sink.flush()).map_err(unwritten)?;
        Ok(Array { element: element.name(), shape, bytes })
    }
}
