//! Getting a scene and its files from the arguments.

use std::path::{Path, PathBuf};

use super::log_advice::with_advice;
use super::output::{warn, with_progress};
use crate::base::files;
use crate::base::problem::{Problem, Result};
use crate::base::time::Ticks;
use crate::checks::Scope;
use crate::popup::Combat;
use crate::project::{FileNeeds, Project};
use crate::scene::{SettingType, Value};
use crate::wording::{describe_scant_floor, warn_of_made_up_health, warn_of_unknown_names};

#[derive(Clone, Default, clap::Args)]
pub struct SceneArgs {
    /// A scene file [default: the built-in demo]
    pub scene: Option<PathBuf>,
    /// Override a scene key, as in --set camera.fov=50 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// One of the scene's dungeons, by name [default: the first, or all for a check]
    #[arg(long, value_name = "NAME")]
    pub dungeon: Option<String>,
    /// One of the scene's variants, by name [default: the scene itself, or all for a check and an export]
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
}

/// For a command that only reports on a scene.
#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Print JSON for scripts
    #[arg(long)]
    pub json: bool,
}

impl SceneArgs {
    /// Adds the arguments that stood before the command's name.
    pub fn add_leading(&mut self, leading: Self) -> Result<()> {
        if let (Some(path), Some(_)) = (&leading.scene, &self.scene) {
            let advice = "would be left out, since a scene follows the command's name too; name scenes only after it";
            return Err(Problem::new(advice).in_file(path));
        }
        self.scene = self.scene.take().or(leading.scene);
        self.set.splice(..0, leading.set);
        self.dungeon = self.dungeon.take().or(leading.dungeon);
        self.variant = self.variant.take().or(leading.variant);
        Ok(())
    }

    /// Opens the scene in its dungeon, and prints its warnings. None of its files is read yet.
    pub fn open(&self, needs: FileNeeds) -> Result<Project> {
        let project = self.open_without_cues(needs)?;
        project.bad_cues().iter().for_each(warn);
        Ok(project)
    }

    /// The same for the window, which keeps every variant and shows the chosen one.
    pub fn open_to_edit(&self) -> Result<Project> {
        let mut project = Self { variant: None, ..self.clone() }.open(FileNeeds::Everything)?;
        project.show_variant(
            self.variant.as_ref().map(|name| find_variant(&project, name)).transpose()?,
        );
        Ok(project)
    }

    /// The same for a command that plays the run, which a cue that is left out would falsify.
    pub fn open_playable(&self, needs: FileNeeds) -> Result<Project> {
        let project = self.open_without_cues(needs)?;
        project.bad_cues().first().cloned().map_or(Ok(project), Err)
    }

    fn open_without_cues(&self, needs: FileNeeds) -> Result<Project> {
        let mut project = Project::open(self.scene.as_deref(), &self.set, needs)?;
        project.warnings().iter().for_each(warn);
        if let Some(name) = &self.variant {
            project.keep_only_variant(Some(find_variant(&project, name)?));
            // What is typed wins over the variant, as it does over the scene.
            self.set.iter().try_for_each(|assignment| project.assign(assignment))?;
        }
        if let Some(name) = &self.dungeon {
            let found = project.scene().find_dungeon(name);
            project.show_dungeon(found.map_err(|problem| problem.in_field("--dungeon"))?);
        }
        Ok(project)
    }

    /// The scene in one dungeon, with the files that are needed. `hits` stands in for its own hit
    /// log or stream.
    pub fn load(&self, needs: FileNeeds, hits: Option<&Path>) -> Result<Project> {
        load_shown_dungeon(without_variants(self.open(needs)?), hits)
    }

