//! The Teams page: the cards, teams files, and the totals and rankings.

pub mod card;
mod editor;
pub mod ratings;

use crate::{own_team, parts, table};
use card::Wish;
use cup::{Command, Cup, CupSettings, TEAM_COUNTS, TeamId, TeamSheet, nations, report, sheet, teams_file};
use editor::{Editor, Exit};
use egui::Ui;
use engine::settings::Lines;
use engine::{Refusal, Seed, World};
use ui::services::{Export, Services};
use ui::session::Session;
use ui::widgets::{self, icon};

const LOAD: &str = "cup teams";

/// The page's own state.
#[derive(Default)]
pub struct TeamsPage {
    editor: Option<Editor>,
    /// Whether the set-up shows the players and the tables too, as the page always does once the cup has begun.
    has_details: bool,
    /// Why the last teams file was not loaded.
    refusal: Option<String>,
}

impl TeamsPage {
    /// Puts a team that is being edited into the cup. If that is refused, the editor stays open and says why.
    pub fn keep_edit(&mut self, session: &mut Session<Cup>) -> bool {
        self.editor.take_if(|editor| editor.submit(session));
        self.editor.is_none()
    }

    pub fn close_editor(&mut self) {
        self.editor = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Cup>, services: &mut Services) {
        let (cup, own_team) = (session.run().snapshot(), own_team::of(session.run()));
        if let Some(editor) = &mut self.editor {
            let mut exit = None;
            parts::page(ui, "editor", |ui| exit = editor.ui(ui, session));
            if let Some(Exit::Remove(gone)) = exit {
                let kept: Vec<_> = cup.ids().filter(|&id| id != gone).map(|id| cup.team(id).into()).collect();
                services.report(start_with(session, sheet::to_lines(&kept), cup.seed()));
            }
            self.editor.take_if(|_| exit.is_some());
            return;
        }
        parts::page(ui, "teams", |ui| {
            if !cup.has_started() {
                ui.horizontal(|ui| self.tools(ui, session, services));
                self.refusal.iter().for_each(|sentence| widgets::error(ui, sentence));
            }
            let has_details = self.has_details || cup.has_started();
            parts::tiles(ui, &cup.ids().collect::<Vec<TeamId>>(), 315.0, 2, |ui, &id| {
                match card::ui(ui, &cup, id, own_team == Some(id), has_details) {
                    Some(Wish::Give(command)) => _ = services.report(session.apply(command)),
                    Some(Wish::Edit(id)) => self.editor = Some(Editor::new(&cup, id)),
                    Some(Wish::PlayAs(id)) => _ = services.report(own_team::choose(session, Some(id))),
                    None => {}
                }
            });
            if has_details {
                table::ui(ui, &cup, &report::totals(&cup));
                table::factor_rankings(ui, &cup);
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, session: &mut Session<Cup>, services: &mut Services) {
        let (cup, is_wide) = (session.run().snapshot(), ui.available_width() > 580.0);
        widgets::bar_label(ui, &format!("{} teams.", cup.teams().len()));
        let tip = "Show each team's players and their skills, with the totals and rankings below";
        widgets::switch(ui, &mut self.has_details, "Players and rankings", tip);
        widgets::from_right(ui, |ui| {
            if widgets::folding_button(
                ui,
                is_wide,
                icon::DOWNLOAD_SIMPLE,
                "Save teams",
                "Write these teams as a table, to edit in a spreadsheet",
            )
            .clicked()
            {
                services.export(export(&cup));
            }
            let tip = "Read teams from a table with a row for each player, and at least the columns team and player";
            if widgets::folding_button(ui, is_wide, icon::FOLDER_OPEN, "Load teams", tip).clicked() {
                services.ask_to_load(LOAD, "Load teams", teams_file::KIND);
            }
            let has_room = cup.teams().len() < *TEAM_COUNTS.end();
            let add = widgets::when(ui, has_room, |ui| {
                widgets::folding_button(
                    ui,
                    is_wide,
                    icon::PLUS,
                    "Add team",
                    "Add another nation, up to 64 teams",
                )
            });
            if add.clicked() {
                let newcomer = nations::sheets().find(|nation| cup.find(&nation.name).is_err());
                let sheets: Vec<TeamSheet> =
                    cup.teams().iter().map(TeamSheet::from).chain(newcomer).collect();
                services.report(start_with(session, sheet::to_lines(&sheets), cup.seed()));
            }
        });
        if let Some(lines) = services.take_loaded(LOAD) {
            let loaded = lines.and_then(|lines| start_with(session, lines, cup.seed()));
            self.refusal = loaded.err().map(|error| error.sentence);
        }
    }
}

/// A new cup of these teams, with the user's factor, and their team if it is among them or their choice to watch.
pub fn start_with(session: &mut Session<Cup>, teams: Lines, seed: Seed) -> Result<(), Refusal> {
    let (old, was_settled) = (session.run().snapshot(), own_team::is_settled(session.run()));
    session.restart_then(CupSettings { teams, ..old.settings().clone() }, seed, move |session| {
        let team = old.choices().team.map(|id| old.team(id).name.clone());
        let plays_on = was_settled && team.iter().all(|name| session.world().find(name).is_ok());
        let again =
            [old.choices().factor.map(Some).map(Command::Weigh), plays_on.then_some(Command::Play(team))];
        again.into_iter().flatten().try_for_each(|command| session.apply(command).map(drop))
    })
}

pub fn export(cup: &Cup) -> Export {
    let (table, tip) =
        (teams_file::to_csv(cup.teams()), "Every player and rating, to edit in a spreadsheet and load again");
    Export::styled("Teams (CSV)", tip, "teams.csv".to_owned(), move |file, style| {
        file.write(style.table(&String::from_utf8_lossy(&table), &[0, 1]).as_bytes())
    })
}
