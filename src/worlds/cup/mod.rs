//! The cup as users meet it: its tab, its picture, and playing it on a terminal.

mod picture;
mod tab;
#[cfg(not(target_family = "wasm"))]
mod terminal;

use crate::scene::{Scene, Tab, TabLabel};
use cup::{Command, Cup};
use ui::session::Opening;
use ui::widgets::icon;

impl Scene for Cup {
    const LABEL: TabLabel =
        TabLabel { icon: icon::SOCCER_BALL, name: "Cup", tip: "A four-a-side football cup", key: '3' };
    const PLAYED_WITH: Option<[&str; 2]> = Some(["cup", "odds"]);
    #[cfg(not(target_family = "wasm"))]
    const SUBCOMMANDS: &[crate::cli::AnySubcommand] = terminal::SUBCOMMANDS;

    fn tab(opening: Opening<Self>) -> Box<dyn Tab> {
        Box::new(tab::CupTab::new(opening))
    }

    /// A lesson hides nothing of the cup.
    fn is_offered(_: &Command, _: lesson::Offer) -> bool {
        true
    }

    fn portrait(&self, longest_side: u32) -> ::picture::Picture {
        ::picture::svg::render(&picture::to_svg(self), longest_side)
    }
}
