//! A penalty, seen from behind the kicker.

use super::figure::{self, Stance};
use super::stadium::{self, CHALK, Mood};
use super::{Cast, is_low, timing};
use cup::{Direction, Event, Finish, Kick, LineUp, Shirt, Side};
use egui::emath::{easing, remap_clamp};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, lerp, pos2, vec2};
use ui::theme;

/// When the boot meets the ball, as a share of the kick's time.
const STRIKE: f32 = 0.3;

/// Who stands at the spot and on the line, and the kick with its progress once it is taken.
pub struct Penalty {
    pub side: Side,
    pub taker: Shirt,
    pub line_ups: [LineUp; 2],
    pub kick: Option<(Kick, f32)>,
    /// Seconds spent waiting for the user, in which the crowd and the weather moved on.
    pub waited: f32,
}

/// Where the goal and the spot are on the screen.
pub struct GoalMouth {
    rect: Rect,
    /// Between the posts and under the bar.
    goal: Rect,
    spot: Pos2,
}

fn lateral(direction: Direction) -> f32 {
    [-1.0, 0.0, 1.0][direction as usize]
}

impl GoalMouth {
    pub fn fitting(rect: Rect) -> Self {
        // A low stage gives up grass, so that the goal stays large and clear of the scoreboard.
        let (share, line, spot) = if is_low(rect) { (0.46, 0.72, 0.9) } else { (0.36, 0.56, 0.8) };
        let height = (share * rect.height()).min(0.25 * rect.width());
        let line = rect.top() + line * rect.height();
        let goal =
            Rect::from_center_size(pos2(rect.center().x, line - height / 2.0), vec2(2.9 * height, height));
        Self { rect, goal, spot: pos2(rect.center().x, rect.top() + spot * rect.height()) }
    }

    /// The third of the goal that a direction stands for.
    pub fn third(&self, direction: Direction) -> Rect {
        let size = vec2(self.goal.width() / 3.0, self.goal.height());
        Rect::from_center_size(self.goal.center() + vec2(lateral(direction) * size.x, 0.0), size)
    }

    pub fn paint(&self, painter: &Painter, cast: &Cast<'_>, penalty: &Penalty) {
        let progress = penalty.kick.map_or(0.0, |(_, progress)| progress);
        let (climax, acted) = penalty.kick.map_or((1.0, 0.0), |(kick, _)| {
            (timing::climax(&Event::Penalty(kick)), progress * timing::seconds(&Event::Penalty(kick)))
        });
        let flight = remap_clamp(progress, STRIKE..=climax, 0.0..=1.0);
        let after =
            if progress > climax { remap_clamp(progress, climax..=climax + 0.25, 0.0..=1.0) } else { 0.0 };
        let scored = penalty.kick.is_some_and(|(kick, _)| kick.finish == Finish::Goal);
        let mood = match after > 0.0 {
            true => Mood::Cheering(if scored { penalty.side } else { penalty.side.other() }),
            false => Mood::Expectant,
        };
        let time = penalty.waited + acted;
        self.paint_ground(painter, cast, (mood, time));

        self.paint_goal(painter);
        let kick = penalty.kick.map(|(kick, _)| kick);
        let is_behind_keeper = after > 0.0 && scored;
        if is_behind_keeper {
            self.paint_ball(painter, kick, flight, after);
        }
        self.paint_keeper(painter, cast, penalty, flight, after);
        if !is_behind_keeper {
            self.paint_ball(painter, kick, flight, after);
        }

        let (height, run_up) = (0.86 * self.goal.height(), (progress / STRIKE).min(1.0));
        let feet = self.spot + vec2(lerp(-0.95..=-0.3, run_up), lerp(0.36..=0.1, run_up)) * height;
        let stance = Stance {
            stride: (run_up * 3.5 * std::f32::consts::PI).sin() * -(1.0 - after),
            arms: if scored { after } else { 0.25 * flight * (1.0 - after) },
            from_behind: true,
            ..Stance::default()
        };
        figure::shadow(painter, feet, 0.22 * height);
        figure::person(
            painter,
            feet,
            height,
            &cast.player(penalty.side, penalty.taker, penalty.line_ups[penalty.side]),
            stance,
        );
        stadium::weather(painter, self.rect, cast.conditions.weather, time);
    }

    fn paint_ground(&self, painter: &Painter, cast: &Cast<'_>, crowd: (Mood, f32)) {
        let (rect, goal) = (self.rect, self.goal);
        let horizon = (goal.bottom() - 0.2 * goal.height(), goal.height());
        stadium::from_the_grass(painter, rect, horizon, &cast.conditions, cast.kits, crowd);
        painter.hline(rect.x_range(), goal.bottom(), Stroke::new(2.5, CHALK));
        let reach = vec2(0.85 * goal.width(), 1.45 * (self.spot.y - goal.bottom()));
        let area = (0..=48).map(|step| {
            goal.center_bottom() + egui::Vec2::angled(std::f32::consts::PI * step as f32 / 48.0) * reach
        });
        painter.add(Shape::line(area.collect(), Stroke::new(3.0, CHALK.gamma_multiply(0.8))));
        painter.add(Shape::ellipse_filled(self.spot, vec2(0.11, 0.04) * goal.height(), CHALK));
    }

