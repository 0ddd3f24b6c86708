//! The `--lock` option of the commands that search for a fix.

use crate::analysis::framing::Locks;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Lock {
    Distance,
    Fov,

    Spacing,
    Margin,
}

#[derive(clap::Args)]
pub struct LockArgs {
    /// Constants that --suggest must leave alone
    #[arg(long, value_enum, value_delimiter = ',', requires = "suggest")]
    lock: Vec<Lock>,
}

impl LockArgs {
    pub fn locks(&self) -> Locks {
        Locks {
            distance: self.lock.contains(&Lock::Distance),
            fov: self.lock.contains(&Lock::Fov),
            spacing: self.lock.contains(&Lock::Spacing),
            margin: self.lock.contains(&Lock::Margin),
        }
    }
}
