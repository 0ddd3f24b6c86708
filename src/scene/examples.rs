//! The scenes that are built in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! example {
    ($name:literal, $file:literal) => {
        Example { name: $name, text: include_str!(concat!("../../assets/", $file, ".toml")) }
    };
}

impl Example {
    pub const DEMO: Self = example!("Demo", "demo");
    /// It passes every check, in three dungeons.
    pub const GROUP_PHOTO: Self = example!("A photo that works", "examples/group-photo");
    /// Each shows one thing about the run.
    pub const RUNS: [Self; 5] = [
        example!("A rescue", "examples/rescue"),
        example!("A wipe", "examples/wipe"),
        example!("A missed revival", "examples/missed-revival"),
        example!("Streaming that hangs", "examples/streaming-hangs"),
        example!("A mass battle", "examples/mass-battle"),
    ];
}
