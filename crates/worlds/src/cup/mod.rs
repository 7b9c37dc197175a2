//! The cup as users meet it: its picture.

pub mod picture;

use crate::scene::Scene;

use cup::{Command, Cup};

impl Scene for Cup {
    const TITLE: &str = "Cup";
    const PLAYED_WITH: Option<[&str; 2]> = Some(["cup", "odds"]);

    /// A lesson hides nothing of the cup.
    fn is_offered(_: &Command, _: lesson::Offer) -> bool {
        true
    }

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        ::picture::svg::render(&picture::to_svg(self), longest_side)
    }
}
