//! What must hold of a run's state, whatever commands it was given. An error says what does not.

use super::event_checks::EventChecker;
use super::script::HEALED_SECS;
use crate::base::time::Ticks;
use crate::sim::{Client, Entity, Event, Holds, Life, OwnDeath, Phase, RunSetup, Simulation};

/// The client is compared with the server this often.
const COMPARISON_INTERVAL: Ticks = Ticks(1_000_000);

pub fn play_and_check(setup: &RunSetup) -> Result<(), String> {
    let mut sim = Simulation::new(setup);
    let mut events = Vec::new();
    let mut event_checker = EventChecker::new(setup);
    while !sim.is_over(setup) {
        events.clear();
        sim.step(setup, &mut events);
        check_step(&sim, &events, &mut event_checker, setup)
            .map_err(|what| format!("at {:.2} s, {what}", sim.now.secs()))?;
    }
    check_end(&sim.client)
}

fn check_step(
    sim: &Simulation,
    events: &[Event],
    event_checker: &mut EventChecker,
    setup: &RunSetup,
) -> Result<(), String> {
    for event in events {
        event_checker.check_event(event, setup)?;
    }
    event_checker.check_black_screens(sim.now, setup)?;
    check_hidden_entities(&sim.client)?;
    let should_agree =
        sim.now.secs() > HEALED_SECS && sim.link.is_quiet(sim.now) && !sim.client.is_teleporting();
    if should_agree && (sim.now.0 % COMPARISON_INTERVAL.0 == 0 || sim.is_over(setup)) {
        check_client_agrees(sim, setup)?;
    }
    Ok(())
}

fn check_end(client: &Client) -> Result<(), String> {
    if client.is_black() {
        return Err("the screen is black at the end".into());
    }
    match client.settlement.phase {
        Some(Phase::Ended) if client.settlement.holds == Holds::default() => Ok(()),
        Some(_) => Err("the settlement has left something behind".into()),
        None => Err("the client never learnt that the match ended".into()),
    }
}

/// The settlement hides every entity or none, and knows exactly which.
fn check_hidden_entities(client: &Client) -> Result<(), String> {
    let holds = &client.settlement.holds;
    let expected = if holds.is_listening { &client.entities.present[..] } else { &[] };
    let is_as_expected = |set: &[Entity]| {
        set.len() == expected.len() && expected.iter().all(|entity| set.contains(entity))
    };
    if !is_as_expected(&client.entities.invisible) || !is_as_expected(&holds.hidden) {
        return Err("the hidden entities are not the ones that should be".into());
    }
    Ok(())
}

fn check_client_agrees(sim: &Simulation, setup: &RunSetup) -> Result<(), String> {
    if sim.client.status != sim.server.status {
        return Err("the client's match state is not the server's".into());
    }
    if sim.client.settlement.likes != sim.server.likes {
        return Err("the client's likes are not the server's".into());
    }
    (0..setup.party.len()).try_for_each(|who| check_mirror(who, sim, setup))
}

fn check_mirror(who: usize, sim: &Simulation, setup: &RunSetup) -> Result<(), String> {
    let name = setup.party[who].member.title().english();
    let mirror = &sim.client.mirrors[who];
    let vitals = sim.server.players[who].vitals;
    let own_death = &sim.client.own_death;
    let is_local = who == setup.local;
    let is_held = is_local && own_death.held_revival.is_some();
    // The death animation is the client's own, so it may end before or after the server's collapse.
    let is_down = |life: Life| matches!(life, Life::Collapsing | Life::Downed);
    let may_be_animating = is_down(mirror.life) && is_down(vitals.life) && !sim.is_over(setup);
    if mirror.life != vitals.life && !is_held && !may_be_animating {
        let [shown, actual] = [mirror.life, vitals.life].map(|life| life.label().english());
        return Err(format!("{name} is {shown} on the client and {actual} on the server"));
    }
    if mirror.vitals != vitals {
        return Err(format!("the client has missed news of {name}"));
    }
    if is_local && vitals.life == Life::Alive && !is_held && *own_death != OwnDeath::default() {
        return Err(format!(
            "{name} is alive, but their input or screen is still that of the dead"
        ));
    }
    Ok(())
}
