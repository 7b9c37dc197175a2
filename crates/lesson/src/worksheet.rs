//! A lesson on paper, for students to write on beside the screen.

use crate::html::{document, with_bold};
use crate::{Illustration, Page, Points, Question, Script};
use chart::escape;
use engine::words::grouped;
use std::fmt::Write;

/// For an answer in words.
const RULED_LINES: usize = 3;

impl Script {
    /// One self-contained HTML page. It is made from the hand-out, so it can hold no answer or guide.
    pub fn worksheet(&self) -> String {
        let worth: Vec<Points> =
            self.questions().map(|own| own.points.unwrap_or(own.usual_points())).collect();
        let (script, total) = (self.without_answers(), worth.iter().copied().sum::<Points>());
        let mut body = format!(
            "<header><h1 dir=\"auto\">{}</h1>\n<p class=\"blanks\"><span>Name</span><span>Class</span><span>Date</span>{}</p>\n\
             <p class=\"aside\">Open this lesson in Wildgrid, and type your name.{} Answer each page before you read the next.</p></header>\n",
            escape(&script.title),
            if total > Points::ZERO { format!("<b>/ {total}</b>") } else { String::new() },
            if script.own_world { " It gives you a world of your own." } else { "" },
        );
        let mut numbered = (1..).zip(worth);
        for (place, page) in script.pages.iter().enumerate() {
            let _ = write!(body, "<section><h2>Page {}</h2><div>\n{}", place + 1, instructions(page));
            if let Some(stop) = page.stop_at.filter(|&stop| stop > script.start_of(place)) {
                let _ = writeln!(body, "<p class=\"aside\">The world stops at step {}.</p>", grouped(stop.0));
            }
            for (own, (number, points)) in page.questions.iter().zip(&mut numbered) {
                body += &question(own, number, points);
            }
            body += "</div></section>\n";
        }
        document(&script.title, include_str!("worksheet.css"), &body)
    }
}

/// A page's text, its picture and its buttons.
fn instructions(page: &Page) -> String {
    let paragraphs = page.text.split("\n\n").map(str::trim).filter(|own| !own.is_empty());
    let mut html: String = paragraphs.map(|own| format!("<p dir=\"auto\">{}</p>\n", lines(own))).collect();
    html.extend(page.picture.iter().map(picture));
    if !page.buttons.is_empty() {
        let buttons =
            page.buttons.iter().map(|own| format!("<kbd dir=\"auto\">{}</kbd>", escape(&own.label)));
        let _ = writeln!(html, "<p>{}</p>", Vec::from_iter(buttons).join(" "));
    }
    html
}

/// A paragraph's own line ends are kept, as the window keeps them.
fn lines(paragraph: &str) -> String {
    // No lesson's text holds this separator, and bold may run over it.
    with_bold(&paragraph.replace('\n', "\u{2028}")).replace('\u{2028}', "<br>")
}

fn picture(own: &Illustration) -> String {
    // That is how the signature of a PNG begins in base64.
    let format = if own.data.starts_with("iVBOR") { "png" } else { "jpeg" };
    format!(
        "<img src=\"data:image/{format};base64,{}\" alt=\"{}\">\n",
        escape(&own.data),
        escape(&own.description)
    )
}

/// With boxes to tick, a blank for a number, or lines to write on.
fn question(own: &Question, number: usize, points: Points) -> String {
    let room = match &own.choices[..] {
        [] if own.wants_number() => "<p class=\"number\"></p>".to_owned(),
        [] => "<p class=\"line\"></p>".repeat(RULED_LINES),
        choices => {
            let choices = choices.iter().map(|choice| format!("<li dir=\"auto\">{}</li>", escape(choice)));
            format!("<ul>{}</ul>", choices.collect::<String>())
        }
    };
    let worth = match points {
        Points::ZERO => String::new(),
        one if one == Points::whole(1) => "1 point".to_owned(),
        _ => format!("{points} points"),
    };
    format!(
        "<div class=\"question\"><b>{number}</b><div><p dir=\"auto\">{}</p>{room}</div><small>{worth}</small></div>\n",
        with_bold(&own.ask)
    )
}
