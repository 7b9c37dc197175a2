//! A drawing as a list of plain marks, and its SVG.

use engine::Rgb;
use std::fmt::{self, Write};

/// Rightwards and downwards, in points.
pub type Point = [f32; 2];

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f32,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<[f32; 2]>,
}

impl Pen {
    pub fn solid(colour: Rgb, width: f32) -> Self {
        Self { colour, width, dashes: None }
    }

    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dashes: Some([dash, gap]), ..self }
    }
}

/// Which part of a text stands at its point. It is always centred in height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a text that reads upwards.
    Upwards,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    pub size: f32,
    pub colour: Rgb,
    pub anchor: Anchor,
    pub bold: bool,
}

impl Lettering {
    pub fn new(size: f32, colour: Rgb, anchor: Anchor) -> Self {
        Self { size, colour, anchor, bold: false }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// A generous guess, since whoever opens the SVG may have another font.
    pub fn width_of(self, text: &str) -> f32 {
        let ems = |character: char| match character {
            ' ' | ',' | '.' | ':' | ';' | '\'' | '·' | '(' | ')' | 'i' | 'j' | 'l' | 'I' => 0.29,
            'f' | 'r' | 't' | '-' => 0.4,
            'm' | 'w' | 'M' | 'W' | '%' => 0.92,
            'A'..='Z' => 0.7,
            '\0'..='\u{2fff}' => 0.6,
            _ => 1.0,
        };
        text.chars().map(ems).sum::<f32>() * self.size
    }
}

/// One thing to draw.
#[derive(Clone, Debug)]
pub enum Mark {
    Line(Vec<Point>, Pen),
    Block(Area, Rgb),
    /// Convex, with its corners clockwise.
    Polygon(Vec<Point>, Rgb),
    /// A translucent band: from left to right, each place with the band's top and bottom there.
    Band(Vec<[f32; 3]>, Rgb),
    /// A centre and a radius.
    Disc(Point, f32, Rgb),
    Text(Point, String, Lettering),
}

impl Mark {
    pub const BAND_OPACITY: f32 = 0.22;
}

/// Marks, of which later ones cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub marks: Vec<Mark>,
}

impl Drawing {
    pub fn add(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.add(Mark::Line(points.into(), pen));
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, lettering: Lettering) {
        self.add(Mark::Text(at, text.into(), lettering));
    }

    /// A whole SVG document on `paper`.
    pub fn svg(&self, [width, height]: Point, title: &str, paper: Rgb) -> String {
        let mut out = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"'Noto Sans', Arial, sans-serif\" \
             stroke-linejoin=\"round\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            escape(title),
            paper,
        );
        for mark in &self.marks {
            let _ = writeln!(out, "{mark}");
        }
        out + "</svg>\n"
    }
}

/// As an SVG element.
impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(points, Pen { colour, width, dashes }) => {
                write!(f, "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" ")?;
                if let Some([dash, gap]) = dashes {
                    write!(f, "stroke-dasharray=\"{dash} {gap}\" ")?;
                }
                write!(f, "points=\"{}\"/>", pairs(points))
            }
            Self::Block(area, colour) => write!(
                f,
                "<rect x=\"{:.2}\" y=\"{:.2}\" width=\"{:.2}\" height=\"{:.2}\" fill=\"{}\" \
                 shape-rendering=\"crispEdges\"/>",
                area.left,
                area.top,
                area.width(),
                area.height(),
                colour,
            ),
            Self::Polygon(points, colour) => {
                write!(f, "<polygon fill=\"{}\" points=\"{}\"/>", colour, pairs(points))
            }
            Self::Band(slices, colour) => {
                let bottom = slices.iter().rev().map(|&[x, _, y]| [x, y]);
                let outline: Vec<Point> = slices.iter().map(|&[x, y, _]| [x, y]).chain(bottom).collect();
                let (opacity, points) = (Self::BAND_OPACITY, pairs(&outline));
                write!(f, "<polygon fill=\"{colour}\" fill-opacity=\"{opacity}\" points=\"{points}\"/>")
            }
            Self::Disc([x, y], radius, colour) => {
                write!(f, "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" fill=\"{}\"/>", colour)
            }
            Self::Text([x, y], text, Lettering { size, colour, anchor, bold }) => {
                // Word processors ignore `dominant-baseline`, so the baseline is placed by hand.
                let baseline = y + 0.36 * size;
                write!(f, "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" ")?;
                match anchor {
                    Anchor::Start => {}
                    Anchor::Middle => f.write_str("text-anchor=\"middle\" ")?,
                    Anchor::End => f.write_str("text-anchor=\"end\" ")?,
                    Anchor::Upwards => {
                        write!(f, "text-anchor=\"middle\" transform=\"rotate(-90 {x:.1} {y:.1})\" ")?;
                    }
                }
                let weight = if *bold { " font-weight=\"bold\"" } else { "" };
                write!(f, "fill=\"{}\"{weight}>{}</text>", colour, escape(text))
            }
        }
    }
}

fn pairs(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

/// Text made safe to stand in SVG, without the characters that XML forbids.
pub fn escape(text: &str) -> String {
    let allowed: String =
        text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
