//! Figures that more than one benchmark prints.

/// Rounds to three significant digits, since a GPU's times are a thousandth of a software
/// rasteriser's.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0);
    format!("{value:.*}", decimals as usize)
}

/// Reads one of this process's memory counters, such as `VmRSS`. Only Linux has them.
pub fn memory(counter: &str) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(counter));
    let kilobytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok());
    kilobytes.map_or("unknown".into(), |kilobytes| format!("{} MB", kilobytes / 1024))
}
