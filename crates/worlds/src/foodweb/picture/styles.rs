//! How each animal looks: as its species does, but for its rules, its shade and its states.

use engine::{Rgb, World};
use foodweb::{Appearance, FoodWeb, Genome, Individual, SpeciesId, StateMark, Trait};

pub(super) const WHITE: Rgb = Rgb(0xff, 0xff, 0xff);

/// An animal's colour: that of its species at a shade of 0.5, and nearly black or white at the ends.
#[inline]
pub fn coat(colour: Rgb, shade: f64) -> Rgb {
    match 2.0 * shade as f32 - 1.0 {
        0.0 => colour,
        lighter @ 0.0.. => colour.mixed(WHITE, 0.85 * lighter),
        darker => colour.mixed(Rgb(0x14, 0x12, 0x12), -darker),
    }
}

/// The looks of one world's animals.
pub struct Styles<'a> {
    web: &'a FoodWeb,
    usual: Vec<Appearance>,
    /// Each mark that is worn, after the number of its state's group and the place in that.
    marks: Vec<((usize, usize), StateMark)>,
}

impl<'a> Styles<'a> {
    pub fn of(web: &'a FoodWeb) -> Self {
        let settings = web.settings();
        let worn =
            settings.state_marks().into_iter().filter(|mark| mark.is_worn).chain(settings.field_marks());
        let marks = worn.filter_map(|mark| Some((settings[mark.species].state(&mark.state)?, mark)));
        Self { web, usual: settings.appearances(), marks: marks.collect() }
    }

    /// That of a living animal.
    #[inline]
    pub fn appearance(&self, one: &Individual) -> Appearance {
        let ruled = self.web.ruled_appearance(one, self.usual[one.species.index()]);
        Appearance { colour: coat(ruled.colour, self.web.ruled_value(one, Trait::Shade)), ..ruled }
    }

    /// That of one which may be long dead, as far as its genes and its own shade tell.
    pub fn remembered(&self, one: &Individual) -> Appearance {
        let (own, shade) = self.web.phenotype(one.species, one.genome(), one.value(Trait::Shade));
        Appearance { colour: coat(own.colour, shade), ..own }
    }

    /// That of any animal with these genes.
    pub fn of_genome(&self, id: SpeciesId, genome: Genome) -> Appearance {
        let usual = self.web.settings()[id].animal().map_or(0.5, |own| own.shade);
        let (own, shade) = self.web.phenotype(id, genome, usual);
        Appearance { colour: coat(own.colour, shade), ..own }
    }

    /// The marks of the states that it is in.
    #[inline]
    pub fn marks(&self, one: &Individual) -> impl Iterator<Item = &StateMark> {
        let is_worn = |((group, state), mark): &&(_, StateMark)| {
            mark.species == one.species && one.state(*group) == *state
        };
        self.marks.iter().filter(is_worn).map(|(_, mark)| mark)
    }

    /// Its colour when it is only a dot.
    #[inline]
    pub(super) fn dot(&self, one: &Individual) -> Rgb {
        self.marks(one).next().map_or_else(|| self.appearance(one).colour, |mark| mark.colour)
    }
}
