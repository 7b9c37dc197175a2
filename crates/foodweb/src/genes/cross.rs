//! A cross of two genotypes: what its young are expected to be, and what some of them turn out to be.

use super::Genome;
use crate::settings::check_conditions;
use crate::{Clause, SpeciesId, Subject, Test, WebSettings};
use engine::words::quoted;
use engine::{Generator, Refusal};
use std::collections::{BTreeMap, BTreeSet};

/// Two parents of one species.
#[derive(Clone, Debug)]
pub struct Cross {
    pub species: SpeciesId,
    /// The numbers of the genes that are followed.
    pub genes: Vec<usize>,
    pub parents: [Genome; 2],
    /// The conditions by which the young are sorted. With none, they go by genotype.
    pub by: Vec<Clause>,
}

/// One sort of young.
#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: String,
    pub count: u32,
    pub expected: f64,
}

/// What came of a cross.
#[derive(Clone, Debug, PartialEq)]
pub struct CrossResult {
    pub classes: Vec<Class>,
}

impl CrossResult {
    pub fn chi_squared(&self) -> f64 {
        self.classes
            .iter()
            .map(|class| (f64::from(class.count) - class.expected).powi(2) / class.expected)
            .sum()
    }

    pub fn degrees_of_freedom(&self) -> usize {
        self.classes.len() - 1
    }

    /// The chance of a χ² at least as large.
    pub fn p(&self) -> f64 {
        let (half, degrees) = (self.chi_squared() / 2.0, self.degrees_of_freedom());
        if degrees == 0 || half == 0.0 {
            return 1.0;
        }
        // Each two degrees more add one term to the tail.
        let term = |shape: f64| libm::exp(shape * libm::log(half) - half - libm::lgamma(shape + 1.0));
        let first = if degrees % 2 == 1 { libm::erfc(half.sqrt()) } else { 0.0 };
        (first + (degrees % 2..degrees).step_by(2).map(|twice| term(twice as f64 / 2.0)).sum::<f64>())
            .min(1.0)
    }
}

impl Cross {
    /// From the genotypes of each parent and the conditions, as they are written.
    pub fn read(
        web: &WebSettings,
        species: SpeciesId,
        parents: &[Vec<String>; 2],
        by: &[String],
    ) -> Result<Self, Refusal> {
        check_conditions(by.len())?;
        let mut genes = [Vec::new(), Vec::new()];
        let mut genomes = [Genome::default(); 2];
        for ((texts, genes), genome) in parents.iter().zip(&mut genes).zip(&mut genomes) {
            for text in texts {
                let (gene, number) = match web.condition(species, text)? {
                    (Subject::Gene(gene), Test::Among(bits))
                        if !text.split('/').any(|allele| allele.trim() == crate::ANY) =>
                    {
                        (gene, bits.trailing_zeros() as usize)
                    }
                    _ => {
                        return Err(Refusal::new(format!(
                            "A parent is given by whole genotypes, not {}.",
                            quoted(text)
                        )));
                    }
                };
                genes.push(gene);
                *genome = genome.with(gene, [number / 4, number % 4]);
            }
        }
        let in_order = genes.clone().map(BTreeSet::from_iter);
        if in_order[0] != in_order[1]
            || in_order[0].is_empty()
            || genes.iter().any(|own| own.len() != in_order[0].len())
        {
            return Err(Refusal::new("Give both parents one genotype for each of the same genes."));
        }
        let clause = |text: &String| match web.clauses(species, std::slice::from_ref(text), &[])?.pop() {
            Some(clause @ Clause { subject: Subject::Gene(gene), .. }) if genes[0].contains(&gene) => {
                Ok(clause)
            }
            _ => {
                Err(Refusal::new(format!("{} is not about one of the genes that are crossed.", quoted(text))))
            }
        };
        let by = by.iter().map(clause).collect::<Result<_, _>>()?;
        let [genes, _] = genes;
        Ok(Self { species, genes, parents: genomes, by })
    }

    /// The young that gets these copies: for each gene in turn, a bit for the mother's and one for the father's.
    pub fn young(&self, web: &WebSettings, tosses: usize) -> Genome {
        self.genes.iter().enumerate().fold(Genome::default(), |young, (place, &gene)| {
            let passed =
                [0, 1].map(|parent| self.parents[parent].alleles(gene)[tosses >> (2 * place + parent) & 1]);
            young.with(
                gene,
                if web[self.species].has_one_copy() {
                    [passed[tosses >> (2 * place) & 1]; 2]
                } else {
                    passed
                },
            )
        })
    }

    /// What a young's class is called, after what puts the classes in order.
    fn class_of(&self, web: &WebSettings, young: Genome) -> (Vec<usize>, String) {
        let by_genotype = self.genes.iter().filter(|_| self.by.is_empty()).map(|&gene| {
            let [first, second] = young.alleles(gene);
            (4 * first.min(second) + first.max(second), young.written(&web[self.species], gene))
        });
        let by_condition = self.by.iter().map(|clause| {
            let holds = matches!(clause.subject, Subject::Gene(gene) if clause.test.passes(young.number(gene).into()));
            (usize::from(!holds), format!("{}{clause}", if holds { "" } else { "not " }))
        });
        let (order, names): (Vec<_>, Vec<_>) = by_genotype.chain(by_condition).unzip();
        (order, names.join(","))
    }

    /// Counts so many young, with no mutation.
    pub fn roll(&self, web: &WebSettings, young: u32, generator: &mut Generator) -> CrossResult {
        let mut counts = vec![0_u32; 1 << (2 * self.genes.len())];
        let (ways, mut classes) = (counts.len(), BTreeMap::new());
        (0..young).for_each(|_| counts[generator.index(ways)] += 1);
        for (tosses, count) in counts.into_iter().enumerate() {
            let (order, name) = self.class_of(web, self.young(web, tosses));
            let class = classes.entry(order).or_insert(Class { name, count: 0, expected: 0.0 });
            (class.count, class.expected) =
                (class.count + count, class.expected + f64::from(young) / ways as f64);
        }
        CrossResult { classes: classes.into_values().collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tabled_values_of_chi_squared_have_a_chance_of_one_in_twenty() {
        for (degrees, tabled) in [(1, 3.841), (2, 5.991), (3, 7.815), (8, 15.507)] {
            let class = |count, expected| Class { name: String::new(), count, expected };
            let mut classes = vec![class(1, 1.0); degrees];
            classes.push(class(0, tabled));
            assert!((CrossResult { classes }.p() - 0.05).abs() < 1e-4, "{degrees}");
        }
    }
}
