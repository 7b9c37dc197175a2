//! F6 and Shift+F6, which move the focus a region at a time.
//!
//! A region is the controls from one call of [`start`] to the next. Each floating card, menu and
//! dialog is one without asking, and a long one has stops along the way.

use egui::{Context, Id, Key, LayerId, Ui, WidgetRect};

const STARTS: &str = "where regions start";
/// A region is taken in strides of at most so many controls, unless it has more than `VERY_LONG`.
const STRIDE: usize = 10;
const VERY_LONG: usize = 80;

/// Each start, as a layer and how many widgets came before it there.
type Starts = Vec<(LayerId, usize)>;

/// The next control begins a region. Call it at the top of a panel, or between groups of controls.
pub fn start(ui: &Ui) {
    let layer = ui.layer_id();
    let before = ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
    ui.data_mut(|data| data.get_temp_mut_or_default::<Starts>(Id::new(STARTS)).push((layer, before)));
}

/// Obeys F6. It comes before any control is drawn, so that they see the focus come and go.
pub fn begin_frame(ctx: &Context) {
    let starts = ctx.data_mut(|data| data.remove_temp::<Starts>(Id::new(STARTS))).unwrap_or_default();
    let pressed = |event: &egui::Event| match event {
        egui::Event::Key { key: Key::F6, pressed: true, modifiers, .. } => Some(modifiers.shift),
        _ => None,
    };
    let Some(backwards) = ctx.input(|input| input.events.iter().find_map(pressed)) else { return };
    let strides = strides(ctx, &starts);
    let focused = ctx.memory(egui::Memory::focused);
    let here = strides.iter().position(|stride| focused.is_some_and(|id| stride.contains(&id)));
    let next = match (here, backwards) {
        (None, false) => strides.first(),
        (None | Some(0), true) => strides.last(),
        (Some(here), true) => strides.get(here - 1),
        (Some(here), false) => strides.get((here + 1) % strides.len()),
    };
    if let Some(stride) = next {
        ctx.memory_mut(|memory| memory.request_focus(stride[0]));
    }
}

/// The last frame's controls, in groups. F6 stops at the first of each.
fn strides(ctx: &Context, starts: &Starts) -> Vec<Vec<Id>> {
    let mut layers: Vec<(LayerId, Vec<WidgetRect>)> = ctx.viewport(|viewport| {
        viewport.prev_pass.widgets.layers().map(|(&layer, widgets)| (layer, widgets.to_vec())).collect()
    });
    layers.retain(|&(layer, _)| ctx.memory(|memory| memory.allows_interaction(layer)));
    layers.sort_by_key(|(layer, widgets)| {
        (layer.order, widgets.first().map(|first| [first.rect.top() as i32, first.rect.left() as i32]))
    });
    let mut regions: Vec<Vec<Id>> = Vec::new();
    for (layer, widgets) in layers {
        let mut is_new = true;
        for (place, widget) in widgets.iter().enumerate() {
            is_new |= starts.contains(&(layer, place));
            if widget.enabled && widget.sense.is_focusable() {
                regions.extend(std::mem::take(&mut is_new).then(Vec::new));
                regions.last_mut().into_iter().for_each(|region| region.push(widget.id));
            }
        }
    }
    regions.iter().flat_map(|region| divide(region)).map(<[Id]>::to_vec).collect()
}

/// A very long region has long strides at its ends, which F6 comes to soon, and short ones in its middle.
fn divide(mut region: &[Id]) -> Vec<&[Id]> {
    if region.len() <= VERY_LONG {
        return region.chunks(region.len().div_ceil(region.len().div_ceil(STRIDE))).collect();
    }
    let (mut stride, mut front, mut back) = ((2 * region.len()).isqrt(), Vec::new(), Vec::new());
    while region.len() > stride {
        let (first, rest) = region.split_at(stride);
        let (rest, last) = rest.split_at(rest.len().saturating_sub(stride));
        front.push(first);
        back.push(last);
        (region, stride) = (rest, stride.saturating_sub(2).max(2));
    }
    front.into_iter().chain([region]).chain(back.into_iter().rev()).filter(|it| !it.is_empty()).collect()
}
