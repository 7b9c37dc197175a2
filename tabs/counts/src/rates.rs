//! A curve's values as a table, for a spreadsheet.

use analysis::fitting::{Errors, Fitted, Model, Parameter};
use engine::number::exact;
use tables::write::{CsvStyle, csv_line};

const HEADINGS: [&str; 11] = [
    "parameter",
    "meaning",
    "value",
    "low_95",
    "high_95",
    "r2",
    "fitted",
    "model",
    "errors",
    "series",
    "time",
];
/// These hold users' text.
const TEXT_COLUMNS: [usize; 2] = [9, 10];

/// A curve as it stands, fitted or set by hand.
pub struct Rates {
    pub model: Model,
    pub errors: Errors,
    pub values: Vec<(Parameter, f64)>,
    pub r_squared: Option<f64>,
    pub fitted: Option<Fitted>,
    /// The names of its series, in the model's order.
    pub series: String,
    pub time: String,
}

impl Rates {
    /// A row for each parameter, with all that is needed to tell it from those of other fits.
    pub fn table(&self, style: CsvStyle) -> String {
        let number = |number: Option<f64>| number.map(exact).unwrap_or_default();
        let row = |(place, &(parameter, value)): (usize, &(Parameter, f64))| {
            let interval = self.fitted.as_ref().and_then(|fitted| fitted.estimates[place].interval);
            csv_line([
                parameter.key,
                parameter.label,
                &exact(value),
                &number(interval.map(|[low, _]| low)),
                &number(interval.map(|[_, high]| high)),
                &number(self.r_squared),
                if self.fitted.is_some() { "yes" } else { "no" },
                &self.model.to_string(),
                &self.errors.to_string(),
                &self.series,
                &self.time,
            ])
        };
        let lines = csv_line(HEADINGS) + &self.values.iter().enumerate().map(row).collect::<String>();
        style.table(&lines, &TEXT_COLUMNS).into_owned()
    }
}
