//! Snapshots that have been edited, and given the right checksum again.

use miniwits::{
    AgentOptions, EffectKind, EffectOptions, FollowOptions, GridShape, GroupOptions, Hold, Lane, MapId, MoveOptions,
    MovementClass, PathMethod, PathOptions, Preparation, SteerOptions, Subject, Vec2, World,
};

use super::Dice;
use super::exercise::{play, wind_up};
use super::sections::{difference, seal};
use super::worlds::{BRAINS, DIFFICULTY, PREDICTORS, STEERING, add_grid, add_mesh, define_game, empty, populate};

pub fn run(input: &[u8]) -> bool {
    let mut snapshot = input.to_vec();
    let dice = &mut Dice::new(&[], seal(&mut snapshot));
    let Ok(mut world) = World::restore(&snapshot) else { return false };
    let first = world.snapshot().unwrap();
    play(&mut world, 10, dice);
    if dice.one_in(4) {
        // The second rollback reads into memory that has been used.
        (0..2).for_each(|_| world.roll_back(&snapshot).unwrap());
        assert_eq!(difference(&world.snapshot().unwrap(), &first), None, "a rollback differs from a new world");
        play(&mut world, 2, dice);
    }
    wind_up(&mut world, dice);
    true
}

const GOAL: Vec2 = Vec2::new(10.5, 2.5);

/// Eight who share a field that is half built, and one of the game's own fields.
fn horde(world: &mut World) {
    let map = add_grid(world, GridShape::Square, false);
    let agents = populate(world, 10, map, None);
    world.teleport(agents[2], GOAL).unwrap();
    agents.iter().for_each(|&agent| drop(world.chase(agent, agents[2], MoveOptions::default())));
    let field = world.create_flow_field(map, &[GOAL], 0.3).unwrap();
    world.follow_field(agents[0], field, MoveOptions::default()).unwrap();
    world.set_wall(map, 9, 5, true).unwrap();
}

/// Routes, a class, a graph, a held cell, an effect and a free slot.
fn travellers(world: &mut World) {
    let map = add_grid(world, GridShape::Hex, true);
    let mut class = MovementClass::default();
    class.costs = vec![1.0, 3.0];
    let class = world.create_movement_class(map, &class).unwrap();
    let agents = populate(world, 4, class, None);
    agents.iter().for_each(|&agent| world.move_to(agent, GOAL, MoveOptions::default()).unwrap());
    world.create_waypoint_graph(&[Vec2::ONE, GOAL], &[Lane::new(0, 1), Lane::new(1, 0)]).unwrap();
    world.hold_cell(agents[0], 1, 1, Hold::Occupied).unwrap();
    world.apply_effect(agents[1], EffectKind::Slow, 9.0, EffectOptions::default()).unwrap();
    world.destroy_agent(agents[3]).unwrap();
}

/// A group that goes through a door, with one who turns slowly and one who follows that.
fn marchers(world: &mut World) {
    let map = add_grid(world, GridShape::Square, false);
    let agents = populate(world, 6, map, None);
    let mut traits = world.traits(agents[0]).unwrap();
    (traits.turn_rate, traits.acceleration) = (200.0, 8.0);
    world.set_traits(agents[0], &traits).and(world.destroy_agent(agents[2])).unwrap();
    world.follow(agents[1], agents[0], FollowOptions::default()).unwrap();
    let members = [agents[0], agents[3], agents[4], agents[5]];
    world.move_group(&members, Vec2::new(7.5, 6.5), &GroupOptions::default()).unwrap();
}

/// One search by each method, and one for a goal off the map, each `slices` along.
fn searches(world: &mut World, map: MapId, slices: u32) {
    let mut options = PathOptions::default();
    options.partial = true;
    for (method, goal) in [PathMethod::AStar, PathMethod::Auto, PathMethod::Hierarchical, PathMethod::Auto]
        .into_iter()
        .zip([GOAL, GOAL, GOAL, GOAL + 30.0])
    {
        options.method = method;
        if let Ok(search) = world.start_path(map, Vec2::new(1.2, 4.3), goal, options) {
            (0..slices).for_each(|_| drop(world.step_path(search, 1)));
        }
    }
}

