//! The scenes that are built in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub name: &'static str,
    pub text: &'static str,
    /// Each file's name and contents, with the scene first, if it links to any.
    pub files: &'static [(&'static str, &'static str)],
}

macro_rules! example {
    ($name:literal, $file:literal) => {
        Example {
            name: $name,
            text: include_str!(concat!("../../assets/", $file, ".toml")),
            files: &[],
        }
    };
}

impl Example {
    pub const DEMO: Self = example!("Demo", "demo");
    /// What File > New starts from, for a game on Unreal 5.3 or later.
    pub const NEW: Self = example!("New scene", "new");
    /// The same for an earlier Unreal, which keeps the picture's width.
    pub const NEW_BEFORE_5_3: Self = Self {
        text: concat!(include_str!("../../assets/new.toml"), "\n[camera]\naxis = \"maintain_x\"\n"),
        ..Self::NEW
    };
    /// It passes every check, in three dungeons.
    pub const GROUP_PHOTO: Self = example!("A photo that works", "examples/group-photo");
    /// Three roles that share one rigged model.
    pub const CAST: Self = Self {
        files: &[
            ("cast.toml", include_str!("../../assets/examples/cast.toml")),
            ("adventurer.gltf", include_str!("../../assets/examples/adventurer.gltf")),
        ],
        ..example!("A cast that cheers", "examples/cast")
    };
    /// Each shows one thing about the run.
    pub const RUNS: [Self; 5] = [
        example!("A rescue", "examples/rescue"),
        example!("A wipe", "examples/wipe"),
        example!("A missed revival", "examples/missed-revival"),
        example!("Streaming that hangs", "examples/streaming-hangs"),
        example!("A mass battle", "examples/mass-battle"),
    ];
}
