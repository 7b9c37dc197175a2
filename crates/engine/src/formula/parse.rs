//! From a formula's text to its operations.

use super::{Operation, Term, Vocabulary, shannon, simpson};
use crate::Refusal;
use crate::moment::Step;
use crate::words::{grouped, quoted};
use winnow::ascii::{dec_uint, multispace0};
use winnow::combinator::{Infix, Prefix, alt, expression, opt, preceded, separated};
use winnow::error::{EmptyError, ParserError};
use winnow::token::{any, one_of, take_till, take_while};
use winnow::{Parser, Stateful};

const MOST_CHARACTERS: usize = 1000;
const DEEPEST: usize = 50;
const FUNCTIONS: [&str; 7] = ["sqrt", "ln", "abs", "min", "max", "simpson", "shannon"];
const LESSON_FUNCTIONS: [&str; 6] = ["at", "mean", "peak", "peak_step", "sample", "answer"];

type Input<'a> = Stateful<&'a str, &'a Vocabulary>;
type Operations = Vec<Operation>;

/// What is wrong, and how many bytes of the text were left there.
struct Fault {
    left: usize,
    /// With none, only one way of reading has failed, and another may be tried.
    cause: Option<String>,
}

impl ParserError<Input<'_>> for Fault {
    type Inner = Self;

    fn from_input(input: &Input) -> Self {
        Self { left: input.len(), cause: None }
    }

    fn is_backtrack(&self) -> bool {
        self.cause.is_none()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

fn fault<T>(at: &Input, cause: impl ToString) -> Result<T, Fault> {
    Err(Fault { left: at.trim_start().len(), cause: Some(cause.to_string()) })
}

pub(super) fn operations(text: &str, vocabulary: &Vocabulary) -> Result<Operations, Refusal> {
    let depths = text.chars().scan(0_usize, |depth, sign| {
        *depth = depth.saturating_add_signed(isize::from(sign == '(') - isize::from(sign == ')'));
        Some(*depth)
    });
    if text.chars().count() > MOST_CHARACTERS {
        return Err(Refusal::new(format!(
            "A formula may have {} characters at most.",
            grouped(MOST_CHARACTERS as u64)
        )));
    } else if depths.max() > Some(DEEPEST) {
        return Err(Refusal::new(format!("A formula may be {DEEPEST} brackets deep at most.")));
    }
    let mut input = Input { input: text, state: vocabulary };
    let read = sum(&mut input).and_then(|all| match input.trim_start().chars().next() {
        None => Ok(all),
        Some(')') => fault(&input, "This bracket was never opened."),
        Some(',') => {
            fault(&input, "A decimal is written with a point here, and a comma goes only within a function.")
        }
        Some(_) => fault(&input, "A sign such as + or * is missing here."),
    });
    read.map_err(|Fault { left, cause }| {
        let place = match left {
            0 => "at its end".to_owned(),
            _ => format!("at character {}", text[..text.len() - left].chars().count() + 1),
        };
        Refusal::new(format!(
            "The formula {}, {place}: {}",
            quoted(text),
            cause.as_deref().unwrap_or("It cannot be read.")
        ))
    })
}

fn joined(
    mut first: Operations,
    mut second: Operations,
    function: fn(f64, f64) -> f64,
) -> Result<Operations, Fault> {
    first.append(&mut second);
    first.push(Operation::OfTwo(function));
    Ok(first)
}

/// A whole expression. A power binds more tightly than a minus sign before it.
fn sum(input: &mut Input) -> Result<Operations, Fault> {
    let sign = || preceded(multispace0, any);
    let prefix = sign().verify_map(|sign| match sign {
        '-' | '−' => Some(Prefix(5, |_, own| joined(own, vec![Operation::Number(-1.0)], |a, b| a * b))),
        '+' => Some(Prefix(5, |_, own| Ok(own))),
        _ => None,
    });
    let infix = sign().verify_map(|sign| match sign {
        '+' => Some(Infix::Left(1, |_, a, b| joined(a, b, |a, b| a + b))),
        '-' | '−' => Some(Infix::Left(1, |_, a, b| joined(a, b, |a, b| a - b))),
        '*' | '×' => Some(Infix::Left(3, |_, a, b| joined(a, b, |a, b| a * b))),
        '/' | '÷' => Some(Infix::Left(3, |_, a, b| joined(a, b, |a, b| a / b))),
        '^' => Some(Infix::Right(7, |_, a, b| joined(a, b, libm::pow))),
        _ => None,
    });
    let start = *input;
    expression(operand).prefix(prefix).infix(infix).parse_next(input).or_else(|own: Fault| match own.cause {
        Some(_) => Err(own),
        None => fault(
            &Input { input: &start[start.len() - own.left..], ..start },
            "A number or a column is missing here.",
        ),
    })
}

/// Takes a sign if it comes next.
fn takes(input: &mut Input, sign: char) -> bool {
    opt(preceded(multispace0::<_, EmptyError>, sign)).parse_next(input).is_ok_and(|own| own.is_some())
}

fn expect(input: &mut Input, sign: char) -> Result<(), Fault> {
    if takes(input, sign) { Ok(()) } else { fault(input, format!("A {sign} is missing here.")) }
}

/// A name, bare or in square brackets.
fn name<'a>(input: &mut Input<'a>) -> Result<&'a str, Fault> {
    if takes(input, '[') {
        let name = take_till(0.., ']').parse_next(input)?;
        return expect(input, ']').map(|()| name.trim());
    }
    let is_of_a_name = |sign: char| {
        sign.is_alphanumeric() || "_@".contains(sign) || unicode_normalization::char::is_combining_mark(sign)
    };
    preceded(multispace0, take_while(1.., is_of_a_name)).parse_next(input)
}

