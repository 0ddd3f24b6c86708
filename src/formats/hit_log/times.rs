//! Dates and clock times, as the time since a log's first row.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A date with no year is taken to be in this one, which has every day.
const LEAP_YEAR: i16 = 2000;

const UNREAL_FORMATS: [&str; 2] = ["%Y.%m.%d-%H.%M.%S:%f", "%Y.%m.%d-%H.%M.%S"];
/// Each with the month first and with the day first, where a date could be written either way.
const DATE_FORMATS: [[&str; 2]; 3] =
    [["%m/%d/%Y", "%d/%m/%Y"], ["%m/%d", "%d/%m"], ["%d.%m.%Y", "%d.%m.%Y"]];
const YEAR_FIRST_FORMATS: [[&str; 2]; 2] = [["%Y/%m/%d"; 2], ["%Y-%m-%d"; 2]];

/// How much a stamp leaves out, and so when it starts again from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StampForm {
    MinutesAndSeconds,
    TimeOfDay,
    DateWithoutYear,
    Date,
}

impl StampForm {
    /// How long it takes to come round, and how far it must go back to have done so.
    fn cycle(self) -> Option<(SignedDuration, SignedDuration)> {
        match self {
            // Spreadsheets show a time of day with fractions in this form, and save it so.
            Self::MinutesAndSeconds => Some((HOUR, SignedDuration::from_mins(55))),
            Self::TimeOfDay => Some((DAY, DAY / 2)),
            Self::DateWithoutYear => Some((DAY * 366, DAY * 360)),
            Self::Date => None,
        }
    }

    /// A stopwatch goes on from 59:59 to 1:00:00, so those two forms go together.
    fn can_follow(self, earlier: Self) -> bool {
        let is_clock = |form| matches!(form, Self::MinutesAndSeconds | Self::TimeOfDay);
        self == earlier || (is_clock(self) && is_clock(earlier))
    }
}

/// A date or a clock time.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    form: StampForm,
    /// From the form's zero, with the month first and with the day first. One may be impossible.
    readings: [Option<SignedDuration>; 2],
}

impl Stamp {
    pub fn parse(cell: &str) -> Option<Self> {
        let starts_with_year = cell.get(..4).is_some_and(|start| start.parse::<u16>().is_ok());
        match cell.as_bytes().get(4).filter(|_| starts_with_year) {
            Some(b'.') => Self::of_unreal(cell),
            Some(b'-' | b'/') => {
                Self::of_iso(cell).or_else(|| Self::of_local_date(cell, &YEAR_FIRST_FORMATS))
            }
            _ => Self::of_clock(cell).or_else(|| Self::of_local_date(cell, &DATE_FORMATS)),
        }
    }

    fn certain(form: StampForm, since_zero: SignedDuration) -> Self {
        Self { form, readings: [Some(since_zero); 2] }
    }

    fn of_unreal(cell: &str) -> Option<Self> {
        let moment = UNREAL_FORMATS.iter().find_map(|it| DateTime::strptime(it, cell).ok())?;
        Some(Self::certain(StampForm::Date, moment.duration_since(DateTime::ZERO)))
    }

    fn of_iso(cell: &str) -> Option<Self> {
        let pieces = Pieces::parse(cell).ok()?;
        let local = pieces.date().to_datetime(pieces.time()?).duration_since(DateTime::ZERO);
        let zone_secs = pieces.to_numeric_offset().map_or(0, |offset| offset.seconds());
        Some(Self::certain(StampForm::Date, local - SignedDuration::from_secs(zone_secs.into())))
    }

    /// A zone after the time is left out, since it is the same all through a log.
    fn of_local_date(cell: &str, formats: &[[&str; 2]]) -> Option<Self> {
        let (date, time) = cell.split_once(' ')?;
        let time = time.split(['+', '-', 'Z']).next()?.trim().trim_end_matches("UTC");
        let since_midnight = clock_parts(time, HOUR)?.0;
        formats.iter().find_map(|orders| {
            let mut form = StampForm::Date;
            let readings = orders.map(|format| {
                let parsed = BrokenDownTime::parse(format, date.trim_end_matches(',')).ok()?;
                if parsed.year().is_none() {
                    form = StampForm::DateWithoutYear;
                }
                let year = parsed.year().unwrap_or(LEAP_YEAR);
                let day = Date::new(year, parsed.month()?, parsed.day()?).ok()?;
                Some(day.to_datetime(Time::MIN).duration_since(DateTime::ZERO) + since_midnight)
            });
            (readings != [None; 2]).then_some(Self { form, readings })
        })
    }

