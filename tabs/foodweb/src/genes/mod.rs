//! The Genes page: each allele's share over time, the genotypes beside Hardy and Weinberg's, and crosses.

mod adding;
mod family;
mod punnett;

pub use adding::NewGene;
pub use family::Family;

use crate::parts::{choose_species, dial, draw_over_time, heading};
use crate::viewer::TabContext;
use chart::{Drawing, Tone};
use egui::{Align2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use engine::number::rounded;
use engine::series::{Column, figure};
use engine::words::grouped;
use engine::{Rgb, World};
use foodweb::{FoodWeb, Genome, Recorded, Species, SpeciesId, WebCommand};
use ui::services::Repeats;
use ui::widgets::{self, icon};
use ui::{figures, theme};
use worlds::foodweb::picture::Styles;

const CHART_HEIGHT: f32 = 112.0;
const ROW_HEIGHT: f32 = 28.0;
const ALLELE_COLOURS: [Rgb; foodweb::MOST_ALLELES] =
    [Rgb(0xff, 0xb3, 0x47), Rgb(0x56, 0xb4, 0xe9), Rgb(0xf4, 0x8f, 0xb1), Rgb(0x4d, 0xe3, 0xa5)];
const REPEATS: u64 = 20;

/// The page's own state.
#[derive(Default)]
pub struct Genes {
    square: punnett::Square,
    gene: Option<NewGene>,
}

/// One gene of one species.
struct Gene<'a> {
    web: &'a FoodWeb,
    id: SpeciesId,
    number: usize,
    name: &'a str,
    alleles: &'a [String],
}

impl Genes {
    /// It needs a scrolling parent.
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        let has_genes = |own: &Species| !own.makeup.genes.is_empty();
        let Some(id) = choose_species(ui, "Genes of", [has_genes; 2], context) else {
            return widgets::note(
                ui,
                "No animal has genes. Choose one on the Web page, and press Add a gene.",
            );
        };
        let web = context.session.run().snapshot();
        let species = &web.settings()[id];
        for (number, (name, alleles)) in species.makeup.genes.iter().enumerate() {
            ui.push_id(name, |ui| Gene { web: &web, id, number, name, alleles }.ui(ui, context));
            ui.separator();
        }
        if species.animal().is_some_and(|own| own.camouflage.0 > 0.0) {
            dial(ui, "ground_shade", context);
        }
        if species.has_sexes() && !species.has_one_copy() {
            self.square.ui(ui, &web, id, context);
        }
        if ui::focus::get(ui).is_none() {
            NewGene::button(ui, &mut self.gene);
            NewGene::form(ui, &mut self.gene, id, context);
        }
    }
}

