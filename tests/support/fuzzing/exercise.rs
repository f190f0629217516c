//! Stepping, querying and editing a world of which nothing is known. Any call may be refused.

use miniwits::{
    ActionStatus, AgentId, AgentOptions, Area, Avoidance, BrainId, Call, EffectKind, EffectOptions, FieldId, Filter,
    FollowOptions, Game, GraphId, GroupOptions, Hold, Link, LinkId, LinkKind, MapId, MoveOptions, MovementClass,
    ObstacleId, ObstacleShape, Owner, Path, PathMethod, PathOptions, Preparation, Result, RunId, SearchId,
    SteerOptions, SteeringId, Subject, VarValue, Vec2, World,
};

use super::Dice;
use super::sections::{SEARCHES, difference};

/// The handle of the first thing of any kind.
const FIRST: u32 = 1 << 17;

impl Game for Dice<'_> {
    fn test(&mut self, _: &mut World, _: &Call) -> bool {
        !self.one_in(3)
    }

    fn start(&mut self, _: &mut World, _: &Call, _: RunId) -> ActionStatus {
        self.pick(&[ActionStatus::Running, ActionStatus::Running, ActionStatus::Success, ActionStatus::Failure])
    }

    fn update(&mut self, world: &mut World, call: &Call, run: RunId) -> ActionStatus {
        self.start(world, call, run)
    }
}

impl Dice<'_> {
    fn handle(&mut self) -> u32 {
        FIRST + self.pick(&[0, 0, 0, 1, 1, 2, 3])
    }

    fn path_options(&mut self) -> PathOptions {
        let mut options = PathOptions::default();
        options.method = self.pick(&[PathMethod::Auto, PathMethod::AStar, PathMethod::Jps, PathMethod::Hierarchical]);
        (options.radius, options.partial) = (self.float(0.7), !self.one_in(3));
        (options.smooth, options.avoid_occupied) = (!self.one_in(4), self.one_in(4));
        options
    }
}

/// What one call is about.
struct Pieces {
    agent: AgentId,
    other: AgentId,
    map: MapId,
    from: Vec2,
    to: Vec2,
    cell: [i32; 2],
}

impl Pieces {
    fn draw(world: &World, dice: &mut Dice) -> Self {
        let [agent, other] =
            [(); 2].map(|()| world.agents().nth(dice.below(world.agents().count())).unwrap_or(AgentId::from_raw(0)));
        let own_map = world.traits(agent).ok().and_then(|traits| traits.map).filter(|_| !dice.one_in(4));
        let map = own_map.unwrap_or(MapId::from_raw(dice.handle()));
        let cell = [dice.below(12) as i32, dice.below(8) as i32];
        let [from, to] = [(); 2].map(|()| {
            // A grid may lie anywhere.
            let point = Vec2::new(dice.float(13.0), dice.float(9.0));
            world.cell_to_world(map, point.x as i32, point.y as i32).ok().filter(|_| dice.one_in(2)).unwrap_or(point)
        });
        Self { agent, other, map, from, to, cell }
    }
}

fn order(world: &mut World, Pieces { agent, other, from, to, .. }: Pieces, dice: &mut Dice) -> Result<()> {
    let (mut options, mut aims, path) = (MoveOptions::default(), SteerOptions::default(), [from, to]);
    (options.partial, options.range) = (dice.one_in(2), dice.float(1.0));
    (aims.target, aims.path) = (Some(Subject::Agent(other)), &path);
    match dice.below(16) {
        0 | 1 => world.move_to(agent, to, options),
        2 => world.chase(agent, other, options),
        3 => world.follow_path(agent, &path, options),
        4 => world.follow_field(agent, FieldId::from_raw(dice.handle()), options),
        5 => world.follow_graph(agent, GraphId::from_raw(FIRST), None, dice.one_in(2).then_some(1), options).map(drop),
        6 => world.steer(agent, SteeringId::from_raw(1), &aims),
        7 => world.stop(agent),
        8 => world.finish_link(agent),
        9 => world.teleport(agent, to),
        10 => world.set_position(agent, to),
        11 => world.knock_back(agent, to - from, 0.2).map(drop),
        12 => world.move_group(&[agent, other], to, &GroupOptions::default()).map(drop),
        13 => world.follow(agent, other, FollowOptions::default()),
        14 => world.hold_position(agent),
        _ => {
            let kind = dice.pick(&[EffectKind::Slow, EffectKind::Haste, EffectKind::Stun]);
            world.apply_effect(agent, kind, dice.float(0.5).into(), EffectOptions::default()).map(drop)
        }
    }
}

