//! Filling in the columns of states, genes, poison and grounds.

use super::Check;
use crate::animal::Field;
use crate::lanes::Marks;
use crate::settings::genotypes;
use crate::{FoodWeb, Recorded, SpeciesId, Subject, Test, WebSettings};
use engine::series::Column;
use std::collections::BTreeMap;

/// Where a column's figure comes from.
#[derive(Debug)]
pub(crate) enum Source {
    /// Those of a species that pass these checks.
    Count(SpeciesId, Vec<Check>),
    /// An allele: the column of each genotype of its gene, with how many of its two copies are that allele.
    Share(Vec<(usize, u32)>),
    Dose(SpeciesId),
    Females(SpeciesId),
    /// A rule counts it as it fires.
    Firing,
    /// What it is about is gone.
    Nothing,
}

impl Source {
    /// With the shares last, since they are made of the counts.
    pub(super) fn all(web: &WebSettings) -> Vec<(usize, Self)> {
        let columns: BTreeMap<&Recorded, usize> = web.ledger().map(|(column, what)| (what, column)).collect();
        let mut all: Vec<_> = web
            .ledger()
            .map(|(column, what)| (column, Self::of(web, what, &columns).unwrap_or(Self::Nothing)))
            .collect();
        all.sort_by_key(|(_, source)| matches!(source, Self::Share(_)));
        all
    }

    fn of(web: &WebSettings, what: &Recorded, columns: &BTreeMap<&Recorded, usize>) -> Option<Self> {
        let Some(id) = what.species() else { return Some(Self::Firing) };
        let species = web.species(id)?;
        let (makeup, among) = (&species.makeup, |subject, bits| Check::of(subject, Test::Among(bits)));
        let on = |ground: &String| among(Subject::Ground, 1 << web.open_terrain(ground).ok()?.0);
        Some(match what {
            Recorded::State(_, name) => {
                let (group, state) = makeup.state(name)?;
                Self::Count(id, vec![among(Subject::Group(group), 1 << state)?])
            }
            Recorded::Females(_) => species.has_sexes().then_some(Self::Females(id))?,
            Recorded::OnGround(_, ground) => Self::Count(id, vec![on(ground)?]),
            Recorded::Genotype(_, [first, second], ground) => {
                let ((gene, first), (other, second)) = (makeup.allele(first)?, makeup.allele(second)?);
                let own = among(Subject::Gene(gene), genotypes(first, [second])).filter(|_| gene == other);
                Self::Count(id, [own].into_iter().chain(ground.iter().map(on)).collect::<Option<_>>()?)
            }
            Recorded::Allele(_, name, ground) => {
                let alleles = makeup.genes.values().nth(makeup.allele(name)?.0)?;
                let part = |pair: [&String; 2]| {
                    let column =
                        columns.get(&Recorded::Genotype(id, pair.map(String::clone), ground.clone()))?;
                    Some((*column, pair.iter().filter(|own| **own == name).count() as u32))
                };
                Self::Share(species.genotypes_of(alleles).into_iter().map(part).collect::<Option<_>>()?)
            }
            Recorded::Dose(_) => Self::Dose(id),
            Recorded::Fired(_) | Recorded::Otherwise(_) => Self::Firing,
        })
    }
}

impl FoodWeb {
    /// Brings the columns of the ledger up to date, but for those that rules count as they fire.
    pub(crate) fn take_records(&mut self, records: &[(usize, Source)], marks: &mut Marks) {
        // Band by band, so that a species' many counts find its animals in the cache.
        let mut figures = std::mem::take(&mut self.figures);
        let of_animals = || {
            records.iter().filter_map(|(column, source)| match source {
                Source::Count(id, checks) if !self.settings[*id].is_plant() => Some((*column, *id, checks)),
                _ => None,
            })
        };
        of_animals().for_each(|(column, ..)| figures[column] = 0);
        for band in &self.bands {
            let all = of_animals().map(|(column, id, checks)| (column, &band.herds[id.index()], &checks[..]));
            self.surroundings().count(all, marks, &mut figures);
        }
        self.figures = figures;
        for (column, source) in records {
            self.figures[*column] = match source {
                Source::Count(id, _) if !self.settings[*id].is_plant() => continue,
                Source::Count(id, checks) => self.count_passing(*id, checks, marks),
                Source::Share(parts) => {
                    let sum = |weight: fn(u32) -> u32| {
                        parts.iter().map(|&(own, copies)| self.figures[own] * weight(copies)).sum::<u32>()
                    };
                    let (own, all) = (sum(|copies| copies), sum(|_| 2));
                    if all == 0 { 0 } else { Column::mean_figure(f64::from(own) / f64::from(all)) }
                }
                Source::Females(id) => {
                    self.count(*id)
                        - self.bands.iter().map(|band| band.herds[id.index()].males()).sum::<u32>()
                }
                Source::Dose(id) if self.count(*id) > 0 => {
                    Column::dose_figure((self.dose(*id) / f64::from(self.count(*id))) as f32)
                }
                Source::Dose(_) | Source::Nothing => 0,
                Source::Firing => continue,
            };
        }
    }

    /// The poison in all the animals of a species.
    pub fn dose(&self, id: SpeciesId) -> f64 {
        // The digits of each power of two are added up apart, since a sum of fractions would depend on its order.
        let mut sums = [0_u64; 256];
        for herd in self.bands.iter().map(|band| &band.herds[id.index()]) {
            let doses = herd.column(Field::Dose);
            for bits in (0..herd.len()).map(|place| doses.get(place)) {
                let power = (bits >> 23) as u8;
                sums[usize::from(power.max(1))] +=
                    u64::from((bits % (1 << 23)) | (u32::from(power > 0) << 23));
            }
        }
        (0..)
            .zip(sums)
            .filter(|&(_, sum)| sum > 0)
            .map(|(power, sum)| libm::scalbn(sum as f64, power - 150))
            .sum()
    }
}
