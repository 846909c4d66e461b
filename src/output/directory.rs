//! An export of several files, in a directory.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Contents, OutputFile, keep_apart, save_all, spare};
use crate::{Error, Export, Result};

/// Where Walnut has its scripts.
pub const WALNUT_SCRIPT: &str = "Command Files/proof.txt";

const LAKEFILE: &str = "lakefile.toml";
/// The first line of that file in an export.
const OUR_MARK: &str = "# Written by grundy.";

/// Saves a project for Lean, or a script for Walnut with its automata, and gives the paths.
/// `in_use` are other outputs, as for [`keep_apart`].
pub fn save_export(
    export: &Export,
    directory: &Path,
    in_use: &[(PathBuf, &str)],
) -> Result<Vec<PathBuf>> {
    if directory.exists() && !directory.is_dir() {
        let message = format!(
            "this export has several files, so it needs a directory, and `{}` is a file",
            directory.display()
        );
        return Err(Error::input(message));
    }
    let (files, what) = match export.files() {
        [] => (for_walnut(export, directory), "a file for Walnut"),
        project => (for_lean(project, directory)?, "a file for Lean"),
    };
    let places = files.iter().map(|(path, _)| (path.clone(), what));
    keep_apart(&[], &Vec::from_iter(places.chain(in_use.iter().cloned())))?;
    // A refusal is to leave no new folder behind.
    files.iter().try_for_each(|(path, _)| spare(path, Contents::Other))?;
    let mut prepared = Vec::new();
    for (path, text) in &files {
        let folder = path.parent().unwrap_or(directory);
        fs::create_dir_all(folder).map_err(|error| Error::unwritable(folder, &error))?;
        prepared.push((OutputFile::prepare(path, Contents::Other)?, text.as_bytes()));
    }
    save_all(prepared)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// Lays the files out as Walnut does. The script goes last, so it never lacks an automaton.
fn for_walnut<'a>(export: &'a Export, directory: &Path) -> Vec<(PathBuf, &'a str)> {
    let library = directory.join("Automata Library");
    let automata = export.automata().iter().map(|(name, text)| (library.join(name), text.as_str()));
    automata.chain([(directory.join(WALNUT_SCRIPT), export.text())]).collect()
}

/// Only an earlier export gives way. Its other files stay, since nothing imports them any more.
fn for_lean<'a>(
    project: &'a [(String, String)],
    directory: &Path,
) -> Result<Vec<(PathBuf, &'a str)>> {
    let lakefile = directory.join(LAKEFILE);
    let is_ours = lakefile.is_file()
        && fs::read(&lakefile).is_ok_and(|text| text.starts_with(OUR_MARK.as_bytes()));
    let mut files =
        Vec::from_iter(project.iter().map(|(name, text)| (directory.join(name), text.as_str())));
    // The mark goes first, so that an export which was cut short can be repeated.
    files.sort_by_key(|(path, _)| *path != lakefile);

    // Lake would go by this file instead of ours, and check something else.
    let rival = directory.join("lakefile.lean");
    let replaced = files.iter().map(|(path, _)| path).filter(|_| !is_ours);
    let in_the_way = replaced.chain([&rival]).find(|path| path.symlink_metadata().is_ok());
    match in_the_way {
        Some(path) => Err(Error::input(format!(
            "`{}` is no part of an earlier export, and is left as it is",
            path.display()
        ))
        .hint("name a new directory")),
        None => Ok(files),
    }
}
