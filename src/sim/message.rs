//! The messages that cross the link. They are all that the client knows of the server.

use std::sync::Arc;

use glam::Vec2;

use super::{Hazard, LifeNews, Likes, MatchState, Results, Snapshot, Vitals};
use crate::base::time::Ticks;

#[derive(Clone, Debug, PartialEq)]
pub enum ToClient {
    /// The match has entered a state. The last one brings the results.
    Match { status: MatchStatus, results: Option<Arc<Results>> },
    /// The server has accepted a like.
    Liked { from: usize, to: usize },
    /// A member's vitals have changed.
    Life { who: usize, vitals: Vitals, news: LifeNews },
    /// The server has moved a member back to safe ground.
    Returned { who: usize, spot: Vec2, from: Hazard, time: Ticks },
    /// This is the only message that is not sent again when it is lost.
    Snapshot(Arc<Snapshot>),
    /// The answer to [`ToServer::RequestCatchUp`].
    CatchUp { status: MatchStatus, party: Vec<Vitals>, results: Option<Arc<Results>>, likes: Likes },
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToServer {
    /// The client may have missed messages, and asks for the present state.
    RequestCatchUp,
    /// The local player has pressed a like button.
    Like { from: usize, to: usize },
}

/// The match's state and its clock, which are mirrored to every client.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MatchStatus {
    pub state: MatchState,
    pub since: Ticks,
    /// When the state ends by itself. After the match, that is when the dungeon closes.
    pub until: Ticks,
}

impl MatchStatus {
    pub fn is_over(&self) -> bool {
        self.state == MatchState::PostMatch
    }
}
