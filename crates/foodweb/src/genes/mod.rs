//! An animal's genes, and how they are passed on.

mod cross;

pub use cross::{Class, Cross, CrossResult};

use crate::chance::Dice;
use crate::{Makeup, Species};

/// Four bits for each gene: the place of the allele from its mother, and above it that from its father. An animal
/// with one copy of each gene has it twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Genome(pub(crate) u32);

impl Genome {
    /// The places of its two alleles of the gene with this number.
    #[inline(always)]
    pub fn alleles(self, gene: usize) -> [usize; 2] {
        [0, 2].map(|copy| (self.0 >> (4 * gene + copy) & 3) as usize)
    }

    /// As [`Subject::Gene`](crate::Subject::Gene) has it.
    #[inline(always)]
    pub(crate) fn number(self, gene: usize) -> u32 {
        self.0 >> (4 * gene) & 15
    }

    #[inline(always)]
    pub fn with(self, gene: usize, [first, second]: [usize; 2]) -> Self {
        Self(self.0 & !(15 << (4 * gene)) | ((first + 4 * second) as u32) << (4 * gene))
    }

    /// Its genotype of one gene, with the alleles in the gene's order.
    pub fn written(self, species: &Species, gene: usize) -> String {
        let ([first, second], alleles) = (self.alleles(gene), species.makeup.genes.values().nth(gene));
        let names =
            alleles.and_then(|names| Some([names.get(first.min(second))?, names.get(first.max(second))?]));
        names.map(|names| species.genotype_name(names)).unwrap_or_default()
    }

    /// Whether an animal of this species could have it.
    pub(crate) fn suits(self, species: &Species) -> bool {
        let mut counts = species.makeup.genes.values().map(Vec::len);
        (0..crate::MOST_GENES).all(|gene| {
            let ([first, second], count) = (self.alleles(gene), counts.next().unwrap_or(1));
            first.max(second) < count && (first == second || !species.has_one_copy())
        })
    }
}

/// What a birth needs to know of a species' genes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inheritance {
    /// For each gene, the number of its alleles, and the chance of a mutation from 0 to 1.
    genes: Vec<(usize, f64)>,
    has_one_copy: bool,
}

impl Inheritance {
    pub fn of(species: &Species) -> Self {
        let Makeup { genes, mutation, .. } = &species.makeup;
        let gene = |(name, alleles): (_, &Vec<_>)| {
            (alleles.len(), mutation.get(name).map_or(0.0, |chance| chance / 100.0))
        };
        Self { genes: genes.iter().map(gene).collect(), has_one_copy: species.has_one_copy() }
    }

    /// With two parents, one copy of each gene comes from each, or the only copy from either. With one it is a copy.
    #[inline(always)]
    pub fn young(&self, mother: Genome, father: Option<Genome>, dice: &mut Dice) -> Genome {
        let mut young = Genome::default();
        for (gene, &(count, mutation)) in self.genes.iter().enumerate() {
            let (own, tosses) = (mother.alleles(gene), dice.bits() as usize);
            let passed = match father.map(|father| father.alleles(gene)) {
                None => own,
                Some(his) if self.has_one_copy => [[own[0], his[0]][tosses & 1]; 2],
                Some(his) => [own[tosses & 1], his[tosses >> 1 & 1]],
            };
            let mut mutated = |allele: usize| match mutation > 0.0 && count > 1 && dice.unit() < mutation {
                true => (allele + 1 + dice.below(count - 1)) % count,
                false => allele,
            };
            let first = mutated(passed[0]);
            young = young.with(gene, [first, if self.has_one_copy { first } else { mutated(passed[1]) }]);
        }
        young
    }
}
