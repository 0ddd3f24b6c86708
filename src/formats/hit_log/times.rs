//! Dates and clock times, as the time since a log's first row.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);
/// A date with no year is taken to be in this one, which has every day.
const LEAP_YEAR: i16 = 2000;

const UNREAL_FORMATS: [&str; 2] = ["%Y.%m.%d-%H.%M.%S:%f", "%Y.%m.%d-%H.%M.%S"];
/// Spreadsheets write these. Any order that could be misread needs a time format.
const YEAR_FIRST_FORMATS: [&str; 2] = ["%Y/%m/%d", "%Y-%m-%d"];
/// How far back within one hour a local clock goes when summer time ends in a fight.
const SUMMER_TIME_STEP: SignedDuration = SignedDuration::from_mins(-50);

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
    since_zero: SignedDuration,
    has_zone: bool,
}

impl Stamp {
    pub fn parse(cell: &str) -> Option<Self> {
        let starts_with_year = cell.get(..4).is_some_and(|start| start.parse::<u16>().is_ok());
        match cell.as_bytes().get(4).filter(|_| starts_with_year) {
            Some(b'.') => Self::of_unreal(cell),
            Some(b'-' | b'/') => Self::of_iso(cell).or_else(|| Self::of_local_date(cell)),
            _ => Self::of_clock(cell),
        }
    }

    /// Reads it by a `strptime` format, which may leave out the year, the date or the hours.
    pub fn parse_as(format: &str, cell: &str) -> Result<Self, jiff::Error> {
        let mut parsed = BrokenDownTime::parse(format, cell)?;
        if let Some(moment) = parsed.timestamp() {
            return Ok(Self {
                form: StampForm::Date,
                since_zero: moment.as_duration(),
                has_zone: true,
            });
        }
        let has_day = parsed.day().is_some();
        let form = match (parsed.year(), parsed.hour()) {
            (Some(_), _) => StampForm::Date,
            (None, _) if has_day => StampForm::DateWithoutYear,
            (None, Some(_)) => StampForm::TimeOfDay,
            (None, None) => StampForm::MinutesAndSeconds,
        };
        if form == StampForm::MinutesAndSeconds && parsed.minute().is_some() {
            parsed.set_hour(Some(0))?;
        } else if form == StampForm::DateWithoutYear {
            parsed.set_year(Some(LEAP_YEAR))?;
        }
        let date = if parsed.year().is_some() { parsed.to_date()? } else { Date::ZERO };
        let local = date.to_datetime(parsed.to_time()?).duration_since(DateTime::ZERO);
        Ok(Self::local(form, local).in_zone(parsed.offset()))
    }

    fn local(form: StampForm, since_zero: SignedDuration) -> Self {
        Self { form, since_zero, has_zone: false }
    }

    fn in_zone(self, zone: Option<Offset>) -> Self {
        let ahead = SignedDuration::from_secs(zone.map_or(0, Offset::seconds).into());
        Self { since_zero: self.since_zero - ahead, has_zone: zone.is_some(), ..self }
    }

    fn of_unreal(cell: &str) -> Option<Self> {
        let moment = UNREAL_FORMATS.iter().find_map(|it| DateTime::strptime(it, cell).ok())?;
        Some(Self::local(StampForm::Date, moment.duration_since(DateTime::ZERO)))
    }

    fn of_iso(cell: &str) -> Option<Self> {
        let pieces = Pieces::parse(cell).ok()?;
        let local = pieces.date().to_datetime(pieces.time()?).duration_since(DateTime::ZERO);
        Some(Self::local(StampForm::Date, local).in_zone(pieces.to_numeric_offset()))
    }

    /// A zone after the time is left out, since it is the same all through a log.
    fn of_local_date(cell: &str) -> Option<Self> {
        let (date, time) = cell.split_once(' ')?;
        let time = time.split(['+', '-', 'Z']).next()?.trim().trim_end_matches("UTC");
        let since_midnight = clock_parts(time, HOUR)?.0;
        let date = date.trim_end_matches(',');
        let day = YEAR_FIRST_FORMATS.iter().find_map(|format| Date::strptime(format, date).ok())?;
        let midnight = day.to_datetime(Time::MIN).duration_since(DateTime::ZERO);
        Some(Self::local(StampForm::Date, midnight + since_midnight))
    }

    fn of_clock(cell: &str) -> Option<Self> {
        let (since_zero, has_hours) = clock_parts(cell, SignedDuration::from_mins(1))?;
        let form = if has_hours { StampForm::TimeOfDay } else { StampForm::MinutesAndSeconds };
        Some(Self::local(form, since_zero))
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
    pub has_left_summer_time: bool,
}

impl LogClock {
    pub fn starting_at(first: Stamp) -> Self {
        Self {
            last: first,
            since_first: SignedDuration::ZERO,
            has_come_round: false,
            has_left_summer_time: false,
        }
    }

    /// Negative for a row that is earlier than the first.
    pub fn secs(&self) -> f64 {
        self.since_first.as_secs_f64()
    }

    /// The clock at the next row. There is none if that row's stamp is of another form.
    pub fn at(&self, stamp: Stamp) -> Option<Self> {
        let (step, comes_round) = self.step(stamp.since_zero - self.last.since_zero);
        let leaves_summer_time = step <= SUMMER_TIME_STEP && self.repeats_hour(stamp);
        let hour_repeated = if leaves_summer_time { HOUR } else { SignedDuration::ZERO };
        stamp.form.can_follow(self.last.form).then_some(Self {
            last: stamp,
            since_first: self.since_first + step + hour_repeated,
            has_come_round: self.has_come_round || comes_round,
            has_left_summer_time: self.has_left_summer_time || leaves_summer_time,
        })
    }

    /// When summer time ends, a local clock goes from the end of an hour to its start, once.
    fn repeats_hour(&self, stamp: Stamp) -> bool {
        let is_local = !stamp.has_zone && stamp.form != StampForm::MinutesAndSeconds;
        let is_same_hour = stamp.since_zero.as_hours() == self.last.since_zero.as_hours();
        is_local && is_same_hour && !self.has_left_summer_time && !self.since_first.is_negative()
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
