//! The date of each turn.

use jiff::Span;
use jiff::civil::DateTime;
use serde::Serialize;

/// When the first turn begins, and how long each lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calendar {
    pub start: Moment,
    pub turn: TurnLength,
}

/// A day and a time, written `1862-09-17` or `1862-09-17 06:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment(DateTime);

/// Written `1 day` or `90 minutes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnLength {
    pub count: u32,
    pub unit: TimeUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Minute,
    Hour,
    Day,
    Week,
    Month,
}

/// When a turn begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Date {
    pub year: i16,
    pub month: i8,
    pub day: i8,
    pub hour: i8,
    pub minute: i8,
    pub weekday: String,
    pub month_name: String,
    /// "Saturday 5 April 1862", with the time unless turns are whole days.
    pub text: String,
    /// "Sat 5 Apr", or as much of the date as tells one turn from the next.
    #[serde(skip)]
    pub brief: String,
}

impl Calendar {
    pub fn new(start: Moment, turn: TurnLength) -> Calendar {
        Calendar { start, turn }
    }

    /// `None` if it falls outside the years -9999 to 9999.
    pub fn date(&self, turn: i64) -> Option<Date> {
        let count = turn.checked_sub(1)?.checked_mul(self.turn.count.into())?;
        let span = match self.turn.unit {
            TimeUnit::Minute => Span::new().try_minutes(count),
            TimeUnit::Hour => Span::new().try_hours(count),
            TimeUnit::Day => Span::new().try_days(count),
            TimeUnit::Week => Span::new().try_weeks(count),
            TimeUnit::Month => Span::new().try_months(count),
        };
        let at = self.start.0.checked_add(span.ok()?).ok()?;
        let [weekday, month_name] = ["%A", "%B"].map(|part| at.strftime(part).to_string());
        let time = if self.has_hours() { at.strftime(", %H:%M").to_string() } else { "".into() };
        let brief = match self.turn.unit {
            TimeUnit::Month => "%b %Y",
            _ if self.has_hours() => "%a %H:%M",
            _ => "%a %-d %b",
        };
        Some(Date {
            brief: at.strftime(brief).to_string(),
            text: format!("{weekday} {} {month_name} {}{time}", at.day(), at.year()),
            year: at.year(),
            month: at.month(),
            day: at.day(),
            hour: at.hour(),
            minute: at.minute(),
            weekday,
            month_name,
        })
    }

    /// Whether turns begin at different times of day.
    pub fn has_hours(&self) -> bool {
        match self.turn.unit {
            TimeUnit::Minute => !self.turn.count.is_multiple_of(24 * 60),
            TimeUnit::Hour => !self.turn.count.is_multiple_of(24),
            _ => false,
        }
    }
}

impl Moment {
    pub fn parse(text: &str) -> Option<Moment> {
        let text = text.trim();
        let whole = if text.contains(':') { text.into() } else { format!("{text} 00:00") };
        let at = DateTime::strptime("%Y-%m-%d %H:%M", whole).ok()?;
        (at.year() > 0).then_some(Moment(at))
    }
}

impl std::fmt::Display for Moment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_midnight = (self.0.hour(), self.0.minute()) == (0, 0);
        write!(f, "{}", self.0.strftime(if is_midnight { "%Y-%m-%d" } else { "%Y-%m-%d %H:%M" }))
    }
}

impl TurnLength {
    pub const COUNTS: std::ops::RangeInclusive<u32> = 1..=1000;

    pub fn parse(text: &str) -> Option<TurnLength> {
        let (count, unit) = text.trim().split_once(' ')?;
        let count = count.parse().ok().filter(|count| Self::COUNTS.contains(count))?;
        let unit = unit.trim_start();
        let unit = unit.strip_suffix('s').unwrap_or(unit);
        Some(TurnLength { count, unit: TimeUnit::ALL.into_iter().find(|u| u.name() == unit)? })
    }
}

impl std::fmt::Display for TurnLength {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}{}", self.count, self.unit.name(), if self.count == 1 { "" } else { "s" })
    }
}

impl TimeUnit {
    pub(crate) const ALL: [TimeUnit; 5] =
        [Self::Minute, Self::Hour, Self::Day, Self::Week, Self::Month];

    pub fn name(self) -> &'static str {
        match self {
            Self::Minute => "minute",
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
        }
    }
}
