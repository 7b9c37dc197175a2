//! Where the grid goes, so that the graph and the cards lie over the land round it and hide no animal.

use super::legend;
use egui::{Margin, Rect, Vec2, pos2};
use ui::stage::{self, MARGIN};
use ui::theme;

/// Room round the fitted grid, most of it for the palette, the origin and the axes.
const EDGES: Margin = Margin { left: 126, top: 62, right: 20, bottom: 10 };
const LOW_EDGES: Margin = Margin { top: 44, bottom: 4, ..EDGES };
const PHONE_EDGES: Margin = Margin { left: 88, top: 76, right: 58, bottom: 6 };
/// The graph's least and greatest width at first.
const GRAPH_WIDTHS: [f32; 2] = [240.0, 440.0];
/// The most height that the graph has at first, or that the prompts and the legend have together.
const CARDS_HEIGHT: f32 = 230.0;
/// Between the grid and a card, since an animal at the edge reaches over it. On the left are the axis's figures too.
const SHORE: f32 = 24.0;
const LEFT_SHORE: f32 = 38.0;
/// The grid gives up so much of its side to keep the legend on show, and so much to stay clear of the graph.
const PRICE_OF_THE_LEGEND: f32 = 0.1;
const PRICE_OF_THE_GRAPH: f32 = 0.38;

/// How a view is shared out.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Where the grid is when it is fitted.
    pub grid: Rect,
    pub graph_width: f32,
    pub legend: legend::Form,
}

impl Layout {
    /// The graph goes beside the grid, or beneath it in a tall view. Only a small view has it over the grid.
    /// A phone has it docked.
    pub fn of(view: Rect) -> Self {
        if theme::is_a_phone() {
            let top = if stage::is_a_sliver(view) { 26 } else { PHONE_EDGES.top };
            return Self::under_the_cards(view - Margin { top, ..PHONE_EDGES });
        }
        let free = view - if view.height() < 400.0 { LOW_EDGES } else { EDGES };
        let side = |layout: &Self| layout.grid.size().min_elem();
        let bare = Self::beside(view, free, legend::Form::InMenu);
        let forms =
            [legend::Form::Wide, legend::Form::Upright].into_iter().filter(|_| view.height() >= 400.0);
        let mut with_legend = forms.map(|form| Self::beside(view, free, form));
        let least = (1.0 - PRICE_OF_THE_GRAPH) * free.size().min_elem();
        let enough = least.max((1.0 - PRICE_OF_THE_LEGEND) * side(&bare));
        let beside = with_legend.find(|own| side(own) >= enough).unwrap_or(bare);
        let beneath = Self::beneath(view, free);
        let best = if side(&beneath) > side(&beside) { beneath } else { beside };
        if side(&best) >= least { best } else { Self::under_the_cards(free) }
    }

    fn under_the_cards(grid: Rect) -> Self {
        Self { grid, graph_width: GRAPH_WIDTHS[0], legend: legend::Form::InMenu }
    }

    fn beside(view: Rect, free: Rect, legend: legend::Form) -> Self {
        let [least, most] = GRAPH_WIDTHS;
        let shared = view.width() - 2.0 * MARGIN - LEFT_SHORE - SHORE - legend.width();
        let side = free.height().min(shared - least).max(0.0);
        let graph_width = (shared - side).clamp(least, most);
        let left = view.left() + MARGIN + graph_width + LEFT_SHORE + (shared - side - graph_width) / 2.0;
        let corner = pos2(left, free.center().y - side / 2.0).round();
        Self { grid: Rect::from_min_size(corner, Vec2::splat(side)), graph_width, legend }
    }

    fn beneath(view: Rect, free: Rect) -> Self {
        let ([least, most], across) = (GRAPH_WIDTHS, view.width() - 3.0 * MARGIN);
        let fits = |form: &legend::Form| across - form.width() >= least;
        let legend = [legend::Form::Wide, legend::Form::Upright]
            .into_iter()
            .find(fits)
            .unwrap_or(legend::Form::InMenu);
        let grid = free.with_max_y(view.bottom() - MARGIN - CARDS_HEIGHT - SHORE);
        Self { grid, graph_width: (across - legend.width()).clamp(least, most), legend }
    }
}
