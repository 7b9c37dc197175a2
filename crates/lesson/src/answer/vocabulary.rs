//! The words that are understood round an answer. Any other makes it one for the teacher, unless it stands
//! where a unit would. So a word that is missing here costs a look, and not a mark.

/// Words with spaces between them.
#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    pub fn has(self, word: &str) -> bool {
        self.place_of(word).is_some()
    }

    fn place_of(self, word: &str) -> Option<usize> {
        self.0.split_whitespace().position(|own| own == word || own == stem(word))
    }
}

pub const ARTICLES: Words =
    Words("a an the le la les l un une el los las una il lo der die das ein eine de het een");

/// They lead up to an answer, in words or in figures, and leave it as it is.
pub const LEAD_INS: Words = Words(
    "i im id we my our it its this that thats they theyre there theres he she his her their is are was were be \
     will would called named answer ans think thought believe guess reckon say said maybe perhaps probably so",
);

/// They leave a number as it is.
pub const HARMLESS: Words = Words(
    "about approx approximately aprox around roughly nearly almost close near circa ca ish exactly precisely just only \
     etwa ungefahr rund environ unos aproximadamente cerca ongeveer \
     at in on of for with by to and as after when then now still again all each every here me us them which \
     has have had got get gives gave found find see saw seen show showed shown read reads count counted counting \
     make made comes came equal equals seems looks like been being could should must do does did can \
     estimate estimated rounded measured calculated according reached ended end stopped stop final finally \
     total altogether overall left remain remained remaining alive living survive survived surviving present \
     number amount value result figure population mean average score rate size level point peak best highest \
     step time tick turn graph chart line table screen simulation simulated run world field model fit good well very quite \
     cell square patch patches tile unit animal individual plant species long wide tall high away apart \
     st nd rd th",
);

/// They make a bound, a denial or a sum of a number.
pub const QUALIFIERS: Words = Words(
    "no not never neither nor isnt wasnt arent werent dont didnt cant wont cannot except without wrong unless if but \
     less fewer more greater higher lower bigger larger smaller than under over below above beyond within between \
     least most max maximum min minimum top up down upward either short off \
     plus minus negative add times twice double doubled triple half halved divided per root squared cubed factorial \
     hundred thousand million billion dozen ten pair grand lakh crore permille ppm \
     nicht kein mehr weniger pas moins menos mas meno piu niet minder meer",
);

/// What follows them is an explanation.
pub const REASONS: Words = Words("because since cause cos");

/// They name a step before it or after it: "at 300", "300 steps".
pub const MOMENTS: Words = Words("step tick turn time t at after by");

/// A question with one of them may well want a percentage, though it does not say so.
pub const SHARES: Words = Words("rate chance share proportion");

/// A question with one of them takes a share as part of 1, whatever else it allows.
pub const FRACTIONS: Words = Words("fraction decimal");

/// In a question with one of them, "m" is metres and not millions.
pub const DISTANCES: Words = Words("m metre meter far distance long length tall high height wide width");

/// The units of each kind of quantity, each with its other spellings.
const UNITS: [&[Words]; 3] = [
    &[
        Words("second sec s"),
        Words("minute"),
        Words("hour hr h"),
        Words("day"),
        Words("week wk"),
        Words("month"),
        Words("year yr y"),
        Words("decade"),
        Words("century centuries"),
    ],
    &[
        Words("mm millimetre millimeter"),
        Words("cm centimetre centimeter"),
        Words("m metre meter"),
        Words("km kilometre kilometer"),
        Words("inch inches"),
        Words("foot feet ft"),
        Words("mile"),
    ],
    &[
        Words("mg milligram"),
        Words("g gram"),
        Words("kg kilogram kilo"),
        Words("tonne ton"),
        Words("lb pound"),
    ],
];

/// A unit, by its place in the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    pub quantity: usize,
    size: usize,
}

pub fn unit_of(word: &str) -> Option<Unit> {
    UNITS.iter().enumerate().find_map(|(quantity, sizes)| {
        Some(Unit { quantity, size: sizes.iter().position(|spellings| spellings.has(word))? })
    })
}

/// A word without the s of its plural.
pub fn stem(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 1 && !stem.ends_with('s')).unwrap_or(word)
}

/// The number below 100 that one word names.
pub fn value_of(word: &str) -> Option<u32> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                         fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let place =
        |words: &str| (0..).zip(words.split(' ')).find(|(_, own)| *own == word).map(|(place, _)| place);
    let none = ["none", "nil", "nought"].contains(&word).then_some(0);
    place(SMALL).or(place(TENS).map(|place| 20 + 10 * place)).or(none)
}

/// What a word multiplies the number before it by.
pub fn scale_of(word: &str) -> Option<f64> {
    Some(match stem(word) {
        "dozen" => 12.0,
        "hundred" => 1e2,
        "thousand" | "k" => 1e3,
        "lakh" => 1e5,
        "million" | "mio" | "mn" => 1e6,
        "crore" => 1e7,
        "billion" | "bn" => 1e9,
        "trillion" => 1e12,
        _ => return None,
    })
}

/// How many of them make a whole.
pub fn parts_in(word: &str) -> Option<f64> {
    Some(match stem(word) {
        "half" | "halve" => 2.0,
        "third" => 3.0,
        "quarter" | "fourth" => 4.0,
        "fifth" => 5.0,
        "eighth" => 8.0,
        "tenth" => 10.0,
        "hundredth" => 1e2,
        "thousandth" => 1e3,
        _ => return None,
    })
}

/// Whether it looks like a word for a large number or for a bound, in some language or spelling.
pub fn may_qualify(word: &str) -> bool {
    const STARTS: &str =
        "hund thou taus duiz tusen tys cent cien mil bil tril тыс мил млн max min negat hochst";
    STARTS.split(' ').any(|start| word.starts_with(start)) || word.contains("illion")
}

/// Whether it is "percent" or "percentage", in one of the languages that have such a word.
pub fn is_percent(word: &str) -> bool {
    ["percent", "pct", "prozent", "procent", "pourcent", "porcent", "процент"]
        .iter()
        .any(|start| word.starts_with(start))
}
