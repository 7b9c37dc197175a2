//! Writing files so that nothing is lost: checked first, and replaced atomically.

use super::FileError;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// A file on its way to `path`. Until [`Output::finish`], any old file there is untouched.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// The temporary file and where it goes; none for a device or a pipe, which is written
    /// in place because it cannot be replaced.
    pending: Option<(TempPath, PathBuf)>,
}

impl Output {
    /// Opens a temporary file beside `path`, which shows that it can be written.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let (file, pending) =
            open(path).map_err(|error| FileError { bad_input: true, ..FileError::writing(path, &error) })?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), pending })
    }

    /// Checks that `path` can be written, leaving nothing behind.
    pub fn check(path: &Path) -> Result<(), FileError> {
        // Opening a named pipe only to close it would end its reader.
        let special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        if special { Ok(()) } else { Self::create(path).map(drop) }
    }

    /// Writes a whole file.
    pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let mut output = Self::create(path)?;
        output.write_all(bytes).map_err(|error| FileError::writing(path, &error))?;
        output.finish()
    }

    /// Puts the finished file in place.
    pub fn finish(self) -> Result<(), FileError> {
        let Self { path, writer, pending } = self;
        let finish = || -> io::Result<()> {
            let file = writer.into_inner().map_err(io::IntoInnerError::into_error)?;
            let Some((temporary, target)) = pending else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            temporary.persist(target).map_err(|failure| failure.error)
        };
        finish().map_err(|error| FileError::writing(&path, &error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let existing = match path.metadata() {
        Ok(found) => Some(found),
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.file_name().is_some() => None,
        Err(error) => return Err(error),
    };
    match &existing {
        Some(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(found) if !found.is_file() => return Ok((File::options().write(true).open(path)?, None)),
        Some(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        None if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(io::ErrorKind::NotFound.into());
        }
        _ => {}
    }
    // Through a link, it is the linked file that is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |temporary: &Path| File::options().write(true).create_new(true).open(temporary);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".wildgrid-").suffix(".tmp").make_in(folder, create)?.into_parts();
    if let Some(found) = existing {
        // Some file systems have no permissions to keep, and that is no reason to fail.
        let _ = file.set_permissions(found.permissions());
    }
    Ok((file, Some((temporary, target))))
}

/// The files of one command, none of which may be written over another.
pub struct Claims<'a>(Vec<(&'a str, &'a Path)>);

impl<'a> Claims<'a> {
    /// Starts from the files that are read, each with what it is to the command.
    pub fn reading(inputs: impl IntoIterator<Item = (&'a str, &'a Path)>) -> Self {
        Self(inputs.into_iter().collect())
    }

    /// Adds files that only what is claimed from now on may not replace.
    pub fn read(&mut self, inputs: impl IntoIterator<Item = (&'a str, &'a Path)>) {
        self.0.extend(inputs);
    }

    /// Adds a file to be written, unless it is one of the others. A device or a pipe may be shared.
    pub fn write(&mut self, role: &'a str, path: &'a Path) -> Result<(), FileError> {
        let is_shareable = path.exists() && !path.is_file();
        match self.0.iter().find(|(_, taken)| !is_shareable && is_same_file(taken, path)) {
            Some((other, _)) => Err(FileError::content(path, format!("cannot be both {other} and {role}"))),
            None => {
                self.0.push((role, path));
                Ok(())
            }
        }
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    let resolved = |path: &Path| {
        fs::canonicalize(path).ok().or_else(|| {
            let absolute = std::path::absolute(path).ok()?;
            Some(fs::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?))
        })
    };
    resolved(a).is_some_and(|first| Some(first) == resolved(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_file_stays_until_the_new_one_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        fs::write(&path, "old").unwrap();
        let mut abandoned = Output::create(&path).unwrap();
        abandoned.write_all(b"half").unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        Output::write_whole(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_is_found_before_any_work() {
        let error = Output::check(Path::new("no/such/folder/out.csv")).unwrap_err();
        assert_eq!(error.sentence, "Cannot write no/such/folder/out.csv: there is no such file or folder.");
        assert!(error.bad_input);
    }
}
