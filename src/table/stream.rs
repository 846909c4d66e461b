//! Writes P-positions to a `.npy` file while they are found, so that none of them takes memory.

use std::io::{Seek, Write};

use super::npy::{self, Element};
use super::sink::CHUNK_BYTES;
use super::{Format, Layout};
use crate::stack::with_deep_stack;
use crate::{Bounds, Error, Game, Options, Range, Result};

impl Game {
    /// Writes [`Game::outcomes`] as [`Format::Npy`] to an empty file, and gives the number of rows.
    #[doc(hidden)]
    pub fn write_outcomes(
        &self,
        bounds: &Bounds,
        filter: Option<&str>,
        options: &Options,
        mut out: impl Write + Seek + Send,
    ) -> Result<(u64, Range)> {
        // A checkpoint holds the whole list, and so does a search from a position.
        if options.checkpoint.is_none()
            && !bounds.has_start()
            && let Some(written) =
                with_deep_stack(|| self.stream(bounds, filter, options, &mut out))?
        {
            return Ok(written);
        }
        // What is written by now is the beginning of this.
        out.rewind().map_err(Error::output)?;
        let table = self.outcomes(bounds, filter, options)?;
        table.write(Format::Npy, Layout::List, out)?;
        Ok((table.len(), table.range))
    }

    fn stream(
        &self,
        bounds: &Bounds,
        filter: Option<&str>,
        options: &Options,
        out: &mut (impl Write + Seek + Send),
    ) -> Result<Option<(u64, Range)>> {
        let settings = options.start();
        let condition = self.lost_and(self.filter(filter, &settings.budget)?)?;
        let range = bounds.resolve(self, &settings)?;
        let (element, columns) =
            (Element::of_outcomes(range.inner.bounds()), self.coordinates().len());
        let header = |rows: u64| npy::header(element, &[rows, columns as u64]);
        let (mut buffer, mut rows, mut failure) = (header(0), 0, None);
        let mut visit = |positions: &[u64]| {
            element.put(positions, &mut buffer);
            rows += (positions.len() / columns) as u64;
            if buffer.len() >= CHUNK_BYTES && failure.is_none() {
                failure = out.write_all(&buffer).err();
                buffer.clear();
            }
            match failure {
                Some(_) => Err(grundy_base::Error::input("the list cannot be written")),
                None => Ok(()),
            }
        };
        let streamed = grundy_tables::stream_rows(
            self.rules(),
            &range.inner,
            &condition,
            &settings,
            &mut visit,
        );
        if !streamed.map_err(|error| failure.map_or_else(|| Error::new(error), Error::output))? {
            return Ok(None);
        }
        out.write_all(&buffer).and_then(|()| out.rewind()).map_err(Error::output)?;
        // The header of a list has the same length for any number of rows.
        out.write_all(&header(rows)).and_then(|()| out.flush()).map_err(Error::output)?;
        Ok(Some((rows, range)))
    }
}