    /// The same for a command that plays the run.
    pub fn load_playable(&self, hits: Option<&Path>) -> Result<Project> {
        let project =
            load_shown_dungeon(without_variants(self.open_playable(FileNeeds::Pictures)?), hits)?;
        if let Some(share) =
            project.preview().scant_arena_floor().filter(|_| project.scene().game.enemies > 0)
        {
            let advice =
                "Set arena.at and arena.size, or let the window's Sequence workspace place it";
            warn(&Problem::new(format!("{} {advice}", describe_scant_floor(share).english())));
        }
        Ok(project)
    }

    /// Reads the files of an opened scene for a command that covers every dungeon, unless one is
    /// named. It fails if none of those can be used.
    pub fn load_scope(&self, project: Project, hits: Option<&Path>) -> Result<(Project, Scope)> {
        let only_dungeon = self.dungeon.as_ref().map(|_| project.preview().scene.dungeon_index);
        let load = if only_dungeon.is_some() { load_shown_dungeon } else { load_files };
        let project = load(project, hits)?;
        if project.preview().levels.iter().all(Result::is_err) {
            project.preview().shown_level()?;
        }
        let scope = Scope {
            only_dungeon,
            only_variant: self.variant.clone(),
            ..Scope::of(project.preview())
        };
        Ok((project, scope))
    }
}

fn find_variant(project: &Project, name: &str) -> Result<usize> {
    project.scene().find_variant(name).map_err(|problem| problem.in_field("--variant"))
}

fn without_variants(mut project: Project) -> Project {
    project.keep_only_variant(None);
    project
}

fn load_shown_dungeon(mut project: Project, hits: Option<&Path>) -> Result<Project> {
    project.skip_other_dungeons();
    let project = load_files(project, hits)?;
    project.preview().shown_level()?;
    Ok(project)
}

fn load_files(mut project: Project, hits: Option<&Path>) -> Result<Project> {
    if let Some(path) = hits {
        project.edit(|scene| {
            scene.hits.log = Some(path.to_owned());
            scene.hits.play = None;
        })?;
    }
    let mut warned = Vec::new();
    project.load_files(|request| {
        let file = &request.file;
        let title = format!("Reading {}", files::name_of(&file.path));
        let asset = with_progress(&title, |progress| request.load(progress));
        let asset = asset.map_err(|problem| match file.log_mapping() {
            Some(mapping) => with_advice(problem, &file.path, mapping),
            None => problem,
        })?;
        // Roles that share a model would repeat its warnings.
        for warning in &asset.warnings {
            if !warned.contains(warning) {
                warn(warned.push_mut(warning.clone()));
            }
        }
        Ok(asset)
    })?;
    for row in project.preview().scene.table_bodies()? {
        let own = project.preview().scene.body_type(row.id);
        if own.is_some_and(|own| {
            own.radius != row.radius || (row.height.is_some() && own.height != row.height)
        }) {
            warn(&Problem::new(format!(
                "the scene's sizes for body type {} are used, and differ from its table's",
                row.id
            )));
        }
    }
    project.bodies_missing_from_table().iter().for_each(warn);
    warn_of_unknown_names(project.preview().unknown_names(), project.scene()).iter().for_each(warn);
    if let Some(assumed) = project.preview().assumed_health().filter(|it| it.is_made_up()) {
        warn(&warn_of_made_up_health(assumed));
    }
    Ok(project)
}

/// Warns of what the rules ask of these hits in vain, and refuses hits that need too many looks.
pub fn check_rules(combat: &Combat) -> Result<()> {
    combat.rule_warnings().iter().for_each(warn);
    combat.looks.refusal.clone().map_or(Ok(()), Err)
}

pub fn parse_choice<T: SettingType>(name: &str) -> Result<T, String> {
    T::from_value(&Value::Text(name.into())).map_err(|why| why.english())
}

pub fn parse_time(text: &str) -> Result<Ticks, &'static str> {
    let secs = text.parse::<f64>().ok().filter(|secs| secs.abs() <= Ticks::LIMIT_SECS);
    secs.map(Ticks::from_secs).ok_or("write a number of seconds, like 1.5")
}
