//! Writing files so that nothing is lost: checked first, and replaced atomically.

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use tables::FileError;

/// A file on its way to `path`. Until [`Output::finish`], any old file there is untouched.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// None for a device, a pipe or a standard stream, which is added to because it cannot be replaced. Otherwise
    /// the file to be replaced, while the writer fills a draft that the system removes however the program ends.
    replaced: Option<PathBuf>,
}

impl Output {
    /// Opens a draft beside `path`, which shows that it can be written.
    pub(super) fn create(path: &Path) -> Result<Self, FileError> {
        let refused = |error| FileError { bad_input: true, ..FileError::writing(path.display(), &error) };
        let (file, replaced) = open(path).map_err(refused)?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), replaced })
    }

    /// Checks that `path` can be written, leaving nothing behind.
    pub fn check(path: &Path) -> Result<(), FileError> {
        // Opening a named pipe only to close it would end its reader.
        if is_special(path) { Ok(()) } else { Self::create(path).map(drop) }
    }

    /// Puts the finished file in place.
    pub fn finish(mut self) -> Result<(), FileError> {
        let flushed = self.writer.flush();
        let draft = self.writer.get_mut();
        let finished = flushed.and_then(|()| self.replaced.map_or(Ok(()), |path| replace(&path, draft)));
        finished.map_err(|error| FileError::writing(self.path.display(), &error))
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

/// Only for as long as this copy takes is there a temporary file that Ctrl+C could leave behind.
fn replace(path: &Path, draft: &mut File) -> io::Result<()> {
    let mut pending = AtomicWriteFile::open(path)?;
    draft.rewind()?;
    io::copy(draft, pending.as_file_mut())?;
    pending.commit()
}

fn open(path: &Path) -> io::Result<(File, Option<PathBuf>)> {
    match path.metadata() {
        _ if is_special(path) => return Ok((File::options().append(true).open(path)?, None)),
        Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound || path.file_name().is_none() => {
            return Err(error);
        }
        Err(error) if path.to_string_lossy().ends_with(std::path::is_separator) => return Err(error),
        _ => {}
    }
    // Through a link, it is the linked file that is replaced.
    let replaced = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    Ok((tempfile::tempfile_in(replaced.parent().unwrap_or(&replaced))?, Some(replaced)))
}

/// Whether it is a device, a pipe, or the file to which the shell has sent our own output.
pub fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        || is_stream(path, Handle::stdout)
        || is_stream(path, Handle::stderr)
}

/// Whether it is an ordinary file that stands behind one of the standard streams.
pub(super) fn is_stream(path: &Path, stream: fn() -> io::Result<Handle>) -> bool {
    path.is_file()
        && stream().ok().is_some_and(|stream| Handle::from_path(path).is_ok_and(|own| own == stream))
}

/// Whether two paths lead to one file, which need not exist yet.
pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let absolute = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?))
    };
    if a.is_file() && b.is_file() {
        same_file::is_same_file(a, b).unwrap_or(true)
    } else {
        place(a).is_some_and(|own| Some(own) == place(b))
    }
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
        // This is all that is left if the program is killed now. Windows lists the draft until then.
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1 + usize::from(cfg!(windows)));
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        super::super::DiskFile::alone(&path).write(b"new").unwrap();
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
