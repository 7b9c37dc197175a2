//! The files that the Class tab writes.

use super::desk::Desk;
use lesson::markbook::{ENDING, Markbook};
use lesson::roll::GradeColumn;
use picture::svg;
use tables::write::Zip;
use ui::host::{Host, Progress, Turn};
use ui::services::Export;

impl Desk {
    fn file_name(&self, ending: &str) -> String {
        format!("{}{ending}", self.book.class.lesson.script.file_stem())
    }

    pub fn table(&self) -> Export {
        let (book, tip) = (self.book.clone(), "Export the table: a row for each file, for a spreadsheet");
        let write = move |file: &dyn tables::File, style, _: &dyn Host, _: &Progress| {
            Turn::Done(Some(book.write_table(file, style)))
        };
        Export::in_turns("Export table", tip, self.file_name("-marks.csv"), write).without_counts()
    }

    pub fn workbook(&self) -> Export {
        let tip = "Every answer, mark and comment, for a spreadsheet.";
        Export { label: "Export workbook", tip, file_name: self.file_name("-marks.xlsx"), ..self.table() }
    }

    pub fn chart(&self) -> Export {
        let (pooled, tip) =
            (self.pooled.clone(), "Export the chart: every run and their mean, as PNG or SVG");
        Export::new("Export chart", tip, self.file_name("-class.png"), move |file| {
            svg::write(&pooled.svg(), file)
        })
    }

    pub fn marks(&self) -> Export {
        let (book, tip) = (self.book.clone(), "One file with the hand-ins, the lesson and your marks.");
        Export::new("Save marks", tip, self.file_name(&format!(".{ENDING}")), move |file| {
            book.file().write(file)
        })
    }

    pub fn gradebook(&self, column: GradeColumn) -> Export {
        let book = self.book.clone();
        let name = book.list.as_ref().map_or("", |list| tables::without_folder(&list.name));
        let name = format!("{}-filled.csv", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        Export::new("Export gradebook", "Upload it where you exported it.", name, move |file| {
            let gradebook = book.list.iter().filter_map(|list| list.gradebook.as_ref());
            gradebook.into_iter().try_for_each(|own| book.fill(own, &column).filling.write(file))
        })
    }

    pub fn feedback_zip(&self) -> Export {
        let add = |zip: &mut Zip, book: &Markbook, name: &str, article: String| {
            zip.add(name, book.document(&article).as_bytes())
        };
        let tip = "A page for each student, with only their own work.";
        self.page_by_page("Feedback as a zip", tip, "-feedback.zip", add, |zip, _| zip.finish())
    }

    pub fn feedback_to_print(&self) -> Export {
        let add = |all: &mut String, _: &Markbook, _: &str, article: String| *all += &article;
        let tip = "One document, with a new sheet for each student.";
        self.page_by_page("Feedback to print", tip, "-feedback.html", add, |all, book| {
            book.document(&all).into()
        })
    }

    /// A student in each turn, so that a page's window goes on drawing.
    fn page_by_page<Sheaf: Default + Send + 'static>(
        &self,
        label: &'static str,
        tip: &'static str,
        ending: &str,
        add: fn(&mut Sheaf, &Markbook, &str, String),
        finish: fn(Sheaf, &Markbook) -> Vec<u8>,
    ) -> Export {
        let (book, mut sheaf) = (self.book.clone(), Sheaf::default());
        let (pages, mut done) = (book.feedback(), 0);
        let write = move |file: &dyn tables::File, _, _: &dyn Host, progress: &Progress| match pages.get(done)
        {
            _ if progress.is_cancelled() => Turn::Done(None),
            Some(page) => {
                add(&mut sheaf, &book, &page.file_name, book.article(page.row));
                done += 1;
                *progress.share.lock() = Some(done as f32 / pages.len() as f32);
                Turn::Again
            }
            None => Turn::Done(Some(file.write(&finish(std::mem::take(&mut sheaf), &book)))),
        };
        Export::in_turns(label, tip, self.file_name(ending), write).without_counts()
    }
}
