//! What must hold in any run, however it was abused.

use super::script::HEALED_SECS;
use crate::base::time::Ticks;
use crate::sim::{
    BlackOwner, Client, Entity, Event, EventKind, Holds, Life, Own, Phase, RunSetup, STEP, Side,
    Simulation,
};

type Checked = Result<(), String>;

/// Plays a run to its end. The error says what broke, and when.
pub fn play(setup: &RunSetup) -> Checked {
    let (mut sim, mut events, mut watch) = (Simulation::new(setup), Vec::new(), Watch::new(setup));
    while !sim.is_over(setup) {
        sim.step(setup, &mut events);
        let at = |what| format!("at {:.2} s, {what}", sim.now.secs());
        events.drain(..).try_for_each(|event| watch.see(&event, setup)).map_err(at)?;
        watch
            .check_black(sim.now, setup)
            .and_then(|()| hides_all_or_nothing(&sim.client))
            .map_err(at)?;
        let is_time =
            sim.now.secs() > HEALED_SECS && (sim.now.0 % 1_000_000 == 0 || sim.is_over(setup));
        if is_time && sim.link.is_quiet(sim.now) && !sim.client.is_teleporting() {
            converged(&sim, setup).map_err(at)?;
        }
    }
    match sim.client.settlement.phase {
        _ if !sim.client.black.is_empty() => Err("the screen is black at the end".into()),
        Some(Phase::Ended) if sim.client.settlement.holds == Holds::default() => Ok(()),
        Some(_) => Err("the settlement has left something behind".into()),
        None => Err("the client never learnt that the match ended".into()),
    }
}

fn hides_all_or_nothing(client: &Client) -> Checked {
    let (holds, entities) = (&client.settlement.holds, &client.entities);
    let wanted = if holds.is_listening { &entities.present[..] } else { &[] };
    let is_right = |set: &[Entity]| {
        set.len() == wanted.len() && wanted.iter().all(|entity| set.contains(entity))
    };
    match is_right(&entities.invisible) && is_right(&holds.hidden) {
        true => Ok(()),
        false => Err("the hidden entities are not the ones that should be".into()),
    }
}

fn converged(sim: &Simulation, setup: &RunSetup) -> Checked {
    let client = &sim.client;
    if client.standing != sim.server.standing {
        return Err("the client's match state is not the server's".into());
    }
    if client.settlement.likes != sim.server.likes {
        return Err("the client's likes are not the server's".into());
    }
    for (who, (mirror, player)) in client.mirrors.iter().zip(&sim.server.players).enumerate() {
        let (name, truth) = (setup.party[who].member.title().english(), player.vitals.life);
        let is_held = who == setup.local && client.own.held.is_some();
        // The death animation is the client's own, so it may end before or after the server's collapse.
        let are_both_down =
            [mirror.life, truth].iter().all(|life| matches!(life, Life::Collapsing | Life::Downed));
        let may_differ = is_held || (are_both_down && !sim.is_over(setup));
        if mirror.life != truth && !may_differ {
            let [shown, truth] = [mirror.life, truth].map(Life::name);
            return Err(format!(
                "{name} is {} on the client and {} on the server",
                shown.english(),
                truth.english()
            ));
        }
        if mirror.vitals != player.vitals {
            return Err(format!("the client has missed news of {name}"));
        }
        if who == setup.local && truth == Life::Alive && !is_held && client.own != Own::default() {
            return Err(format!(
                "{name} is alive, but their input or screen is still that of the dead"
            ));
        }
    }
    Ok(())
}

/// Follows the events, to catch whatever plays twice or lasts too long.
struct Watch {
    black_since: Vec<(BlackOwner, Ticks)>,
    revivals: Vec<u32>,
    is_animating: Vec<bool>,
    /// The things that a settlement does once at most.
    once: Vec<EventKind>,
}

impl Watch {
    fn new(setup: &RunSetup) -> Self {
        let count = setup.party.len();
        Self {
            black_since: Vec::new(),
            revivals: vec![0; count],
            is_animating: vec![false; count],
            once: Vec::new(),
        }
    }

    fn see(&mut self, event: &Event, setup: &RunSetup) -> Checked {
        let is_fine = match event.what {
            EventKind::Revival { uid, number, .. } => {
                std::mem::replace(&mut self.revivals[setup.index_of(uid)], number) < number
            }
            EventKind::LifeState { uid, side: Side::Client, state } => !std::mem::replace(
                &mut self.is_animating[setup.index_of(uid)],
                state == Life::Collapsing,
            ),
            EventKind::DeathAnimation { uid, .. } => {
                std::mem::take(&mut self.is_animating[setup.index_of(uid)])
            }
            EventKind::BlackScreen { on, owner } => {
                let was_on = self.black_since.iter().any(|&(other, _)| other == owner);
                self.black_since.retain(|&(other, _)| other != owner);
                self.black_since.extend(on.then_some((owner, event.t)));
                was_on != on
            }
            EventKind::Settled
            | EventKind::SettleButton
            | EventKind::Phase { .. }
            | EventKind::Preparation { .. }
            | EventKind::Like { .. } => {
                let is_new = !self.once.contains(&event.what);
                self.once.push(event.what.clone());
                is_new
            }
            _ => true,
        };
        is_fine.then_some(()).ok_or_else(|| {
            format!(
                "this played twice or out of turn: {}",
                serde_json::to_string(event).unwrap_or_default()
            )
        })
    }

    fn check_black(&self, now: Ticks, setup: &RunSetup) -> Checked {
        for &(owner, since) in &self.black_since {
            let limit = match owner {
                BlackOwner::Revive => setup.settings.life.black_limit,
                BlackOwner::Mvp => setup.settings.settlement.prepare_timeout,
            };
            if now - since > Ticks::from_secs(limit) + STEP {
                return Err(format!("a black screen has outlived its watchdog of {limit} s"));
            }
        }
        Ok(())
    }
}