fn needed_name<'a>(input: &mut Input<'a>) -> Result<&'a str, Fault> {
    let start = *input;
    name(input)
        .or_else(|own| if own.cause.is_some() { Err(own) } else { fault(&start, "A name is missing here.") })
}

/// The exact heading wins, since case tells alleles apart.
fn column_named(at: &Input, name: &str) -> Result<usize, Fault> {
    let (headings, small) = (&at.state.headings, name.to_lowercase());
    let found = headings
        .iter()
        .find(|(own, _)| own == name)
        .or_else(|| headings.iter().find(|(own, _)| own.to_lowercase() == small));
    match found {
        Some(&(_, column)) => Ok(column),
        None if headings.is_empty() => fault(at, "This world has no columns."),
        None => fault(at, Refusal::unknown("column", name, headings.iter().map(|(own, _)| &**own))),
    }
}

fn column(input: &mut Input) -> Result<usize, Fault> {
    let start = *input;
    needed_name(input).and_then(|name| column_named(&start, name))
}

fn whole(input: &mut Input) -> Result<u32, Fault> {
    let start = *input;
    preceded(multispace0::<_, EmptyError>, dec_uint)
        .parse_next(input)
        .or_else(|_| fault(&start, "A whole number is missing here."))
}

fn step(input: &mut Input) -> Result<Step, Fault> {
    expect(input, ',')?;
    whole(input).map(|step| Step(step.into()))
}

fn operand(input: &mut Input) -> Result<Operations, Fault> {
    if takes(input, '(') {
        return sum(input).and_then(|inner| expect(input, ')').map(|()| inner));
    }
    let (start, digits) = (*input, || take_while(1.., '0'..='9'));
    let mantissa = alt(((digits(), opt(('.', opt(digits())))).void(), ('.', digits()).void()));
    let number =
        (mantissa, opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digits()))).take().parse_to::<f64>();
    if let Some(number) = opt(preceded(multispace0, number)).parse_next(input)? {
        return Ok(vec![Operation::Number(if takes(input, '%') { number / 100.0 } else { number })]);
    }
    let name = name(input)?;
    if !takes(input, '(') {
        return Ok(vec![Operation::Term(Term::Column(column_named(&start, name)?))]);
    }
    call(input, &start, &name.to_lowercase()).and_then(|own| expect(input, ')').map(|()| own))
}

