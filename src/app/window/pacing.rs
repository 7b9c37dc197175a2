//! When the next frame is drawn: at once, soon, or not until something happens.

use macroquad::miniquad::window::schedule_update;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

/// The frame rate is capped here, because vsync is not guaranteed.
const SHORTEST_FRAME: Duration = Duration::from_micros(16_000);
/// While egui waits on a timer, frames come this far apart: the blocked event loop cannot be
/// woken at a time of our choosing, and input is not read while we sleep.
const WAITING_FRAME: Duration = Duration::from_millis(50);
/// How long after the last frame the next event of any kind is made to cause one.
const ARMING_DELAY: Duration = Duration::from_millis(250);

pub struct Pacer {
    began: Instant,
    /// When egui next wants to be drawn.
    wanted: Arc<Mutex<Option<Instant>>>,
    /// Tells the watcher whether the window has gone idle.
    idle: Sender<bool>,
}

impl Pacer {
    pub fn new(ctx: &egui::Context) -> Self {
        let wanted = Arc::new(Mutex::new(None::<Instant>));
        let for_egui = Arc::clone(&wanted);
        ctx.set_request_repaint_callback(move |request| {
            let mut wanted = for_egui.lock();
            *wanted = wanted.iter().copied().chain(Instant::now().checked_add(request.delay)).min();
        });
        let (idle, news) = channel();
        // macroquad draws nothing when the window is uncovered, restored or asked to close. An
        // update that is scheduled while the loop is blocked is drawn on the next event of any
        // kind. It is scheduled only then, since miniquad panics if its lock is ever contended.
        std::thread::spawn(move || {
            let mut is_idle = false;
            loop {
                is_idle = match news.recv_timeout(if is_idle { ARMING_DELAY } else { Duration::MAX }) {
                    Ok(is_idle) => is_idle,
                    Err(RecvTimeoutError::Timeout) => {
                        schedule_update();
                        false
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        });
        Self { began: Instant::now(), wanted, idle }
    }

    /// Waits out the rest of the last frame's time.
    pub fn begin_frame(&mut self) {
        let _ = self.idle.send(false);
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.began.elapsed()));
        self.began = Instant::now();
        *self.wanted.lock() = None;
    }

    /// Asks for the next frame when egui wants one, or `at_once`.
    pub fn end_frame(&mut self, at_once: bool) {
        let wanted = if at_once { Some(self.began) } else { *self.wanted.lock() };
        match wanted {
            Some(moment) => {
                std::thread::sleep(
                    moment.min(self.began + WAITING_FRAME).saturating_duration_since(Instant::now()),
                );
                schedule_update();
            }
            None => drop(self.idle.send(true)),
        }
    }
}
