//! The form's list of varied settings.

use super::dial::{Choice, Dial};
use super::{Form, is_offered};
use egui::Ui;
use engine::settings::{Applies, Setting, Value};
use ui::widgets::{self, icon};

const ORDINALS: [&str; 4] = ["First", "Second", "Third", "Fourth"];

impl Form {
    /// The settings that could be varied, but for those on any dial other than the one for `key`.
    pub(super) fn free(&self, key: &str) -> Vec<(Setting, Value)> {
        let is_taken = |own: &str| own != key && self.dials.iter().any(|dial| dial.key == own);
        self.settings.values().into_iter().filter(|(own, _)| is_offered(own) && !is_taken(&own.key)).collect()
    }

    /// The keys that go in step.
    pub(super) fn groups(&self) -> Vec<Vec<String>> {
        let group = |leader: &Dial| {
            let members = self
                .dials
                .iter()
                .filter(|dial| dial.key == leader.key || dial.leader.as_ref() == Some(&leader.key));
            members.map(|dial| dial.key.clone()).collect::<Vec<_>>()
        };
        self.dials.iter().map(group).filter(|keys| keys.len() > 1).collect()
    }

    /// Adds the likeliest setting that has an effect. A chart has only two axes, so a third goes in step.
    pub(super) fn add_dial(&mut self) {
        let mut free = self.free("");
        free.retain(|(setting, _)| !self.settings.is_idle(&setting.key));
        let usual = self.usual_keys.iter().skip(self.dials.len().min(1));
        let usual = usual.filter_map(|key| free.iter().find(|(setting, _)| setting.key == *key));
        let live = free
            .iter()
            .filter(|(own, _)| own.applies == Applies::Live && widgets::options(own.kind).is_none());
        let Some((setting, value)) = usual.chain(live).chain(&free).next() else { return };
        let is_third = self.dials.iter().filter(|dial| dial.leader.is_none()).count() >= 2;
        let leader = self.leader_for(self.dials.len()).filter(|_| is_third);
        self.dials.push(Dial::around(setting, value, leader));
    }

    /// The key with which the dial at `place` would go in step: that which leads the one above it.
    fn leader_for(&self, place: usize) -> Option<String> {
        let above = &self.dials[place.checked_sub(1)?];
        Some(above.leader.clone().unwrap_or_else(|| above.key.clone()))
    }

    pub(super) fn dials(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        for place in 0..self.dials.len() {
            let ordinal =
                ORDINALS.get(place).map_or_else(|| format!("Number {}", place + 1), |&own| own.to_owned());
            let free = self.free(&self.dials[place].key);
            let leader = self.dials[place].leader.clone().or_else(|| self.leader_for(place));
            let leader = leader.and_then(|key| self.settings.setting(&key).ok()).map(|own| own.full_label());
            let choice = self.dials[place].ui(ui, &ordinal, &*self.settings, &free, leader.as_deref());
            chosen = choice.map(|choice| (place, choice)).or(chosen);
        }
        if let Some((place, choice)) = chosen {
            self.carry_out(place, choice);
        }
        self.mend_leaders();
        let (text, tip) = match self.dials.len() {
            0 => ("Vary a setting", "One setting gives a line chart"),
            1 => ("Vary a second setting", "Two settings give a heat map, or a line if they change together"),
            count if count < ORDINALS.len() => ("Vary another", "More than two must change together"),
            _ => return,
        };
        if widgets::button(ui, icon::PLUS, text, tip).clicked() {
            self.add_dial();
        }
    }

    fn carry_out(&mut self, place: usize, choice: Choice) {
        match choice {
            Choice::Removed => drop(self.dials.remove(place)),
            Choice::InStep(is_on) => self.dials[place].leader = self.leader_for(place).filter(|_| is_on),
            Choice::Chose(setting, value) => {
                let dial = Dial::around(&setting, &value, self.dials[place].leader.clone());
                let old = Some(std::mem::replace(&mut self.dials[place], dial).key);
                let followers = self.dials.iter_mut().filter(|dial| dial.leader == old);
                followers.for_each(|dial| dial.leader = Some(setting.key.to_string()));
            }
        }
    }

    /// A dial whose leader has gone is on its own, and one whose leader has begun to follow follows too.
    fn mend_leaders(&mut self) {
        for place in 0..self.dials.len() {
            let leader = self.dials[..place]
                .iter()
                .find(|above| Some(&above.key) == self.dials[place].leader.as_ref());
            self.dials[place].leader =
                leader.map(|above| above.leader.clone().unwrap_or_else(|| above.key.clone()));
        }
    }
}
