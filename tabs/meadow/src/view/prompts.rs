//! A few things for a newcomer to try, which are ticked off as they are done.

use egui::{Align2, Context, Pos2, Rect, RichText, Sense, Ui, vec2};
use meadow::{Command, Meadow};
use std::time::Duration;
use ui::services::Services;
use ui::session::Session;
use ui::widgets::{self, icon};
use ui::{stage, theme};

/// That of the card, which stands on the wide legend.
const WIDTH: f32 = 260.0;
const ROW_HEIGHT: f32 = 20.0;
/// How long the last tick stays on show.
const FAREWELL: Duration = Duration::from_secs(3);

/// One thing to try.
#[derive(Clone, Copy)]
enum Prompt {
    Move,
    Rewind,
    Origin,
    /// It comes last, since it leaves a tool in the hand.
    Add,
}

const PROMPTS: [(Prompt, &str); 4] = [
    (Prompt::Move, "Drag an animal somewhere"),
    (Prompt::Rewind, "Drag the timeline back"),
    (Prompt::Origin, "Drag the origin onto the grid"),
    (Prompt::Add, "Pick Snake, and click the grass"),
];

/// What has been done so far.
#[derive(Default)]
pub struct Prompts {
    done: [bool; PROMPTS.len()],
    /// The world that was last seen, and how many commands it had had.
    seen: Option<(u64, usize)>,
    /// When the card goes, once all is done.
    leaves_at: Option<Duration>,
}

impl Prompts {
    /// Ticks off whatever the user has just done. Call it each frame.
    pub fn keep_up_with(&mut self, session: &Session<Meadow>, services: &mut Services) {
        if services.are_prompts_over || session.is_in_a_lesson() {
            return;
        }
        let (run, generation) = (session.run(), session.generation());
        // What a save comes with is not the user's doing.
        let known =
            self.seen.replace((generation, run.applied().len())).filter(|(own, _)| *own == generation);
        let Some((_, known)) = known else { return };
        for entry in run.applied().iter().skip(known) {
            let prompt = match entry.command {
                Command::Place { .. } | Command::Move { .. } => Prompt::Move,
                Command::Add { .. } => Prompt::Add,
                Command::Origin { .. } => Prompt::Origin,
                _ => continue,
            };
            self.done[prompt as usize] = true;
        }
        self.done[Prompt::Rewind as usize] |= run.step() < run.branch().end();
        if self.done.iter().all(|&is_done| is_done) {
            (services.are_prompts_over, self.leaves_at) = (true, Some(services.host.now() + FAREWELL));
        }
    }

    /// Shows the card with its bottom right corner at `corner`, if it is still wanted, and returns where it is.
    pub fn show(
        &mut self,
        ctx: &Context,
        corner: Pos2,
        session: &Session<Meadow>,
        services: &mut Services,
    ) -> Option<Rect> {
        let time_left = self.leaves_at.and_then(|end| end.checked_sub(services.host.now()));
        time_left.into_iter().for_each(|left| ctx.request_repaint_after(left));
        if session.is_in_a_lesson() || (services.are_prompts_over && time_left.is_none()) {
            return None;
        }
        let frame = theme::overlay();
        let (rect, is_dismissed) = stage::card(ctx, "prompts", (Align2::RIGHT_BOTTOM, corner), frame, |ui| {
            ui.set_width(WIDTH - frame.total_margin().sum().x);
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, ROW_HEIGHT);
            let heading = ui.horizontal(|ui| {
                let title = if time_left.is_some() { "All done. Explore has more." } else { "Try these" };
                ui.label(RichText::new(title).font(theme::bold(13.5)));
                widgets::from_right(ui, |ui| {
                    widgets::quiet_button(
                        ui,
                        false,
                        icon::X,
                        "Dismiss the prompts",
                        "Put these away for good",
                    )
                })
            });
            PROMPTS
                .into_iter()
                .for_each(|(prompt, words)| row(ui, prompt, words, self.done[prompt as usize]));
            heading.inner.clicked()
        });
        if is_dismissed {
            (services.are_prompts_over, self.leaves_at) = (true, None);
            ctx.request_repaint();
        }
        Some(rect)
    }
}

/// It has a number until it has a tick, since an empty box would ask to be clicked.
fn row(ui: &mut Ui, prompt: Prompt, words: &str, is_done: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (painter, colours) = (ui.painter(), theme::colours());
    let (mark, mark_colour, ink, spoken) = match is_done {
        true => (icon::CHECK_CIRCLE.to_owned(), colours.success, colours.muted, format!("Done: {words}")),
        false => {
            ((prompt as usize + 1).to_string(), colours.accent, colours.text, format!("To try: {words}"))
        }
    };
    let font = if is_done { theme::regular(16.0) } else { theme::bold(13.0) };
    painter.text(rect.left_center() + vec2(7.0, 0.0), Align2::CENTER_CENTER, mark, font, mark_colour);
    let text = painter.text(
        rect.left_center() + vec2(22.0, 0.0),
        Align2::LEFT_CENTER,
        words,
        theme::regular(13.0),
        ink,
    );
    if is_done {
        painter.hline(text.x_range(), text.center().y + 1.0, (1.0, ink));
    }
    stage::caption(ui, rect, words, &spoken);
}
