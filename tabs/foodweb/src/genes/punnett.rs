//! The Punnett square of two genotypes, and litters rolled from it.

use crate::parts::{self, heading};
use crate::viewer::TabContext;
use egui::{Align2, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use engine::number::rounded;
use engine::words::grouped;
use engine::{Generator, World};
use foodweb::{Cross, CrossResult, FoodWeb, SpeciesId};
use ui::theme;
use ui::widgets::{self, icon};
use worlds::foodweb::picture::Styles;

const MOST_GENES: usize = 2;
const MARGIN: Vec2 = vec2(40.0, 22.0);
const LITTERS: [(u32, &str); 2] = [(8, "Roll a litter"), (400, "Roll 400")];
/// χ² is to be trusted only where each class is expected to have so many.
const LEAST_EXPECTED: f64 = 5.0;

/// The genes that are crossed, and the last litter with its parents.
#[derive(Default)]
pub struct Square {
    genes: Vec<String>,
    litter: Option<([Vec<String>; 2], CrossResult)>,
}

impl Square {
    pub fn ui(&mut self, ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
        let top = ui.cursor().min;
        heading(ui, "Punnett square");
        self.choose_genes(ui, web, id);
        let parents = [0, 1].map(|place| {
            self.genes.iter().map(|gene| genotype(ui, web, (id, gene), place, context)).collect::<Vec<_>>()
        });
        let Ok(cross) = Cross::read(web.settings(), id, &parents, &[]) else { return };
        draw(ui, web, &cross, context);
        ui.horizontal(|ui| {
            for (young, name) in LITTERS {
                if widgets::button(
                    ui,
                    icon::DICE_FIVE,
                    name,
                    &format!("Count {young} young of these parents. The world is left alone."),
                )
                .clicked()
                {
                    let mut generator = Generator::new(context.services.host.draw_seed());
                    self.litter = Some((parents.clone(), cross.roll(web.settings(), young, &mut generator)));
                }
            }
        });
        self.litter.iter().filter(|(own, _)| *own == parents).for_each(|(_, litter)| tell(ui, litter));
        if std::mem::take(&mut context.viewer.wants_the_square) {
            ui.scroll_to_rect(Rect::from_min_max(top, ui.cursor().min), Some(egui::Align::Min));
        }
    }

    fn choose_genes(&mut self, ui: &mut Ui, web: &FoodWeb, id: SpeciesId) {
        let all = &web.settings()[id].makeup.genes;
        self.genes.retain(|gene| all.contains_key(gene));
        let switches = all.keys().map(|gene| (gene.clone(), self.genes.contains(gene), gene));
        if let Some(gene) =
            (all.len() > 1).then(|| parts::options(ui, "Cross", "One gene or two", switches)).flatten()
        {
            match self.genes.iter().position(|own| own == gene) {
                Some(place) => _ = self.genes.remove(place),
                None => self.genes.push(gene.clone()),
            }
        }
        self.genes.drain(..self.genes.len().saturating_sub(MOST_GENES));
        if self.genes.is_empty() {
            self.genes.extend(all.keys().next().cloned());
        }
    }
}

/// The choice of one parent's genotype of a gene. Until there is one, it is the first that is mixed.
fn genotype(
    ui: &mut Ui,
    web: &FoodWeb,
    (id, gene): (SpeciesId, &String),
    parent: usize,
    context: &mut TabContext,
) -> String {
    let (species, chosen) = (&web.settings()[id], &mut context.viewer.parents[parent]);
    let all: Vec<_> = species
        .genotypes_of(&species.makeup.genes[gene])
        .into_iter()
        .map(|pair| species.genotype_name(pair))
        .collect();
    let now = chosen.get(gene).filter(|own| all.contains(own)).or(all.get(1)).unwrap_or(&all[0]).clone();
    let choices = all.iter().map(|name| (name.clone(), *name == now, name.clone()));
    let now = parts::options(
        ui,
        ["Mother", "Father"][parent],
        "Or click an animal, and use it from its card",
        choices,
    )
    .unwrap_or(now);
    chosen.insert(gene.clone(), now.clone());
    now
}

/// The mother's gametes go down the side, and the father's along the top.
fn draw(ui: &mut Ui, web: &FoodWeb, cross: &Cross, context: &mut TabContext) {
    let (settings, styles, gametes) = (web.settings(), Styles::of(web), 1_usize << cross.genes.len());
    let (species, colours) = (&settings[cross.species], theme::colours());
    let cell = vec2(((ui.available_width() - MARGIN.x) / gametes as f32).min(96.0), 54.0);
    let (rect, _) = ui.allocate_exact_size(MARGIN + cell * gametes as f32, Sense::hover());
    // The first gene changes slowest, as in a textbook.
    let copy = |gamete: usize, place: usize| gamete >> (cross.genes.len() - 1 - place) & 1;
    let write = |text: String, centre: egui::Pos2, width: f32| {
        let words = widgets::one_line(ui.painter(), text, theme::bold(12.5), colours.text, width);
        ui.painter().galley(Align2::CENTER_CENTER.anchor_size(centre, words.size()).min, words, colours.text);
    };
    for row in 0..gametes {
        let gamete = |parent: usize| {
            let allele = |(place, &gene): (usize, &usize)| {
                species
                    .makeup
                    .genes
                    .values()
                    .nth(gene)
                    .map(|names| names[cross.parents[parent].alleles(gene)[copy(row, place)]].clone())
            };
            cross.genes.iter().enumerate().filter_map(allele).collect::<Vec<_>>().join(" ")
        };
        let along = MARGIN + cell * (row as f32 + 0.5);
        write(gamete(0), rect.min + vec2(MARGIN.x / 2.0, along.y), MARGIN.x);
        write(gamete(1), rect.min + vec2(along.x, MARGIN.y / 2.0), cell.x);
        for column in 0..gametes {
            let tosses = (0..cross.genes.len())
                .map(|place| (copy(row, place) + 2 * copy(column, place)) << (2 * place));
            let young = cross.young(settings, tosses.sum());
            let own = Rect::from_min_size(rect.min + MARGIN + cell * vec2(column as f32, row as f32), cell)
                .shrink(1.5);
            let tile = Rect::from_center_size(own.center_top() + vec2(0.0, 18.0), Vec2::splat(30.0));
            let text =
                cross.genes.iter().map(|&gene| young.written(species, gene)).collect::<Vec<_>>().join(" ");
            ui.painter().rect_filled(own, 6, colours.raised);
            ui.painter().rect_filled(tile, 5, crate::art::NEUTRAL);
            context.viewer.art.draw(ui.painter(), styles.of_genome(cross.species, young), tile.shrink(1.0));
            write(text.clone(), own.center_bottom() - vec2(0.0, 9.0), own.width());
            let response = ui.interact(own, ui.id().with(("young", row, column)), Sense::hover());
            response.widget_info(|| {
                WidgetInfo::labeled(
                    WidgetType::Label,
                    true,
                    format!("Young {}, {}: {text}", row + 1, column + 1),
                )
            });
        }
    }
}

fn tell(ui: &mut Ui, litter: &CrossResult) {
    egui::Grid::new("litter").min_row_height(16.0).spacing([18.0, 2.0]).show(ui, |ui| {
        ["Young", "Count", "Expected"].into_iter().for_each(|title| _ = widgets::muted(ui, title));
        ui.end_row();
        for class in &litter.classes {
            [class.name.clone(), grouped(class.count), rounded(class.expected, 1)]
                .into_iter()
                .for_each(|cell| _ = ui.label(cell));
            ui.end_row();
        }
    });
    if litter.degrees_of_freedom() > 0 && litter.classes.iter().all(|class| class.expected >= LEAST_EXPECTED)
    {
        let (chi_squared, often) = (rounded(litter.chi_squared(), 2), rounded(100.0 * litter.p(), 0));
        widgets::note(
            ui,
            format!("χ² is {chi_squared}. Chance alone strays this far in {often}% of such counts."),
        );
    }
}
