//! The pieces that a state is written in.

use std::fs::File;
use std::io::{self, Write};

use grundy_base::Int;

use crate::PAGE;

const BUFFER_BYTES: usize = 1 << 18;

/// Keeps the first failure for the end, so that what writes a state need not look at each piece.
pub struct Writer {
    file: io::Result<File>,
    buffer: Vec<u8>,
    checksum: crc32fast::Hasher,
}

impl Writer {
    pub(crate) fn new(file: File) -> Self {
        Self { file: Ok(file), buffer: Vec::new(), checksum: crc32fast::Hasher::new() }
    }

    /// Seven bits to a byte, lowest first.
    #[inline]
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.buffer.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.buffer.push(number as u8);
        self.spill(BUFFER_BYTES);
    }

    pub fn numbers(&mut self, numbers: &[u64]) {
        self.list(numbers, |out, &number| out.number(number));
    }

    pub fn integer(&mut self, integer: &Int) {
        self.text(&format!("{integer:x}"));
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.bytes(text.as_bytes());
    }

    /// The number of items, and then each.
    pub fn list<I>(&mut self, items: I, mut each: impl FnMut(&mut Self, I::Item))
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        self.number(items.len() as u64);
        items.for_each(|item| each(self, item));
    }

    /// As they are, without their length.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(BUFFER_BYTES) {
            self.buffer.extend_from_slice(piece);
            self.spill(BUFFER_BYTES);
        }
    }

    /// Memory of a length that the reader knows, much of which may be zeros.
    pub fn pages(&mut self, memory: &[u8]) {
        for page in memory.chunks(PAGE) {
            let is_used = *page != [0; PAGE][..page.len()];
            self.number(is_used.into());
            if is_used {
                self.bytes(page);
            }
        }
    }

    #[inline]
    fn spill(&mut self, least: usize) {
        if self.buffer.len() >= least {
            self.checksum.update(&self.buffer);
            if let Ok(file) = &mut self.file
                && let Err(error) = file.write_all(&self.buffer)
            {
                self.file = Err(error);
            }
            self.buffer.clear();
        }
    }

    pub(crate) fn finish(mut self) -> io::Result<File> {
        self.spill(0);
        let mut file = self.file?;
        file.write_all(&self.checksum.finalize().to_le_bytes())?;
        Ok(file)
    }
}
