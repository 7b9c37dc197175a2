//! Several changes to a web that belong together, each checked against what those before it leave.

use engine::settings::{Settings, Value};
use engine::{Refusal, World};
use foodweb::{FoodWeb, SpeciesId, WebCommand, WebSettings};

/// Names as the typed value of a setting, whatever signs they have.
pub fn typed_list(names: &[&str]) -> String {
    Value::Names(names.iter().map(|&name| name.to_owned()).collect()).to_string()
}

/// The commands so far, and the web that they make.
pub struct Script {
    pub web: WebSettings,
    commands: Vec<WebCommand>,
}

impl Script {
    pub fn new(web: &WebSettings) -> Self {
        Self { web: web.clone(), commands: Vec::new() }
    }

    pub fn commands(self) -> Vec<WebCommand> {
        self.commands
    }

    pub fn give(&mut self, command: WebCommand) -> Result<(), Refusal> {
        if let Some(web) = FoodWeb::edited(&self.web, &command).transpose()? {
            web.check()?;
            self.web = web;
        }
        self.commands.push(command);
        Ok(())
    }

    /// A typed command: its first `words`, and then each key after a `prefix`, with its value.
    fn typed(&mut self, words: &[&str], prefix: &str, values: &[(&str, &str)]) -> Result<(), Refusal> {
        let values: Vec<String> = values.iter().map(|(key, text)| format!("{prefix}{key}={text}")).collect();
        let words: Vec<&str> = words.iter().copied().chain(values.iter().map(String::as_str)).collect();
        self.give(FoodWeb::command(&self.web, &words)?)
    }

    /// Changes settings of a species, or of the seasons.
    pub fn set(&mut self, owner: &str, values: &[(&str, &str)]) -> Result<(), Refusal> {
        self.typed(&["set"], &format!("{owner}."), values)
    }

    /// These three add something under the name that is wished for, or one like it that is free, and return that.
    pub fn rule(&mut self, wish: &str, who: &str, values: &[(&str, &str)]) -> Result<String, Refusal> {
        let name = self.web.free_name(wish);
        self.typed(&["rule", &name], "", &[&[("who", who)], values].concat()).map(|()| name)
    }

    pub fn species(
        &mut self,
        wish: &str,
        template: &str,
        values: &[(&str, &str)],
    ) -> Result<String, Refusal> {
        let name = self.web.free_name(wish);
        self.typed(&["introduce", &name, template], "", values).map(|()| name)
    }

    pub fn ground(&mut self, wish: &str) -> Result<String, Refusal> {
        let name = self.web.free_name(wish);
        self.typed(&["ground", &name], "", &[]).map(|()| name)
    }

    /// A name for a new state, allele, group or gene of a species. Other species may have it too.
    pub fn own_name(&self, id: SpeciesId, wish: &str) -> String {
        let (web, makeup) = (&self.web, &self.web[id].makeup);
        let own = makeup
            .all_states()
            .chain(makeup.all_alleles())
            .chain(makeup.states.keys())
            .chain(makeup.genes.keys());
        let shared = web.grounds.iter().map(|own| &own.name).chain(web.seasons.iter().map(|own| &own.name));
        foodweb::free_among(wish, own.chain(shared).map(String::as_str))
    }

    /// Gives a species a new group of states, of which the second has this share at the start. It returns their names.
    pub fn states<const COUNT: usize>(
        &mut self,
        id: SpeciesId,
        group: &str,
        wishes: [&str; COUNT],
        share: &str,
    ) -> Result<[String; COUNT], Refusal> {
        let (who, names) = (self.web[id].name.clone(), wishes.map(|wish| self.own_name(id, wish)));
        let (group, start) = (format!("states.{}", self.own_name(id, group)), format!("start.{}", names[1]));
        self.set(&who, &[(&group, &typed_list(&names.each_ref().map(String::as_str))), (&start, share)])
            .map(|()| names)
    }
}