fn meddle(world: &mut World, Pieces { agent, other, map, to, cell, .. }: Pieces, dice: &mut Dice) -> Result<()> {
    let brain = Some(BrainId::from_raw(1 + dice.below(2) as u32)).filter(|_| !dice.one_in(3));
    let mut traits = world.traits(agent).unwrap_or_default();
    (traits.radius, traits.speed, traits.map) = (dice.float(0.8), dice.float(9.0), Some(map));
    (traits.external, traits.avoidance) = (dice.one_in(5), dice.pick(&[Avoidance::Separation, Avoidance::Orca]));
    if dice.one_in(4) {
        (traits.turn_rate, traits.acceleration) = (dice.float(400.0), dice.float(20.0));
    }
    match dice.below(19) {
        0 => {
            let mut options = AgentOptions::at(to);
            (options.traits, options.brain) = (traits, brain);
            world.create_agent(&options).map(drop)
        }
        1 => world.destroy_agent(agent),
        2 => world.set_traits(agent, &traits),
        3 => world.set_brain(agent, brain),
        4 => world.set_brain_enabled(agent, dice.one_in(2)),
        5 => world.send_event(agent, "hit"),
        6 => world.set_var(Owner::Agent(agent), dice.pick(&["hp", "new"]), VarValue::Number(dice.float(9.0).into())),
        7 => world.run_of(agent, "Sing").map(|run| run.into_iter().for_each(|run| world.finish_action(run, true))),
        8 => world.use_skill(agent, "slash").map(drop),
        9 => world.add_threat(agent, other, dice.float(9.0)),
        10 => world.make_noise(to, dice.float(20.0), Some(other)),
        11 => world.hold_cell(agent, cell[0], cell[1], Hold::Occupied).map(drop),
        12 => world.reserve_beside(agent, other).map(drop),
        13 => world.report_signal("foes", "won", dice.float(1.0).into()),
        14 => world.set_predictor_context("habit", &[dice.float(3.0)]),
        15 => {
            let mut options = AgentOptions::at(to);
            options.traits.map = Some(map);
            world.create_building(dice.float(3.0), dice.float(3.0), &options).map(drop)
        }
        16 => world.add_danger_circle(to, dice.float(3.0), dice.float(1.0).into()),
        17 => world.claim(agent, "seat", Some(other), 1).map(drop),
        _ => world.observe_action("habit", dice.pick(&["punch", "kick"])),
    }
}

fn edit(world: &mut World, Pieces { map, from, to, cell: [x, y], .. }: Pieces, dice: &mut Dice) -> Result<()> {
    let (mut link, mut class, mut preparation) =
        (Link::new(from, to), MovementClass::default(), Preparation::default());
    link.kind = dice.pick(&[LinkKind::Walk, LinkKind::Teleport, LinkKind::Door]);
    (class.costs, preparation.landmarks, preparation.hierarchy) = (vec![1.0, dice.float(4.0)], 2, dice.one_in(2));
    match dice.below(15) {
        0..3 => world.set_wall(map, x, y, dice.one_in(2)),
        3 => world.set_cost(map, x, y, dice.float(4.0)),
        4 => world.set_opaque(map, x, y, true).and(world.set_terrain(map, x, y, 1)),
        5 => world.add_link(map, &link).map(drop),
        6 => world.set_link_open(LinkId::from_raw(dice.handle()), dice.one_in(2)),
        7 => world.remove_link(LinkId::from_raw(dice.handle())),
        8 => world.add_obstacle(map, ObstacleShape::Circle(to, dice.float(2.0)), -9.0..=9.0).map(drop),
        9 => world.add_obstacle(map, ObstacleShape::Box(to, from / 4.0, dice.float(90.0)), 0.0..=0.0).map(drop),
        10 => world.remove_obstacle(ObstacleId::from_raw(dice.handle())),
        11 => world.create_flow_field(map, &[from, to], dice.float(0.7)).map(drop),
        12 => world.destroy_flow_field(FieldId::from_raw(dice.handle())),
        13 => world.create_movement_class(map, &class).map(drop),
        _ => world.prepare_map(map, preparation),
    }
}