fn flock(world: &mut World) {
    let (map, steering) = (add_mesh(world), world.define_steering(STEERING).unwrap());
    let (agents, mut aims) = (populate(world, 4, map, None), SteerOptions::default());
    (aims.target, aims.path) = (Some(Subject::Agent(agents[3])), &[Vec2::ONE, GOAL]);
    agents[..2].iter().for_each(|&agent| world.steer(agent, steering, &aims).unwrap());
    agents[2..].iter().for_each(|&agent| world.move_to(agent, Vec2::new(8.0, 5.0), MoveOptions::default()).unwrap());
    searches(world, map, 2);
}

fn thinkers(world: &mut World, brain: &str) {
    define_game(world);
    let (map, brain) = (add_grid(world, GridShape::Square, false), world.define_brain(brain).unwrap());
    let agents = populate(world, 2, map, Some(brain));
    world.make_noise(GOAL, 20.0, Some(agents[0])).unwrap();
}

/// A building, a zone, dashes, and queries that the budget has left unfinished.
fn tacticians(world: &mut World) {
    let map = add_grid(world, GridShape::Square, false);
    let brain = world.define_brain(include_str!("brains/tactics.json")).unwrap();
    populate(world, 3, map, Some(brain));
    let mut keep = AgentOptions::at(Vec2::new(4.0, 5.0));
    (keep.traits.map, keep.traits.team) = (Some(map), 2);
    world.create_building(2.0, 2.0, &keep).unwrap();
    world.create_agent(&AgentOptions::at(GOAL)).unwrap();
    world.add_danger_circle(Vec2::ONE, 1.0, 9.0).unwrap();
}

pub fn seeds() -> Vec<Vec<u8>> {
    // These go through the migrations.
    let mut seeds = vec![
        include_bytes!("../../fixtures/formats/snapshot-1.bin").to_vec(),
        include_bytes!("../../fixtures/formats/navigation-1.bin").to_vec(),
    ];
    let mut add = |budget_work, steps: &[u32], fill: &dyn Fn(&mut World)| {
        let (mut world, game) = (empty(budget_work), &mut Dice::new(&[], 1));
        fill(&mut world);
        for &step in steps {
            (world.step_count()..step).for_each(|_| world.step(game).unwrap());
            seeds.push(world.snapshot().unwrap());
        }
    };
    add(30.0, &[3, 8, 14], &horde);
    add(60.0, &[2, 9], &travellers);
    add(40.0, &[3], &flock);
    add(30.0, &[2, 6, 16, 40], &marchers);
    add(40.0, &[4, 9], &tacticians);
    for slices in [1, 7, 11, 14, 17] {
        add(1.0, &[0], &|world| {
            let (map, mut preparation) = (add_grid(world, GridShape::Square, false), Preparation::default());
            (preparation.landmarks, preparation.hierarchy) = (1, true);
            world.prepare_map(map, preparation).unwrap();
            world.set_wall(map, 2, 6, true).unwrap();
            searches(world, map, slices);
        });
    }
    BRAINS.iter().for_each(|brain| add(40.0, &[2, 7], &|world| thinkers(world, brain)));
    // Aborts and events that the game has yet to hear of, and what has been learnt.
    add(f64::INFINITY, &[4], &|world| {
        thinkers(world, BRAINS[1]);
        world.define_difficulty("foes", DIFFICULTY).unwrap();
        world.report_signal("foes", "won", 1.0).unwrap();
        ["habit", "guard"].iter().zip(PREDICTORS).for_each(|(name, json)| world.define_predictor(name, json).unwrap());
        (0..4).for_each(|_| world.step(&mut Dice::new(&[], 2)).unwrap());
        for agent in world.agents().collect::<Vec<_>>() {
            world.move_to(agent, GOAL, MoveOptions::default()).and(world.stop(agent)).unwrap();
            world.set_brain_enabled(agent, false).and(world.set_brain_enabled(agent, true)).unwrap();
        }
    });
    seeds
}
