//! Where a picture goes, and in which format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use grundy::output::{Contents, OutputFile, is_standard_output};
use grundy::{Error, Picture, Result};

use crate::print;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PictureFormat {
    Png,
    Svg,
}

pub struct PictureFile {
    format: PictureFormat,
    /// `None` for standard output.
    file: Option<(OutputFile, PathBuf)>,
}

impl PictureFile {
    /// Checks before the work that the picture can be written.
    pub fn prepare(path: Option<&Path>, format: Option<PictureFormat>) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_standard_output(path)) else {
            let format = format.unwrap_or(PictureFormat::Png);
            if format == PictureFormat::Png && io::stdout().is_terminal() {
                return Err(Error::input("name a file for the picture, as in `-o picture.png`"));
            }
            return Ok(Self { format, file: None });
        };
        let Some(format) = format.or_else(|| PictureFormat::of(path)) else {
            let path = path.display();
            return Err(Error::input(format!(
                "`{path}` is no name for a picture: use .png or .svg"
            )));
        };
        Ok(Self {
            format,
            file: Some((OutputFile::prepare(path, Contents::Other)?, path.to_owned())),
        })
    }

    /// Writes the picture, and gives a note that says so if it went to a file.
    pub fn write(self, picture: &Picture) -> Result<Option<String>> {
        let bytes = match self.format {
            PictureFormat::Png => picture.to_png()?,
            PictureFormat::Svg => picture.to_svg()?.into_bytes(),
        };
        let Some((file, path)) = self.file else {
            return print::exactly(&bytes).map(|()| None);
        };
        file.save(&bytes)?;
        let (width, height) = picture.size();
        Ok(Some(format!("wrote a picture of {width} by {height} pixels to {}", path.display())))
    }

    /// Refuses standard output, which is needed for something else.
    pub fn apart_from(self, other: &str) -> Result<Self> {
        if self.file.is_none() {
            return Err(Error::input(format!(
                "standard output is taken by {other}: name a file, as in `-o picture.png`"
            )));
        }
        Ok(self)
    }
}

impl PictureFormat {
    fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}
