//! Unreal's rule for whether a body is locally controlled.

use super::{RunSetup, Side};
use crate::scene::NetMode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NetRole {
    Authority,
    AutonomousProxy,
    SimulatedProxy,
}

/// A body, as one machine knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    pub standalone: bool,
    pub has_controller: bool,
    pub role: NetRole,
    pub remote_role: NetRole,
}

impl Control {
    /// Off a dedicated server, both sides are one machine.
    pub fn of(setup: &RunSetup, who: usize, side: Side) -> Self {
        let (mode, bot) = (setup.settings.game.net_mode, setup.party[who].member.bot);
        let is_local = who == setup.local && !bot;
        let proxy = |is_autonomous| match is_autonomous {
            true => NetRole::AutonomousProxy,
            false => NetRole::SimulatedProxy,
        };
        let (has_controller, role, remote_role) = match (mode, side) {
            (NetMode::Client, Side::Client) => (is_local, proxy(is_local), NetRole::Authority),
            (NetMode::Client, Side::Server) => (true, NetRole::Authority, proxy(!bot)),
            _ => (true, NetRole::Authority, proxy(!bot && !is_local)),
        };
        Self { standalone: mode == NetMode::Standalone, has_controller, role, remote_role }
    }

    pub fn is_local(self) -> bool {
        self.has_controller
            && (self.standalone
                || self.role == NetRole::AutonomousProxy
                || (self.role == NetRole::Authority
                    && self.remote_role != NetRole::AutonomousProxy))
    }
}