/// What is between the brackets of the function at `start`.
fn call(input: &mut Input, start: &Input, function: &str) -> Result<Operations, Fault> {
    let vocabulary = input.state;
    let of_one = |input: &mut Input, function| Ok([sum(input)?, vec![Operation::OfOne(function)]].concat());
    let of_many = |input: &mut Input, function| {
        let all: Vec<Operations> = separated(1.., sum, preceded(multispace0, ',')).parse_next(input)?;
        let more = vec![Operation::OfTwo(function); all.len() - 1];
        Ok([all.concat(), more].concat())
    };
    let diversity = |input: &mut Input, index| {
        let start = *input;
        match &*needed_name(input)?.to_lowercase() {
            "plants" => Ok(vec![Operation::Diversity(index, vocabulary.plants.clone())]),
            "animals" => Ok(vec![Operation::Diversity(index, vocabulary.animals.clone())]),
            _ => fault(&start, "Diversity is of plants or of animals."),
        }
    };
    let term = match (function, &vocabulary.questions) {
        ("sqrt", _) => return of_one(input, f64::sqrt),
        ("ln", _) => return of_one(input, libm::log),
        ("abs", _) => return of_one(input, f64::abs),
        ("min", _) => return of_many(input, f64::min),
        ("max", _) => return of_many(input, f64::max),
        ("simpson", _) => return diversity(input, simpson),
        ("shannon", _) => return diversity(input, shannon),
        ("at", Some(_)) => Term::At(column(input)?, step(input)?),
        ("mean", Some(_)) => match (column(input)?, step(input)?, step(input)?) {
            (column, from, to) if from <= to => Term::Mean(column, [from, to]),
            _ => return fault(start, "A mean goes from an earlier step to a later one."),
        },
        ("peak", Some(_)) => Term::Peak(column(input)?),
        ("peak_step", Some(_)) => Term::PeakStep(column(input)?),
        ("sample", Some(_)) => match (whole(input)?, expect(input, ',')?, *input, needed_name(input)?) {
            (0, ..) => return fault(start, "Samples are numbered from 1."),
            (number, (), _, name @ ("caught" | "marked")) => Term::Sample(number, name.to_owned()),
            (number, (), at, name) => {
                let place = column_named(&at, name)?;
                Term::Sample(
                    number,
                    vocabulary
                        .headings
                        .iter()
                        .find(|own| own.1 == place)
                        .map_or(name, |own| &own.0)
                        .to_owned(),
                )
            }
        },
        ("answer", Some(questions)) => {
            let (at, id): (_, &str) = (*input, take_till(0.., ')').parse_next(input)?);
            match questions.iter().find(|own| *own == id.trim().trim_matches(['[', ']', '"'])) {
                Some(id) => Term::Answer(id.clone()),
                None if questions.is_empty() => return fault(&at, "No other question asks for a number."),
                None => {
                    return fault(
                        &at,
                        Refusal::unknown(
                            "other question with a number called",
                            id.trim(),
                            questions.iter().map(|own| &**own),
                        ),
                    );
                }
            }
        }
        _ if LESSON_FUNCTIONS.contains(&function) => {
            return fault(start, format!("Only a lesson's answer can use {function}."));
        }
        (_, questions) => {
            let known =
                FUNCTIONS.into_iter().chain(LESSON_FUNCTIONS.into_iter().filter(|_| questions.is_some()));
            return fault(start, Refusal::unknown("function", function, known));
        }
    };
    Ok(vec![Operation::Term(term)])
}
