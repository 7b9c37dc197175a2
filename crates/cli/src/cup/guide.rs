//! Leads the user through a cup: the set-up, the matches and the penalties.

use super::dialogue::Dialogue;
use crate::Failure;
use cup::{
    Command, Cup, Direction, Duel, Event, Factor, Match, Practice, Quality, Rating, Side, commentary, report,
};
use desktop::{draw_seed, tell};
use engine::Refusal;
use engine::run::Run;

/// A cup, and the talk about it.
pub struct Guide {
    pub run: Run<Cup>,
    pub dialogue: Dialogue,
    pub every_event: bool,
}

impl Guide {
    pub fn set_up(&mut self) -> Result<(), Failure> {
        let cup = self.run.snapshot();
        self.dialogue.say(format_args!(
            "The Wildgrid cup: {} teams, seed {}.\n",
            cup.teams().len(),
            cup.seed()
        ));
        self.ask_ratings()?;
        let cup = self.run.snapshot();
        for table in report::factor_rankings(&cup).into_iter().chain([report::totals(&cup)]) {
            self.dialogue.say(table);
        }
        if cup.choices().factor.is_none() {
            let question =
                "Which factor gets the hidden weights: speed, power or teamwork? [the computer picks]";
            if let Some(factor) =
                self.ask(question, |text| Factor::parse("The factor", spelled_out(text, Factor::WORDS)))?
            {
                self.run.apply(Command::Weigh(Some(factor)))?;
            }
        }
        if cup.choices().team.is_none() {
            let read = |text: &str| match cup.find(text) {
                Err(_) if ["watch", "none"].contains(&text.to_lowercase().as_str()) => Ok(None),
                found => found.map(|team| Some(cup.team(team).name.clone())),
            };
            if let Some(team) =
                self.ask("Whose penalties will you take and save? [only watch]", read)?.flatten()
            {
                self.run.apply(Command::Play(Some(team)))?;
            }
        }
        self.dialogue.say(format_args!("Each team's {} now has a hidden weight.", self.run.world().factor()));
        Ok(self.run.apply(Command::Begin)?)
    }

    /// Asks for each reputation and star rating that no teams file gave.
    fn ask_ratings(&mut self) -> Result<(), Failure> {
        let (cup, from_file) = (self.run.snapshot(), !self.run.settings().teams.is_empty());
        for (team, sheet) in cup.teams().iter().zip(self.run.settings().sheets()?) {
            for quality in [Quality::Reputation, Quality::Star] {
                if from_file && sheet.qualities[quality as usize].is_some() {
                    continue;
                }
                let question = format!(
                    "{}'s {quality}, 1 to 5 (or skip, to keep the rest)? [{}]",
                    team.name, team[quality]
                );
                let read = |text: &str| match text.eq_ignore_ascii_case("skip") {
                    true => Ok(None),
                    false => Rating::parse(quality.word(), text).map(Some),
                };
                match self.ask(&question, read)? {
                    Some(Some(rating)) => {
                        self.run.apply(Command::Rate { team: team.name.clone(), quality, rating })?
                    }
                    Some(None) => return Ok(()),
                    None => {}
                }
            }
        }
        Ok(())
    }

    pub fn play(&mut self) -> Result<(), Failure> {
        loop {
            let cup = self.run.world();
            if let (Some(duel), Some(side), Some(game)) =
                (cup.users_duel(), cup.users_side(), cup.bracket().game())
            {
                let direction =
                    self.ask(&penalty_question(cup, game, duel, side, "the computer picks"), read_direction)?;
                self.run.apply(Command::Penalty(direction))?;
            }
            if !self.run.advance() {
                return Ok(());
            }
            self.tell_latest();
        }
    }

    fn tell_latest(&mut self) {
        let cup = self.run.world();
        let (Some(moment), Some(game)) = (cup.log().last(), cup.bracket().game()) else { return };
        if let Event::LineUps { .. } = moment.event {
            self.dialogue.say(format_args!(
                "\n== {}: {}\n",
                cup.bracket().title(moment.tie),
                commentary::describe(cup, moment)
            ));
            for table in Side::BOTH.into_iter().filter_map(|side| report::line_up(cup, moment.tie, side)) {
                self.dialogue.say(table);
            }
            for (label, fact, effect) in report::conditions(cup, game) {
                self.dialogue.say(format_args!("{:<11}{fact} ({effect})", format!("{label}:")));
            }
            self.dialogue.say("");
        } else if self.every_event || commentary::is_highlight(&moment.event) {
            self.dialogue.say(format_args!("{:>7}  {}", moment.clock, commentary::describe(cup, moment)));
        }
    }

    /// Asks until `read` accepts the answer. An empty answer, or none, leaves it to the computer.
    fn ask<T>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Failure> {
        while let Some(answer) = self.dialogue.ask(question)?.filter(|answer| !answer.is_empty()) {
            match read(&answer) {
                Ok(value) => return Ok(Some(value)),
                Err(_) if answer.eq_ignore_ascii_case("practice") => self.practise()?,
                Err(refusal) => tell(refusal),
            }
        }
        Ok(None)
    }

    fn practise(&mut self) -> Result<(), Failure> {
        let cup = self.run.snapshot();
        let mut practice = Practice::new(&cup, draw_seed());
        self.dialogue.say("A practice shoot-out, which does not count. Enter stops it.");
        while let Some(duel) = practice.game().duel() {
            let question =
                penalty_question(&cup, practice.game(), duel, Practice::USERS_SIDE, "stop practising");
            let Some(answer) = self.dialogue.ask(&question)?.filter(|answer| !answer.is_empty()) else {
                break;
            };
            match read_direction(&answer) {
                Ok(direction) => self.dialogue.say(commentary::describe(&cup, &practice.kick(direction))),
                Err(refusal) => tell(refusal),
            }
        }
        self.dialogue.say(match practice.winner() {
            Some(Practice::USERS_SIDE) => "You win. Back to the cup.",
            Some(_) => "You lose. Back to the cup.",
            None => "Back to the cup.",
        });
        Ok(())
    }
}

/// `otherwise` is what Enter does.
fn penalty_question(cup: &Cup, game: &Match, duel: Duel, users_side: Side, otherwise: &str) -> String {
    let taker = cup.team(game.squads[duel.side].team).player_name(duel.taker);
    let keeper = cup.team(game.squads[duel.side.other()].team).player_name(duel.keeper);
    match duel.side == users_side {
        true => format!("Your {taker} faces {keeper}. Shoot left, centre or right? [{otherwise}]"),
        false => format!("{taker} faces your {keeper}. Dive left, centre or right? [{otherwise}]"),
    }
}

fn read_direction(text: &str) -> Result<Direction, Refusal> {
    let is_centre = ["center", "middle"].contains(&text.to_lowercase().as_str());
    Direction::parse("The direction", if is_centre { "centre" } else { spelled_out(text, Direction::WORDS) })
}

/// The word that begins with what was typed, or else what was typed.
fn spelled_out<'a>(text: &'a str, words: &[&'a str]) -> &'a str {
    words.iter().find(|word| word.starts_with(&text.to_lowercase())).copied().unwrap_or(text)
}
