//! When the next frame is drawn: at once, soon, or not until something happens.
//!
//! miniquad's own blocking loop is not used. On X11 it holds back input that arrives during the
//! last frame before a rest, it cannot wake for a timer, and it draws nothing after a restore.

use super::queue::Queue;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The frame rate is capped here, because vsync is not guaranteed.
const SHORTEST_FRAME: Duration = Duration::from_millis(16);
/// At rest, the system's queue is looked at this often.
const NAP: Duration = Duration::from_millis(10);
/// Where the queue cannot be seen, a resting window draws this often to find its input.
const BLIND_FRAME: Duration = Duration::from_millis(50);
/// Windows takes a window that has not asked for its messages for five seconds to be hung.
const LONGEST_REST: Duration = if cfg!(windows) { Duration::from_secs(1) } else { Duration::MAX };

/// Holds the loop back until a frame is wanted.
pub struct Pacer {
    /// When the last frame began.
    began: Instant,
    /// When the next one is wanted, if ever.
    wanted: Arc<Mutex<Option<Instant>>>,
    queue: Option<Queue>,
}

impl Pacer {
    pub fn new(ctx: &egui::Context) -> Self {
        let wanted = Arc::new(Mutex::new(Some(Instant::now())));
        let for_egui = Arc::clone(&wanted);
        ctx.set_request_repaint_callback(move |request| {
            let mut wanted = for_egui.lock();
            *wanted = wanted.iter().copied().chain(Instant::now().checked_add(request.delay)).min();
        });
        Self { began: Instant::now(), wanted, queue: Queue::find() }
    }

    /// Rests until a frame is wanted, unless input `has_arrived` already. It comes before a
    /// frame and not after, because the last one is only shown once control has gone back to
    /// macroquad.
    pub fn wait(&mut self, has_arrived: bool) {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.began.elapsed()));
        let is_wanted = || self.wanted.lock().is_some_and(|moment| moment <= Instant::now());
        let may_have_input =
            || self.queue.as_ref().map_or(self.began.elapsed() >= BLIND_FRAME, Queue::has_events);
        while !has_arrived && !is_wanted() && !may_have_input() && self.began.elapsed() < LONGEST_REST {
            std::thread::sleep(NAP);
        }
        self.began = Instant::now();
        *self.wanted.lock() = None;
    }
}
