//! Unreal's rule for whether a body is locally controlled.

use super::{RunSetup, Side};
use crate::scene::NetMode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetRole {
    /// This machine decides what the body does.
    Authority,
    /// A copy that this machine's player steers.
    AutonomousProxy,
    /// A copy that only follows the server.
    SimulatedProxy,
}

/// What one machine knows about who controls a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub is_standalone: bool,
    pub has_controller: bool,
    pub role: NetRole,
    /// The body's role at the other end of the link.
    pub remote_role: NetRole,
}

impl Control {
    /// `side` matters only with a dedicated server. Otherwise both sides are one machine.
    pub fn of(setup: &RunSetup, who: usize, side: Side) -> Self {
        let mode = setup.settings.game.net_mode;
        let is_player = !setup.party[who].member.bot;
        let is_local_player = is_player && who == setup.local;
        let proxy = |is_steered: bool| {
            if is_steered { NetRole::AutonomousProxy } else { NetRole::SimulatedProxy }
        };
        let (role, remote_role) = match (mode, side) {
            (NetMode::Client, Side::Client) => (proxy(is_local_player), NetRole::Authority),
            (NetMode::Client, Side::Server) => (NetRole::Authority, proxy(is_player)),
            _ => (NetRole::Authority, proxy(is_player && !is_local_player)),
        };
        Self {
            is_standalone: mode == NetMode::Standalone,
            has_controller: role == NetRole::Authority || is_local_player,
            role,
            remote_role,
        }
    }

    pub fn is_local(self) -> bool {
        let is_steered_here = match self.role {
            NetRole::AutonomousProxy => true,
            NetRole::Authority => self.remote_role != NetRole::AutonomousProxy,
            NetRole::SimulatedProxy => false,
        };
        self.has_controller && (self.is_standalone || is_steered_here)
    }
}