impl Gene<'_> {
    fn column(&self, allele: &str) -> Option<usize> {
        self.web.settings().column_of(&Recorded::Allele(self.id, allele.to_owned(), None))
    }

    fn share(&self, allele: &str) -> Option<f64> {
        Column::mean_of(figure(self.web.figures().as_ref(), self.column(allele)?))
    }

    fn ui(&self, ui: &mut Ui, context: &mut TabContext) {
        let (who, is_free) = (&self.web.settings()[self.id].name, ui::focus::get(ui).is_none());
        ui.horizontal(|ui| widgets::from_right(ui, |ui| {
            let tip = "Take the gene out, with its rules";
            if is_free && widgets::quiet_button(ui, false, icon::TRASH, &format!("Remove the gene {}", self.name), tip).clicked() {
                context.apply(ui, WebCommand::Withdraw { thing: format!("{who}.{}", self.name) });
            }
            let tip = "The Lab runs this world under other seeds, with all that you did to it, and lays them on one graph";
            if is_free && widgets::button(ui, icon::FLASK, &format!("Run {REPEATS} of these"), tip).clicked() {
                let columns = context.session.run().columns();
                let column = self.column(&self.alleles[0]).and_then(|column| columns.list.get(column));
                context.services.repeats_wanted = column.map(|own| Repeats { count: REPEATS, column: own.name.clone() });
                ui.request_repaint();
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| heading(ui, self.name));
        }));
        self.shares(ui, context);
        self.genotypes(ui, context);
        dial(ui, &format!("{who}.mutation.{}", self.name), context);
        dial(ui, &format!("{who}.start.{}", self.alleles[0]), context);
    }

    fn shares(&self, ui: &mut Ui, context: &TabContext) {
        let ink = figures::ink(theme::colours().panel, 12.0);
        let tones =
            ALLELE_COLOURS.into_iter().enumerate().map(|(place, colour)| Tone::Population(place, colour));
        ui.horizontal_wrapped(|ui| {
            for (allele, tone) in self.alleles.iter().zip(tones.clone()) {
                figures::show(ui, vec2(10.0, 16.0), |drawing: &mut Drawing, area| {
                    ink.symbol(drawing, area.centre(), tone, 4.0)
                });
                let share =
                    self.share(allele).map_or("none".to_owned(), |share| rounded(100.0 * share, 1) + "%");
                ui.label(RichText::new(format!("{allele}  {share}")).font(theme::bold(13.0)));
            }
        });
        let lines: Vec<_> = self
            .alleles
            .iter()
            .zip(tones)
            .filter_map(|(allele, tone)| Some((self.column(allele)?, tone)))
            .collect();
        let size = vec2(ui.available_width(), CHART_HEIGHT);
        let (chart, ()) = figures::show(ui, size, |drawing, area| {
            draw_over_time(drawing, area, &ink, context.session.run(), &lines)
        });
        widgets::named(
            chart,
            &format!("Alleles of {} over time", self.name),
            "Each allele's share of all copies. Other futures are dashed.",
        );
    }

    /// A bar for each genotype's count, with a stroke where Hardy and Weinberg expect it to end.
    fn genotypes(&self, ui: &mut Ui, context: &mut TabContext) {
        let (settings, colours, styles) = (self.web.settings(), theme::colours(), Styles::of(self.web));
        let (species, all) = (&settings[self.id], f64::from(self.web.count(self.id)));
        for pair in species.genotypes_of(self.alleles) {
            let column = settings.column_of(&Recorded::Genotype(self.id, pair.map(String::clone), None));
            let count = column.map_or(0, |column| figure(self.web.figures().as_ref(), column));
            let ways = if pair[0] == pair[1] { 1.0 } else { 2.0 };
            let expected = self
                .share(pair[0])
                .zip(self.share(pair[1]))
                .map(|(p, q)| ways * p * q * all)
                .filter(|_| !species.has_one_copy());
            let (row, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
            let (painter, name, tile) = (
                ui.painter(),
                species.genotype_name(pair),
                Rect::from_min_size(row.min, Vec2::splat(ROW_HEIGHT)),
            );
            let places = pair.map(|allele| self.alleles.iter().position(|own| own == allele).unwrap_or(0));
            painter.rect_filled(tile, 5, crate::art::NEUTRAL);
            context.viewer.art.draw(
                painter,
                styles.of_genome(self.id, Genome::default().with(self.number, places)),
                tile.shrink(1.0),
            );
            let words = widgets::one_line(painter, name.clone(), theme::bold(13.0), colours.text, 56.0);
            painter.galley(
                row.left_center() + vec2(ROW_HEIGHT + 6.0, -words.size().y / 2.0),
                words,
                colours.text,
            );
            let track =
                Rect::from_x_y_ranges(row.left() + 94.0..=row.right() - 96.0, row.shrink(8.0).y_range());
            let x_of = |count: f64| track.left() + track.width() * (count / all.max(1.0)) as f32;
            painter.rect_filled(track, 3, colours.raised);
            painter.rect_filled(track.with_max_x(x_of(count.into())), 3, colours.mark);
            expected.into_iter().for_each(|expected| {
                _ = painter.vline(x_of(expected), track.y_range().expand(4.0), (2.0, colours.text))
            });
            let aside = expected
                .map(|expected| format!(" ({})", grouped(expected.round() as u32)))
                .unwrap_or_default();
            painter.text(
                row.right_center(),
                Align2::RIGHT_CENTER,
                grouped(count) + &aside,
                theme::regular(12.5),
                colours.text,
            );
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Label, true, format!("{name}: {}{aside}", grouped(count)))
            });
        }
        if !species.has_one_copy() {
            widgets::note(
                ui,
                "The strokes, and the figures in brackets, are what Hardy and Weinberg expect.",
            );
        }
    }
}
