//! Notices when another program changes a file.
//!
//! It watches the files' folders, because many editors save by renaming a new file over the old.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::files::has_extension;

/// A save is often several writes. Waiting for this much quiet avoids reading half a file.
pub const SETTLES: Duration = Duration::from_millis(150);

#[derive(Clone, PartialEq)]
struct WatchedPath {
    /// As the caller names it.
    path: PathBuf,
    /// With every symbolic link followed. Events name it so when its contents change.
    target: PathBuf,
    /// With only its folder's links followed. Events name it so when it is a link that is replaced.
    entry: PathBuf,
    date_and_size: Option<(SystemTime, u64)>,
}

impl WatchedPath {
    fn new(path: &Path) -> Self {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let entry =
            || Some(dunce::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?));
        let metadata = path.metadata().ok();
        Self {
            path: path.to_owned(),
            target: dunce::canonicalize(path).unwrap_or_else(|_| absolute.clone()),
            entry: entry().unwrap_or_else(|| absolute.clone()),
            date_and_size: metadata.and_then(|file| Some((file.modified().ok()?, file.len()))),
        }
    }

    /// A folder above it counts, as that may have been replaced whole. So does a glTF file's data.
    fn is_touched_by(&self, changed: &Path) -> bool {
        [&self.target, &self.entry].into_iter().any(|path| {
            let is_its_data =
                has_extension(path, &["gltf"]) && changed == path.with_extension("bin");
            changed.starts_with(path) || path.starts_with(changed) || is_its_data
        })
    }

    /// The folders to watch for it: the nearest that exists above it, and itself if it is one.
    fn folders(&self) -> Vec<(PathBuf, RecursiveMode)> {
        let mut folders = Vec::new();
        for path in [&self.target, &self.entry] {
            if let Some(folder) = path.ancestors().skip(1).find(|folder| folder.is_dir()) {
                folders.push((folder.to_owned(), RecursiveMode::NonRecursive));
            }
        }
        if self.target.is_dir() {
            folders.push((self.target.clone(), RecursiveMode::Recursive));
        }
        folders
    }
}

/// What the debouncer's thread shares with its owner.
#[derive(Default)]
struct WatchState {
    watched: Vec<WatchedPath>,
    changed: Vec<PathBuf>,
}

impl WatchState {
    /// Returns whether anything has changed since the last poll.
    fn note_changes(&mut self, has_changed: impl Fn(&WatchedPath) -> bool) -> bool {
        for file in &self.watched {
            if !self.changed.contains(&file.path) && has_changed(file) {
                self.changed.push(file.path.clone());
            }
        }
        !self.changed.is_empty()
    }
}

fn lock(state: &Mutex<WatchState>) -> MutexGuard<'_, WatchState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct FileWatch {
    /// `None` where the system has none to spare. [`Self::look_again`] still works then.
    debouncer: Option<Debouncer<RecommendedWatcher, NoCache>>,
    state: Arc<Mutex<WatchState>>,
    folders: Vec<PathBuf>,
}

impl FileWatch {
    /// `wake` is called, on another thread, when there is something for [`Self::poll`].
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let state = Arc::<Mutex<WatchState>>::default();
        let state_for_thread = state.clone();
        let on_events = move |events: DebounceEventResult| {
            let Ok(events) = events else { return };
            let is_touched = |file: &WatchedPath| {
                let mut paths = events.iter().flat_map(|event| &event.paths);
                events.iter().any(|it| it.need_rescan()) || paths.any(|it| file.is_touched_by(it))
            };
            if lock(&state_for_thread).note_changes(is_touched) {
                wake();
            }
        };
        // The cache only pairs the two ends of a rename, and would list every watched folder to do so.
        let debouncer =
            new_debouncer_opt(Config::default().with_timeout(SETTLES), on_events, NoCache);
        Self { debouncer: debouncer.ok(), state, folders: Vec::new() }
    }

    fn paths(&self) -> Vec<PathBuf> {
        lock(&self.state).watched.iter().map(|file| file.path.clone()).collect()
    }

    /// Watches these paths and no others. A folder stands for all that is in it.
    pub fn follow(&mut self, paths: &[PathBuf]) {
        if self.paths() != paths {
            self.start_watching(paths);
        }
    }

    fn start_watching(&mut self, paths: &[PathBuf]) {
        let watched: Vec<_> = paths.iter().map(|path| WatchedPath::new(path)).collect();
        let mut folders: Vec<_> = watched.iter().flat_map(WatchedPath::folders).collect();
        // Where a folder is wanted both ways, the recursive watch sorts first and is kept.
        folders.sort_by_key(|(folder, mode)| (folder.clone(), *mode != RecursiveMode::Recursive));
        folders.dedup_by(|(a, _), (b, _)| a == b);
        lock(&self.state).watched = watched;

        let Some(debouncer) = &mut self.debouncer else { return };
        // Dropping every watch and adding them back could miss a change in between.
        for old in &self.folders {
            if folders.iter().all(|(folder, _)| folder != old) {
                _ = debouncer.unwatch(old);
            }
        }
        folders.retain(|(folder, mode)| debouncer.watch(folder, *mode).is_ok());
        self.folders = folders.into_iter().map(|(folder, _)| folder).collect();
    }

    /// Compares dates and sizes, for network drives, which often send no events.
    pub fn look_again(&mut self) {
        lock(&self.state).note_changes(|file| WatchedPath::new(&file.path) != *file);
    }

    /// The paths that have changed and are quiet again.
    pub fn poll(&mut self) -> Vec<PathBuf> {
        let changed = std::mem::take(&mut lock(&self.state).changed);
        if !changed.is_empty() {
            // The change may have replaced a folder or a link, whose watch is then dead.
            self.start_watching(&self.paths());
        }
        changed
    }
}
