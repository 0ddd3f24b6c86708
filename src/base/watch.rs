//! Notices when files change outside.
//!
//! It watches their folders, not the files, since many editors save by renaming a new file over the old.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// A save is often several writes. Waiting for this much quiet avoids reading half a file.
pub const SETTLES: Duration = Duration::from_millis(150);

#[derive(Clone, PartialEq)]
struct Watched {
    /// As the caller names it.
    path: PathBuf,
    /// As events name it: with its folder's links followed, and with its own followed too.
    real: [PathBuf; 2],
    stamp: Option<(SystemTime, u64)>,
}

impl Watched {
    fn new(path: &Path) -> Self {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let folder = absolute.parent().and_then(|folder| dunce::canonicalize(folder).ok());
        let in_folder = folder
            .zip(absolute.file_name())
            .map_or(absolute.clone(), |(folder, name)| folder.join(name));
        let stamp = path
            .metadata()
            .ok()
            .and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())));
        Self {
            path: path.to_owned(),
            real: [dunce::canonicalize(path).unwrap_or(absolute), in_folder],
            stamp,
        }
    }

    /// A folder above it counts, as that may have been replaced whole. So does a glTF file's data.
    fn is_touched_by(&self, changed: &Path) -> bool {
        self.real.iter().any(|real| {
            let is_its_data = crate::base::files::has_extension(real, &["gltf"])
                && changed == real.with_extension("bin");
            changed.starts_with(real) || real.starts_with(changed) || is_its_data
        })
    }

    fn folders(&self) -> impl Iterator<Item = (PathBuf, RecursiveMode)> {
        let around = self
            .real
            .iter()
            .filter_map(|real| real.ancestors().skip(1).find(|folder| folder.is_dir()));
        let inside =
            self.real[0].is_dir().then(|| (self.real[0].clone(), RecursiveMode::Recursive));
        around.map(|folder| (folder.to_owned(), RecursiveMode::NonRecursive)).chain(inside)
    }
}

pub struct FileWatch {
    /// `None` where the system has none to spare. [`Self::look_again`] still works then.
    watcher: Option<RecommendedWatcher>,
    watched: Arc<Mutex<Vec<Watched>>>,
    folders: Vec<PathBuf>,
    news: Receiver<PathBuf>,
    /// Each with the time from which it counts as quiet.
    changed: HashMap<PathBuf, Instant>,
}

impl FileWatch {
    /// `wake` is called, on another thread, when there is something for [`Self::poll`].
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let (watched, (sender, news)) =
            (Arc::new(Mutex::new(Vec::<Watched>::new())), mpsc::channel());
        let shared = watched.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Our own reading makes access events.
            let Some(event) =
                event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_)))
            else {
                return;
            };
            for one in shared.lock().unwrap_or_else(PoisonError::into_inner).iter() {
                if event.need_rescan() || event.paths.iter().any(|path| one.is_touched_by(path)) {
                    _ = sender.send(one.path.clone());
                    wake();
                }
            }
        });
        Self { watcher: watcher.ok(), watched, folders: Vec::new(), news, changed: HashMap::new() }
    }

    fn watched(&self) -> Vec<Watched> {
        self.watched.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A folder stands for all that is in it.
    pub fn follow(&mut self, paths: &[PathBuf]) {
        if !self.watched().iter().map(|one| &one.path).eq(paths) {
            self.start_watching(paths);
        }
    }

    fn start_watching(&mut self, paths: &[PathBuf]) {
        let watched: Vec<_> = paths.iter().map(|path| Watched::new(path)).collect();
        let mut folders: Vec<_> = watched.iter().flat_map(Watched::folders).collect();
        folders.sort_by_key(|(folder, mode)| (folder.clone(), *mode != RecursiveMode::Recursive));
        folders.dedup_by(|a, b| a.0 == b.0);
        *self.watched.lock().unwrap_or_else(PoisonError::into_inner) = watched;
        let Some(watcher) = &mut self.watcher else { return };
        // Those that stay are never dropped in between, which could miss a change.
        for gone in
            self.folders.iter().filter(|old| folders.iter().all(|(folder, _)| folder != *old))
        {
            _ = watcher.unwatch(gone);
        }
        folders.retain(|(folder, mode)| watcher.watch(folder, *mode).is_ok());
        self.folders = folders.into_iter().map(|(folder, _)| folder).collect();
    }

    /// Compares dates and sizes, for network drives, which often send no events.
    pub fn look_again(&mut self) {
        let stale = self.watched().into_iter().filter(|one| Watched::new(&one.path) != *one);
        self.changed.extend(stale.map(|one| (one.path, Instant::now())));
    }

    /// Whether [`Self::poll`] will have something after [`SETTLES`].
    pub fn is_settling(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The paths that have changed and are quiet again.
    pub fn poll(&mut self) -> Vec<PathBuf> {
        let now = Instant::now();
        self.changed.extend(self.news.try_iter().map(|path| (path, now + SETTLES)));
        let quiet: Vec<_> =
            self.changed.extract_if(|_, at| *at <= now).map(|(path, _)| path).collect();
        if quiet.is_empty() {
            return quiet;
        }
        // A folder or a link may be another one now.
        self.start_watching(&self.watched().into_iter().map(|one| one.path).collect::<Vec<_>>());
        quiet
    }
}