    fn of_clock(cell: &str) -> Option<Self> {
        let (since_zero, has_hours) = clock_parts(cell, SignedDuration::from_mins(1))?;
        let form = if has_hours { StampForm::TimeOfDay } else { StampForm::MinutesAndSeconds };
        Some(Self::certain(form, since_zero))
    }
}

/// Reads `h:mm:ss.f`, or two parts of which the first counts `first_of_two`. It also says whether
/// there were hours. A stopwatch's first part has no limit, which is why no calendar reads this.
fn clock_parts(cell: &str, first_of_two: SignedDuration) -> Option<(SignedDuration, bool)> {
    let digits = cell.trim().trim_end_matches(['a', 'p', 'm', 'A', 'P', 'M']);
    let half_of_day = &cell.trim()[digits.len()..];
    let (whole, fraction) =
        digits.trim_end().split_once(['.', ',']).unwrap_or((digits.trim(), "0"));
    let parts: smallvec::SmallVec<[u16; 3]> =
        whole.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let is_hours_first = first_of_two == HOUR || !half_of_day.is_empty();
    let (hours, minutes, seconds) = match parts[..] {
        [hours, minutes @ ..60, seconds @ ..=60] => (Some(hours), minutes, seconds),
        [hours, minutes @ ..60] if is_hours_first => (Some(hours), minutes, 0),
        [minutes, seconds @ ..60] => (None, minutes, seconds),
        _ => return None,
    };
    let whole_hours = match hours.unwrap_or(0) {
        hours if half_of_day.is_empty() => hours,
        hours if half_of_day.eq_ignore_ascii_case("am") => hours % 12,
        hours if half_of_day.eq_ignore_ascii_case("pm") => hours % 12 + 12,
        _ => return None,
    };
    let fraction = f64::from(fraction.parse::<u32>().ok()?) / 10_f64.powi(fraction.len() as i32);
    let secs = (f64::from(whole_hours) * 60.0 + f64::from(minutes)) * 60.0 + f64::from(seconds);
    Some((SignedDuration::from_secs_f64(secs + fraction), hours.is_some()))
}

/// Where a log's stamps have got to.
#[derive(Clone, Copy, Debug)]
pub struct LogClock {
    last: Stamp,
    since_first: SignedDuration,
    has_come_round: bool,
}

impl LogClock {
    pub fn starting_at(first: Stamp) -> Self {
        Self { last: first, since_first: SignedDuration::ZERO, has_come_round: false }
    }

    /// Negative for a row that is earlier than the first.
    pub fn secs(&self) -> f64 {
        self.since_first.as_secs_f64()
    }

    /// The clock at the next row. There is none if that row's stamp is of another form.
    ///
    /// Neighbouring rows are close in time. That settles whether `2/3` follows `1/3` by a day or a month.
    pub fn at(&self, stamp: Stamp) -> Option<Self> {
        let readings = stamp.readings.into_iter().zip(self.last.readings);
        let steps = readings.filter_map(|(now, before)| Some(self.step(now? - before?)));
        let (step, comes_round) = steps.min_by_key(|(step, _)| step.abs())?;
        stamp.form.can_follow(self.last.form).then_some(Self {
            last: stamp,
            since_first: self.since_first + step,
            has_come_round: self.has_come_round || comes_round,
        })
    }

    /// The time that has passed, and whether the clock has come round in it.
    fn step(&self, on_the_clock: SignedDuration) -> (SignedDuration, bool) {
        match self.last.form.cycle() {
            Some((cycle, far)) if on_the_clock < -far => (on_the_clock + cycle, true),
            // A row from just before midnight may stand below one from just after.
            Some((cycle, far)) if on_the_clock > far && self.has_come_round => {
                (on_the_clock - cycle, false)
            }
            _ => (on_the_clock, false),
        }
    }
}
