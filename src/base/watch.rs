//! Notices when another program changes a file.
//!
//! It watches the files' folders, because many editors save by renaming a new file over the old.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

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

pub struct FileWatch {
    /// `None` where the system has none to spare. [`Self::look_again`] still works then.
    watcher: Option<RecommendedWatcher>,
    /// The watcher's thread reads these too.
    watched: Arc<Mutex<Vec<WatchedPath>>>,
    folders: Vec<PathBuf>,
    touched: Receiver<PathBuf>,
    /// Each changed path, with the time from which it counts as quiet.
    settling: HashMap<PathBuf, Instant>,
}

impl FileWatch {
    /// `wake` is called, on another thread, when there is something for [`Self::poll`].
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let watched = Arc::new(Mutex::new(Vec::<WatchedPath>::new()));
        let watched_by_thread = watched.clone();
        let (sender, touched) = mpsc::channel();
        let on_event = move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            // Our own reading makes access events.
            if matches!(event.kind, EventKind::Access(_)) {
                return;
            }
            for file in watched_by_thread.lock().unwrap_or_else(PoisonError::into_inner).iter() {
                if event.need_rescan() || event.paths.iter().any(|path| file.is_touched_by(path)) {
                    _ = sender.send(file.path.clone());
                    wake();
                }
            }
        };
        Self {
            watcher: notify::recommended_watcher(on_event).ok(),
            watched,
            folders: Vec::new(),
            touched,
            settling: HashMap::new(),
        }
    }

    fn watched(&self) -> Vec<WatchedPath> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn paths(&self) -> Vec<PathBuf> {
        self.watched().into_iter().map(|file| file.path).collect()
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
        *self.watched.lock().unwrap_or_else(PoisonError::into_inner) = watched;

        let Some(watcher) = &mut self.watcher else { return };
        // Dropping every watch and adding them back could miss a change in between.
        for old in &self.folders {
            if folders.iter().all(|(folder, _)| folder != old) {
                _ = watcher.unwatch(old);
            }
        }
        folders.retain(|(folder, mode)| watcher.watch(folder, *mode).is_ok());
        self.folders = folders.into_iter().map(|(folder, _)| folder).collect();
    }

    /// Compares dates and sizes, for network drives, which often send no events.
    pub fn look_again(&mut self) {
        for file in self.watched() {
            if WatchedPath::new(&file.path) != file {
                self.settling.insert(file.path, Instant::now());
            }
        }
    }

    /// Whether [`Self::poll`] will have something after [`SETTLES`].
    pub fn is_settling(&self) -> bool {
        !self.settling.is_empty()
    }

    /// The paths that have changed and are quiet again.
    pub fn poll(&mut self) -> Vec<PathBuf> {
        let now = Instant::now();
        self.settling.extend(self.touched.try_iter().map(|path| (path, now + SETTLES)));
        let settled = self.settling.extract_if(|_, quiet_from| *quiet_from <= now);
        let settled: Vec<_> = settled.map(|(path, _)| path).collect();
        if !settled.is_empty() {
            // The change may have replaced a folder or a link, whose watch is then dead.
            self.start_watching(&self.paths());
        }
        settled
    }
}
