//! What the headings of a class list or a gradebook stand over.

use tables::table::{TableRow, plain};

const FIRST: &str = "firstname firstnames givenname givennames forename forenames first studentfirstname vorname \
    prénom nombre nome voornaam fornavn förnamn etunimi imię имя";
const LAST: &str = "lastname surname familyname last studentlastname nachname nom nomdefamille apellido apellidos \
    sobrenome cognome achternaam etternavn efternavn efternamn sukunimi nazwisko фамилия";
const WHOLE: &str = "fullname studentname pupilname name names student students pupil pupils learner participant \
    firstnamelastname firstnamesurname lastnamefirstname sortablename vollständigername schüler nomcomplet élève \
    étudiant nombrecompleto estudiante alumno nomecompleto aluno volledigenaam naam leerling";
const NUMBER: &str = "id identifier identifiant identificador kennung";
const OTHER_IDS: &str = "email emailaddress mail emailadresse adressedecourriel direccióndecorreo username \
    idnumber studentid studentnumber sisuserid sisloginid loginid";
/// Columns that say something of a student, and hold no mark.
const DETAILS: &str = "section integrationid rootaccount institution department group groups class status state \
    assignmentstate maximumgrade gradecanbechanged lastmodifiedsubmission lastmodifiedgrade feedbackcomments comments \
    onlinetext lastdownloadedfromthiscourse suspended duedate scale notes";

/// Where a table has the students' names.
#[derive(Clone, Copy, Debug)]
pub enum Names {
    Whole(usize),
    Apart { first: usize, last: usize },
}

/// The columns that say who a row is of.
#[derive(Clone, Debug)]
pub struct Headings {
    pub names: Names,
    /// The one with the number that the platform puts in its files' names.
    pub number: Option<usize>,
    /// Addresses and the school's own IDs, in the order in which they tell two of one name apart.
    pub others: Vec<usize>,
}

impl Headings {
    pub fn of(row: &TableRow) -> Option<Self> {
        let plain: Vec<String> = row.cells.iter().map(|cell| plain(cell)).collect();
        let all = |words: &'static str| {
            words.split_whitespace().filter_map(|word| plain.iter().position(|own| own == word))
        };
        let find = |words| all(words).next();
        let names = match (find(FIRST), find(LAST).or(find("name naam")), find(WHOLE)) {
            (Some(first), Some(last), _) => Names::Apart { first, last },
            (.., Some(whole)) | (Some(whole), None, None) | (None, Some(whole), None) => Names::Whole(whole),
            (None, None, None) => return None,
        };
        Some(Self { names, number: find(NUMBER), others: all(OTHER_IDS).collect() })
    }
}

/// Whether a mark may go under this heading.
pub fn may_hold_marks(heading: &str) -> bool {
    let plain = plain(heading);
    let mut known =
        [FIRST, LAST, WHOLE, NUMBER, OTHER_IDS, DETAILS].into_iter().flat_map(str::split_whitespace);
    !plain.is_empty() && !known.any(|word| word == plain)
}