fn ask(world: &mut World, Pieces { agent, map, from, to, cell, .. }: Pieces, dice: &mut Dice) -> Result<()> {
    let (options, field, mut filter) = (dice.path_options(), FieldId::from_raw(dice.handle()), Filter::default());
    filter.by_distance_left = true;
    match dice.below(17) {
        0 | 1 => world.find_path(map, from, to, options).map(drop),
        2 => world.start_path_to_any(map, from.into(), &[to.into(), (to + 1.0).into()], options).map(drop),
        3 => world.step_path(SearchId::from_raw(dice.handle()), 2).map(drop),
        4 => world.reachable_cells(map, from, dice.float(9.0), options).map(drop),
        5 => world.raycast(map, from, to).and(world.has_line_of_sight(map, from, to)).map(drop),
        6 => world.random_point(map, from.into(), dice.float(9.0), options.radius, None).map(drop),
        7 => world.move_along_surface(map, from.into(), to, options.radius).map(drop),
        8 => world.sample_field(field, from).and(world.check_placement(field, &[cell], &[from], true)).map(drop),
        9 => world.query(Area::Circle(from, dice.float(9.0)), filter, 4).map(drop),
        10 => world.query(Area::Ray(from, to, Some(map)), filter, 4).map(drop),
        11 => world.visible_polygon(agent, &mut [Vec2::ZERO; 4]).and(world.can_see(agent, to)).map(drop),
        12 => world.find_graph_path(GraphId::from_raw(FIRST), 0, 1).map(drop),
        13 => world.find_nearest_agents(&[[from.x, from.y, dice.float(3.0)]], Filter::default()).map(drop),
        14 => world.find_first_hits(&[[from.x, from.y, to.x, to.y]], Some(map), Filter::default()).map(drop),
        15 => world.find_best(agent, r#"{ "among": "agents", "range": 9 }"#, None, 2).map(drop),
        _ => world.run_network("net", &mut vec![from.x, from.y]).map(drop),
    }
}

fn read_agents(world: &mut World) {
    for agent in world.agents().collect::<Vec<_>>() {
        let _ = (world.state(agent), world.is_in_state(agent, "duty"), world.var(Owner::Agent(agent), "hp"));
        let _ = (world.move_status(agent), world.distance_left(agent), world.crossing(agent), world.target(agent));
        let _ = (world.aim(agent), world.cooldown(agent, "slash"), world.held_cell(agent, Hold::Occupied));
    }
    world.interpolate();
}

/// Runs some steps, each after a few calls.
pub fn play(world: &mut World, steps: usize, dice: &mut Dice) {
    read_agents(world);
    for _ in 0..steps {
        for _ in 0..dice.below(4) {
            let _ = dice.pick(&[order, meddle, edit, ask])(world, Pieces::draw(world, dice), dice);
        }
        let _ = world.step(dice);
    }
    read_agents(world);
}

/// Finishes or frees everything, which reads what only an end would. Returns what the game's searches found.
pub fn wind_up(world: &mut World, dice: &mut Dice) -> Vec<Result<Option<Path>>> {
    let paths = (FIRST..FIRST + 6).map(|raw| world.step_path(SearchId::from_raw(raw), u32::MAX)).collect();
    (FIRST..FIRST + 4).for_each(|raw| drop(world.destroy_flow_field(FieldId::from_raw(raw))));
    world.agents().collect::<Vec<_>>().into_iter().for_each(|agent| world.destroy_agent(agent).unwrap());
    (FIRST..FIRST + 4).rev().for_each(|raw| drop(world.destroy_map(MapId::from_raw(raw))));
    let _ = world.tick(0.1, dice);
    paths
}

/// For a world that the library's own calls have made: its snapshot must be accepted, and go on just as it does.
pub fn play_beside_a_copy(world: &mut World, dice: &mut Dice) {
    play(world, 4 + dice.below(12), dice);
    let snapshot = world.snapshot().unwrap();
    let mut copy = World::restore(&snapshot).expect("a true snapshot was refused");
    assert_eq!(difference(&copy.snapshot().unwrap(), &snapshot), None, "NaN was stored, or a restore lost something");
    let ends = [world, &mut copy].map(|world| {
        let dice = &mut dice.clone();
        play(world, 6, dice);
        (world.snapshot().unwrap(), wind_up(world, dice))
    });
    // A search that the game starts may carry leftovers of the last, so only what it finds must agree.
    assert_eq!(difference(&ends[0].0, &ends[1].0).filter(|&(tag, _)| tag != SEARCHES), None, "a copy went its own way");
    assert_eq!(ends[0].1, ends[1].1);
}
