//! The scene: everything a user sets, and the file it lives in.
//!
//! Each setting is declared once, in a [`section!`]. Reading, saving, `--set`, the inspector and
//! the schema walk those declarations by name, so none of them knows any one setting.

mod array_layout;
mod badges;
mod cast;
mod changes;
mod check_settings;
mod close_up;
mod cue;
mod cue_command;
mod cue_syntax;
mod curve;
mod devices;
mod document;
mod dungeons;
mod enemies;
mod examples;
mod formation;
mod game_picture;
mod gradient;
mod hit_source;
mod linked_tables;
mod listing;
mod log_names;
mod matching;
mod merge;
mod migration;
mod overrides;
mod party;
mod placed_values;
mod popup_lanes;
mod popup_parts;

mod popup_look;
mod popup_rules;
mod popups;
mod presentation;
mod preset;
mod ranges;
mod read;
mod run;
mod schema;
mod screen;
mod section;
mod setting;
mod setting_type;
mod settlement;
mod staging;
mod statistics;
mod syntax;
mod tiers;
mod titles;
mod toml_value;
mod validate;
mod value;
mod variants;
mod write;

use crate::base::language::text;
pub use badges::{BadgeAt, BadgeSettings, MAX_BADGES};
pub use cast::{CastRole, Facing, FigureSettings, MAX_CAST, MODEL_FILES};
pub use changes::Changes;
pub use check_settings::{CheckPart, CheckSettings, Flaw};
pub use close_up::{BodyPart, CameraKey, CloseUp, Easing, MAX_KEY_FOV, MIN_KEY_FOV, ShotKind};
pub use cue::{Cue, CueClock, MAX_CUES};
pub use cue_command::{CueCommand, Fault};
pub use cue_syntax::{CueSyntax, SYNTAX};
pub use devices::ReadyDevice;
pub use document::{Document, OpenedScene};
pub use dungeons::{Dungeon, MAX_DUNGEONS, Marker};
pub use enemies::{EnemyType, MAX_ENEMY_TYPES};
pub use examples::Example;
pub use formation::{ArcWraps, CustomPlace, FormationOrder, FormationSettings, FormationShape};
pub use game_picture::{
    GameReference, MAX_UI_RECTS, OVERLAY_FILES, PICTURE_FILES, ShownIn, UiRect,
};
pub use gradient::Stops;
pub use hit_source::{
    EnemyPlace, HitSettings, LogAlias, MAX_ALIASES, MAX_ENEMY_PLACES, MAX_ROW_FILTERS, PlayedHits,
};
pub use linked_tables::{BodyTable, CameraColumns, CameraTable, HeightIs, MAX_ROLES, Role};
pub use listing::{FileLink, ListedValue, links_in};
pub use log_names::{Combatant, NameIndex};
pub use merge::Conflict;
pub use party::{BodyType, DEFAULT_HEALTH, Job, MAX_BODY_TYPES, MAX_MEMBERS, Member, role_color};
pub use placed_values::{PlacedValue, entry_title};
pub use popup_lanes::{LaneSettings, MAX_LANES};
pub use popup_look::{
    LetteringSettings, MotionSettings, PopupColors, SizeMode, SizeSettings, TextStyle, TextStyles,
};
#[cfg(feature = "internals")]
pub use popup_parts::{GlyphOrder, PlateSpot};
pub use popup_parts::{GlyphSettings, PartSettings};
pub use popup_rules::{Condition, Conditions, MAX_RULES, MAX_TAGS, MadeUpTag, PopupRule};
pub use popups::{
    CrowdSettings, DisplaySettings, MAX_THRESHOLD, NumberFormat, PopupOverrides, PopupSettings,
    TierBasis,
};
pub use presentation::{DepthOfFieldSettings, FocusOn, LightRig, LightSettings, ToonSettings};
pub use preset::Preset;
pub use run::{
    Arena, Detail, Fight, LifeSettings, LinkSettings, MIN_ARENA_SIDE_CM, MatchSettings, NetMode,
    Occupied, Perspective, Respawn,
};
pub use schema::schema;
pub use screen::Screen;
use section::join_key;
pub(crate) use section::section;
pub use section::{Child, Section, SectionList};
pub use setting::{InGame, LinkKind, Setting, label, within_the_world};
pub use setting_type::{LooseText, SettingType};
pub use settlement::{ResultsFrom, SettlementSettings};
pub use staging::{AxisRule, CameraSettings, DeviceSafeArea, Fit, GroundKind, GroundSettings};
pub use statistics::{HitEnd, Stat, Statistics};
pub use tiers::TierInScene;
pub use titles::{MAX_TITLES, Title, TitleInUse};
pub use validate::{MAX_SCREENS, MIN_FRAME_SIDE};
pub use value::{Value, ValueKind};
pub use variants::{MAX_VARIANTS, Variant};

