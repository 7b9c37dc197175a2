//! The fixed timestep.

use crate::host::Moment;
use std::time::Duration;

/// A world that falls further behind than this gives the time up, and simply runs slower.
const MOST_CATCHING_UP: Duration = Duration::from_millis(250);

/// Says when the next step is due.
pub struct Clock {
    due: Moment,
    /// Steps a second; infinite at full speed.
    rate: f64,
    /// How many ticks the last step lasts.
    ticks: f64,
}

impl Clock {
    pub fn new(now: Moment) -> Self {
        Self { due: now, rate: 1.0, ticks: 1.0 }
    }

    pub fn due(&self) -> Moment {
        self.due
    }

    /// How long the last step lasts on the screen.
    pub fn period(&self) -> Duration {
        Duration::from_secs_f64(self.ticks / self.rate)
    }

    /// A faster rate takes hold at once, without waiting out a slow step.
    pub fn set_rate(&mut self, rate: f64, now: Moment) {
        if rate != self.rate {
            self.rate = rate;
            self.due = self.due.min(now + self.period());
        }
    }

    /// No step is due before `moment`, and none is owed for the time until then.
    pub fn hold_until(&mut self, moment: Moment) {
        self.due = self.due.max(moment);
    }

    pub fn resume_at(&mut self, moment: Moment) {
        self.due = moment;
    }

    /// Notes how many ticks a step taken outside the timetable lasts.
    pub fn time(&mut self, ticks: f64) {
        self.ticks = ticks;
    }

    /// Accounts for a step that lasts so many ticks.
    pub fn tick(&mut self, ticks: f64, now: Moment) {
        self.time(ticks);
        self.due = self.due.max(now.saturating_sub(MOST_CATCHING_UP)) + self.period();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_taken(clock: &mut Clock, now: Moment) -> usize {
        std::iter::from_fn(|| (clock.due() <= now).then(|| clock.tick(1.0, now))).count()
    }

    #[test]
    fn steps_follow_the_rate_however_frames_fall_and_catching_up_is_capped() {
        let start = Duration::from_secs(9);
        let mut clock = Clock::new(start);
        clock.set_rate(20.0, start);
        let frames = [0, 7, 130, 333, 334, 560, 800, 990].map(|millis| start + Duration::from_millis(millis));
        assert_eq!(frames.iter().map(|&now| steps_taken(&mut clock, now)).sum::<usize>(), 20);
        assert_eq!(steps_taken(&mut clock, start + Duration::from_secs(60)), 6);
    }
}