    fn paint_goal(&self, painter: &Painter) {
        let goal = self.goal;
        let back = Rect::from_min_max(goal.lerp_inside(vec2(0.05, 0.1)), goal.lerp_inside(vec2(0.95, 0.87)));
        painter.rect_filled(goal, 0.0, Color32::from_black_alpha(150));
        let twine = Stroke::new(1.0, theme::sheen(Color32::WHITE, 26));
        for across in (0..=28).map(|step| step as f32 / 28.0) {
            let points = [
                goal.lerp_inside(vec2(across, 0.0)),
                back.lerp_inside(vec2(across, 0.0)),
                back.lerp_inside(vec2(across, 1.0)),
            ];
            painter.add(Shape::line(points.to_vec(), twine));
        }
        for down in (0..=9).map(|step| step as f32 / 9.0) {
            let points = [(goal, 0.0), (back, 0.0), (back, 1.0), (goal, 1.0)]
                .map(|(rect, across)| rect.lerp_inside(vec2(across, down)));
            painter.add(Shape::line(points.to_vec(), twine));
        }
        let frame = vec![goal.left_bottom(), goal.left_top(), goal.right_top(), goal.right_bottom()];
        painter.add(Shape::line(
            frame.clone(),
            Stroke::new(0.05 * goal.height() + 2.0, Color32::from_black_alpha(110)),
        ));
        painter.add(Shape::line(frame, Stroke::new(0.05 * goal.height(), Color32::WHITE)));
    }

    fn paint_keeper(&self, painter: &Painter, cast: &Cast<'_>, penalty: &Penalty, flight: f32, after: f32) {
        let (goal, line_up) = (self.goal, penalty.line_ups[penalty.side.other()]);
        let (dive, leap) =
            (penalty.kick.map_or(0.0, |(kick, _)| lateral(kick.dive)), easing::quadratic_out(flight));
        let ground = goal.center_bottom() + vec2(0.19 * dive * leap * goal.width(), 0.03 * goal.height());
        let lift = (0.06 + 0.22 * dive.abs()) * leap * (1.0 - easing::quadratic_in(after)) * goal.height();
        // The keeper waves with both arms alike, which tells nothing of the dive.
        let ready = 0.42 + 0.1 * (4.0 * penalty.waited).sin();
        let arms = lerp(ready..=if dive == 0.0 { 0.1 } else { 1.0 }, leap);
        let stance = Stance { lean: dive * (1.25 * leap + 0.25 * after), arms, ..Stance::default() };
        figure::shadow(painter, ground, (0.17 + 0.15 * dive.abs() * leap) * goal.height());
        let look = cast.player(penalty.side.other(), line_up.keeper, line_up);
        figure::person(painter, ground - vec2(0.0, lift), 0.74 * goal.height(), &look, stance);
    }

    fn paint_ball(&self, painter: &Painter, kick: Option<Kick>, flight: f32, after: f32) {
        let size = self.goal.height();
        let (target, rest) = kick.map_or((self.spot, self.spot), |kick| self.path(kick));
        let radius = lerp(0.1..=0.07, flight) * size;
        let from = self.spot - vec2(0.0, 0.08 * size);
        let flown = from.lerp(target, flight) - vec2(0.0, 0.5 * size * flight * (1.0 - flight));
        let at = flown + (rest - target) * vec2(easing::quadratic_out(after), easing::bounce_out(after));
        if after == 0.0 {
            figure::shadow(painter, pos2(at.x, lerp(self.spot.y..=self.goal.bottom(), flight)), radius);
        }
        figure::ball(painter, at, radius, 7.0 * flight + 3.0 * after);
    }

    /// Where the ball meets the goal's plane, and where it comes to rest.
    fn path(&self, kick: Kick) -> (Pos2, Pos2) {
        let (side, central) = (lateral(kick.aim), kick.aim == Direction::Centre);
        let at = |across: f32, down: f32| self.goal.lerp_inside(vec2(0.5 + across, down));
        match kick.finish {
            Finish::Goal if kick.aim == kick.dive => {
                (at(0.44 * side, 0.13), at(0.41 * side + 0.09 * f32::from(central), 0.84))
            }
            Finish::Goal => (at(0.36 * side, 0.5), at(0.38 * side, 0.84)),
            Finish::Saved | Finish::Parried if central => (at(0.0, 0.62), at(0.04, 1.2)),
            Finish::Saved | Finish::Parried => (at(0.33 * side, 0.54), at(0.55 * side, 1.22)),
            Finish::Woodwork if central => (at(0.0, 0.0), at(0.2, 1.3)),
            Finish::Woodwork => (at(0.5 * side, 0.4), at(0.64 * side, 1.3)),
            Finish::Wide if central => (at(0.0, -0.2), at(0.05, -0.38)),
            Finish::Wide => (at(0.57 * side, 0.45), at(0.64 * side, 0.8)),
        }
    }
}