/// The newest scene format this version reads, and the one it writes.
pub const FORMAT: i64 = 2;

section! {
    /// The settings as a file holds them. Links are only paths here: `world::LoadedScene` has what
    /// they lead to.
    pub struct Scene: preview_only {
        /// The version of the file's layout.
        format: i64 = FORMAT => label("Format");
    }
    laid_out_by dungeons::top_level_keys {
        unlisted_dungeon: Dungeon => Dungeon::default().titles();
        formation: FormationSettings => [("formation", text!("Formation"))];
    }
    tables {
        camera: CameraSettings => text!("Camera");
        toon: ToonSettings => text!("Toon look");
        depth_of_field: DepthOfFieldSettings => text!("Depth of field");
        check: CheckSettings => text!("What counts as a flaw");
        popup: PopupSettings => text!("Popups");
        hits: HitSettings => text!("Hits");
        display: DisplaySettings => text!("Screen");
        camera_table: CameraTable => text!("The camera table");
        body_table: BodyTable => text!("Body type table");
        reference: GameReference => text!("Check against the game");
        game as "match": MatchSettings => text!("Match");
        fight: Fight => text!("Fight");
        life: LifeSettings => text!("Death and rescue");
        link: LinkSettings => text!("Link");
        settlement: SettlementSettings => text!("Settlement");
    }
    lists {
        body_types as "body_type": [BodyType; MAX_BODY_TYPES] => text!("Body types");
        cast as "cast": [CastRole; MAX_CAST] => text!("Cast");
        members as "member": [Member; MAX_MEMBERS] => text!("Party");
        enemy_types as "enemy_type": [EnemyType; MAX_ENEMY_TYPES] => text!("Enemy types");
        ui_rects as "ui_rect": [UiRect; MAX_UI_RECTS] => text!("The game's UI");
        badges as "badge": [BadgeSettings; MAX_BADGES] => text!("Nameplates and cards");
        roles as "role": [Role; MAX_ROLES];
        titles as "title": [Title; MAX_TITLES] => text!("Titles");
        close_ups as "close_up": [CloseUp; MAX_ROLES];
        cues as "cue": [Cue; MAX_CUES];
        listed_dungeons as "dungeon": [Dungeon; MAX_DUNGEONS];
        variants as "variant": [Variant; MAX_VARIANTS];
    }
}

impl Scene {
    /// The declaration of a setting, by its key as `--set` spells it.
    pub fn setting_at(key: &str) -> Option<&'static Setting> {
        fn find(section: &mut dyn Section, key: &str) -> Option<&'static Setting> {
            let Some((name, rest)) = key.split_once('.') else { return section.setting(key) };
            match section.child(name)? {
                Child::Table(mut table) => find(&mut *table, rest),
                Child::List { entries, .. } => find(&mut *entries.blank(), rest.split_once('.')?.1),
            }
        }
        find(&mut Self::default(), key)
    }

    pub fn body_type(&self, id: i64) -> Option<&BodyType> {
        self.body_types.iter().find(|body_type| body_type.id == id)
    }
}
