//! Carries out the cues of cues.mjs, which are calls of the JavaScript API, on the crate's own API. It knows only the
//! options that the scenario uses, and one that it misses shows as a wrong hash.

use std::collections::BTreeMap;

use miniwits::*;
use serde_json::Value;

/// The handles that cues have named.
#[derive(Default)]
pub struct Handles(BTreeMap<String, u32>);

impl Handles {
    pub fn carry_out(&mut self, world: &mut World, cue: &Value) {
        let (method, args) = (Arg(&cue["method"], self).text(), Arg(&cue["args"], self));
        let made = match create(world, method, args) {
            Ok(None) => call(world, method, args).map(|()| None),
            made => made,
        };
        let handle = made.unwrap_or_else(|error| panic!("{method}: {error}"));
        if let (Some(name), Some(handle)) = (cue["as"].as_str(), handle) {
            self.0.insert(format!("${name}"), handle);
        }
    }
}

#[derive(Clone, Copy)]
struct Arg<'a>(&'a Value, &'a Handles);

impl<'a> Arg<'a> {
    fn at(self, key: impl serde_json::value::Index) -> Self {
        Self(&self.0[key], self.1)
    }

    fn given(self) -> Option<Self> {
        (!self.0.is_null()).then_some(self)
    }

    fn f64(self) -> f64 {
        self.0.as_f64().unwrap_or(0.0)
    }

    fn f32(self) -> f32 {
        self.f64() as f32
    }

    fn u32(self) -> u32 {
        self.0.as_str().map_or(self.f64() as u32, |name| self.1.0[name])
    }

    fn i32(self) -> i32 {
        self.f64() as i32
    }

    fn flag(self) -> bool {
        self.0 == true
    }

    fn text(self) -> &'a str {
        self.0.as_str().unwrap_or_default()
    }

    fn agent(self) -> AgentId {
        AgentId::from_raw(self.u32())
    }

    fn map(self) -> MapId {
        MapId::from_raw(self.u32())
    }

    fn point<Key: serde_json::value::Index>(self, x: Key, y: Key) -> Vec2 {
        Vec2::new(self.at(x).f32(), self.at(y).f32())
    }

    /// Empty if it was left out.
    fn list<T>(self, read: impl Fn(Self) -> T) -> Vec<T> {
        self.0.as_array().into_iter().flatten().map(|item| read(Self(item, self.1))).collect()
    }

    fn points(self) -> Vec<Vec2> {
        self.list(Self::f32).chunks(2).map(Vec2::from_slice).collect()
    }

    /// The variant whose name this is, or else the first.
    fn choice<T: Copy + std::fmt::Debug>(self, variants: &[T]) -> T {
        *variants
            .iter()
            .find(|variant| format!("{variant:?}").eq_ignore_ascii_case(self.text()))
            .unwrap_or(&variants[0])
    }

    fn value(self) -> VarValue<'a> {
        match self.0 {
            Value::Bool(flag) => VarValue::Boolean(*flag),
            Value::String(text) => VarValue::Symbol(text),
            Value::Object(fields) if fields.contains_key("agent") => VarValue::Agent(Some(self.at("agent").agent())),
            Value::Object(_) => VarValue::Point(self.point("x", "y")),
            _ => VarValue::Number(self.f64()),
        }
    }

    fn traits(self, mut traits: AgentTraits) -> AgentTraits {
        for (key, value) in self.0.as_object().unwrap() {
            let value = Self(value, self.1);
            match key.as_str() {
                "radius" => traits.radius = value.f32(),
                "speed" => traits.speed = value.f32(),
                "turnRate" => traits.turn_rate = value.f32(),
                "acceleration" => traits.acceleration = value.f32(),
                "mass" => traits.mass = value.f32(),
                "team" => traits.team = value.u32(),
                "map" => traits.map = Some(value.map()),
                "motion" => traits.external = value.text() == "external",
                "avoidance" => traits.avoidance = value.choice(&[Avoidance::Separation, Avoidance::Orca]),
                "importance" => {
                    traits.importance = value.choice(&[Importance::Normal, Importance::Low, Importance::High])
                }
                _ => {}
            }
        }
        traits
    }
}

/// Returns `None` if the method makes no handle.
fn create(world: &mut World, method: &str, args: Arg) -> Result<Option<u32>> {
    let (first, second) = (args.at(0), args.at(1));
    Ok(Some(match method {
        "createGrid" => with_grid(first, |grid| world.create_grid(grid))?.to_raw(),
        "startGrid" => with_grid(first, |grid| world.start_grid(grid))?.to_raw(),
        "createNavMesh" => world.create_nav_mesh(nav_mesh(first))?.to_raw(),
        "startNavMesh" => world.start_nav_mesh(nav_mesh(first), &[])?.to_raw(),
        "startPreparation" => world.start_preparation(first.map(), preparation(second))?.to_raw(),
        "moveGroup" => {
            let mut options = GroupOptions::default();
            options.formation = args.at(3).at("formation").choice(&[Formation::Block, Formation::Wedge]);
            world.move_group(&first.list(Arg::agent), args.point(1, 2), &options)?.to_raw()
        }
        "createMovementClass" | "startMovementClass" => {
            let mut class = MovementClass::default();
            class.costs = second.at("costs").list(Arg::f32);
            match method {
                "createMovementClass" => world.create_movement_class(first.map(), &class)?.to_raw(),
                _ => world.start_movement_class(first.map(), &class)?.to_raw(),
            }
        }
        "startFlowField" => world.start_flow_field(first.map(), &second.points(), 0.0)?.to_raw(),
        "startScroll" => world.start_scroll(first.map(), second.i32(), 0, Default::default())?.to_raw(),
        "addObstacle" => {
            let centre = second.point("x", "y");
            let shape = match second.at("radius").given() {
                Some(radius) => ObstacleShape::Circle(centre, radius.f32()),
                None => ObstacleShape::Box(centre, second.point("width", "height"), second.at("angle").f32()),
            };
            world.add_obstacle(first.map(), shape, f32::NEG_INFINITY..=f32::INFINITY)?.to_raw()
        }
        "addLink" => {
            let mut link = Link::new(second.point("fromX", "fromY"), second.point("toX", "toY"));
            link.kind = second.at("kind").choice(&[LinkKind::Jump, LinkKind::Teleport]);
            link.cost = second.at("cost").given().map(Arg::f32);
            world.add_link(first.map(), &link)?.to_raw()
        }
        "createFlowField" => world.create_flow_field(first.map(), &second.points(), 0.0)?.to_raw(),
        "createWaypointGraph" => {
            let lanes = first.at("lanes").list(|given| {
                let mut lane = Lane::default();
                (lane.from, lane.to) = (given.at("from").u32(), given.at("to").u32());
                lane.weight = given.at("weight").f32();
                lane
            });
            world.create_waypoint_graph(&first.at("points").points(), &lanes)?.to_raw()
        }
        "defineBrain" => world.define_brain(first.text())?.to_raw(),
        "defineSteering" => world.define_steering(first.text())?.to_raw(),
        "createAgent" => {
            let mut agent = AgentOptions::at(first.point("x", "y"));
            agent.traits = first.traits(agent.traits);
            agent.brain = first.at("brain").given().map(|brain| BrainId::from_raw(brain.u32()));
            world.create_agent(&agent)?.to_raw()
        }
        _ => return Ok(None),
    }))
}

fn with_grid<T>(given: Arg, create: impl FnOnce(&GridOptions) -> T) -> T {
    let [walls, terrain] = ["walls", "terrain"].map(|key| given.at(key).list(|cell| cell.u32() as u8));
    let costs = given.at("costs").list(Arg::f32);
    let mut grid = GridOptions::new(given.at("width").u32(), given.at("height").u32(), &walls);
    grid.costs = given.at("costs").given().map(|_| &costs[..]);
    grid.terrain = given.at("terrain").given().map(|_| &terrain[..]);
    let shapes = [GridShape::Square, GridShape::Hex, GridShape::Isometric, GridShape::Staggered];
    grid.layout = GridLayout::regular(given.at("shape").choice(&shapes), given.at("cellSize").f32(), false);
    grid.layout.origin = given.point("originX", "originY");
    grid.directions = if given.at("directions").u32() == 4 { Directions::Four } else { Directions::Eight };
    create(&grid)
}

fn nav_mesh(given: Arg) -> NavMeshOptions {
    let mut mesh = NavMeshOptions::default();
    for polygon in given.at("polygons").list(|polygon| polygon.list(Arg::u32)) {
        mesh.corners.extend(polygon);
        mesh.ends.push(mesh.corners.len() as u32);
    }
    mesh.vertices = given.at("vertices").points();
    [mesh.heights, mesh.costs] = ["heights", "costs"].map(|key| given.at(key).list(Arg::f32));
    mesh.radius = given.at("radius").f32();
    mesh
}

fn preparation(given: Arg) -> Preparation {
    let mut preparation = Preparation::default();
    (preparation.radius, preparation.landmarks) = (given.at("radius").f32(), given.at("landmarks").u32());
    preparation.hierarchy = given.at("hierarchy").flag();
    preparation
}

fn define_network(world: &mut World, name: &str, file: Arg) -> Result<()> {
    let activations = [Activation::Linear, Activation::Relu, Activation::Tanh, Activation::Sigmoid];
    let layers = file.at("layers").list(|layer| {
        NetworkLayer::new(
            layer.at("inputs").u32() as usize,
            layer.at("outputs").u32() as usize,
            layer.at("activation").choice(&activations),
        )
    });
    let weights =
        file.at("layers").list(|layer| ["weights", "biases"].map(|key| layer.at(key).list(Arg::f32)).concat());
    world.define_network(name, &layers, &weights.concat())
}

fn call(world: &mut World, method: &str, args: Arg) -> Result<()> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|position| args.at(position));
    let (point, usual) = (args.point(1, 2), MoveOptions::default());
    match method {
        "destroyMap" => world.destroy_map(a.map()),
        "prepareMap" => world.prepare_map(a.map(), preparation(b)),
        "finishSetup" => world.finish_setup(SetupId::from_raw(a.u32())).map(drop),
        "cancelSetup" => world.cancel_setup(SetupId::from_raw(a.u32())),
        "scrollGrid" => world.scroll_grid(a.map(), b.i32(), c.i32(), Default::default()),
        "shiftOrigin" => world.shift_origin(args.point(0, 1)),
        "setWall" => world.set_wall(a.map(), b.i32(), c.i32(), d.flag()),
        "setOpaque" => world.set_opaque(a.map(), b.i32(), c.i32(), d.flag()),
        "setCost" => world.set_cost(a.map(), b.i32(), c.i32(), d.f32()),
        "setTerrain" => world.set_terrain(a.map(), b.i32(), c.i32(), d.u32() as u8),
        "removeObstacle" => world.remove_obstacle(ObstacleId::from_raw(a.u32())),
        "setLinkOpen" => world.set_link_open(LinkId::from_raw(a.u32()), b.flag()),
        "removeLink" => world.remove_link(LinkId::from_raw(a.u32())),
        "finishLink" => world.finish_link(a.agent()),
        "destroyFlowField" => world.destroy_flow_field(FieldId::from_raw(a.u32())),
        "destroyWaypointGraph" => world.destroy_waypoint_graph(GraphId::from_raw(a.u32())),

        "destroyAgent" => world.destroy_agent(a.agent()),
        "setTraits" => world.set_traits(a.agent(), &b.traits(world.traits(a.agent())?)),
        "setPosition" => world.set_position(a.agent(), point),
        "teleport" => world.teleport(a.agent(), point),
        "setFacing" => world.set_facing(a.agent(), point),
        "moveTo" => {
            let mut options = usual;
            options.partial = d.at("partial").flag();
            world.move_to(a.agent(), point, options)
        }
        "chase" => world.chase(a.agent(), b.agent(), usual),
        "followPath" => world.follow_path(a.agent(), &b.points(), usual),
        "followField" => world.follow_field(a.agent(), FieldId::from_raw(b.u32()), usual),
        "followGraph" => world.follow_graph(a.agent(), GraphId::from_raw(b.u32()), None, None, usual).map(drop),
        "stop" => world.stop(a.agent()),
        "steer" => {
            let (mut options, path) = (SteerOptions::default(), c.at("path").points());
            (options.target, options.path) = (Some(Subject::Agent(c.at("target").agent())), &path);
            world.steer(a.agent(), SteeringId::from_raw(b.u32()), &options)
        }
        "setSteering" => world.set_steering(SteeringId::from_raw(a.u32()), b.text()),
        "occupyCell" => world.hold_cell(a.agent(), b.i32(), c.i32(), Hold::Occupied).map(drop),
        "reserveCell" => world.hold_cell(a.agent(), b.i32(), c.i32(), Hold::Reserved).map(drop),
        "releaseCell" => world.release_cell(a.agent(), None),
        "reserveBeside" => world.reserve_beside(a.agent(), b.agent()).map(drop),

        "setVar" => world.set_var(Owner::Agent(a.agent()), b.text(), c.value()),
        "setVarColumn" => world.set_var_column(a.text(), &b.list(Arg::f32)),
        "setTargetable" => world.set_targetable(a.agent(), b.flag()),
        "claim" => world.claim(a.agent(), b.text(), None, 1).map(drop),
        "releaseClaim" => world.release_claim(a.agent(), b.text(), None),
        "addDangerCircle" => world.add_danger_circle(args.point(0, 1), c.f32(), args.at(3).f64()),
        "addDangerSector" => {
            world.add_danger_sector(args.point(0, 1), c.f32(), args.point(3, 4), args.at(5).f32(), args.at(6).f64())
        }
        "addDangerBox" => world.add_danger_box(args.point(0, 1), args.point(2, 3), args.at(4).f64()),
        "addDangerLine" => {
            world.add_danger_line(args.point(0, 1), args.point(2, 3), args.at(4).f32(), args.at(5).f64())
        }
        "setTeamVar" => world.set_var(Owner::Team(a.u32()), b.text(), c.value()),
        "setWorldVar" => world.set_var(Owner::World, a.text(), b.value()),
        "defineCondition" => world.define_condition(a.text(), b.text()),
        "setBrain" => world.set_brain(a.agent(), Some(BrainId::from_raw(b.u32()))),
        "setBrainEnabled" => world.set_brain_enabled(a.agent(), b.flag()),
        "sendEvent" => world.send_event(a.agent(), b.text()),
        "sendTeamEvent" => world.send_team_event(a.u32(), b.text()),
        "setHome" if d.given().is_some() => world.set_home_at(a.agent(), Spot { point, height: d.f32() }),
        "setHome" => world.set_home(a.agent(), point),
        "setPatrol" if c.given().is_some() => world.set_patrol_at(a.agent(), &b.points(), &c.list(Arg::f32)),
        "setPatrol" => world.set_patrol(a.agent(), &b.points()),
        "createBuilding" => {
            let mut agent = AgentOptions::at(c.point("x", "y"));
            agent.traits = c.traits(agent.traits);
            world.create_building(a.f32(), b.f32(), &agent).map(drop)
        }

        "setRelation" => world.set_relation(a.u32(), b.u32(), c.choice(&[Relation::Enemy, Relation::Ally])),
        "makeNoise" => world.make_noise(args.point(0, 1), c.f32(), Some(d.agent())),
        "alertAllies" => world.alert_allies(a.agent(), b.f32()),
        "addThreat" => world.add_threat(a.agent(), b.agent(), c.f32()),
        "taunt" => world.taunt(a.agent(), b.agent(), c.f64()),
        "setTarget" => world.set_target(a.agent(), Some(b.agent())),
        "setFocus" => world.set_focus(Some((args.point(0, 1), c.f32()))),
        "clearFocus" => world.set_focus(None),
        "applyEffect" => {
            let kind = b.choice(&[EffectKind::Slow, EffectKind::Haste, EffectKind::Stun, EffectKind::Root]);
            world.apply_effect(a.agent(), kind, c.f64(), EffectOptions::default()).map(drop)
        }
        "knockBack" => world.knock_back(a.agent(), point, d.f64()).map(drop),
        "applyEffectToAll" => {
            let agents = &a.list(Arg::agent)[..b.u32() as usize];
            world.apply_effect_to_all(agents, EffectKind::Slow, d.f64(), EffectOptions::default()).map(drop)
        }
        "knockBackAll" => {
            let agents = &a.list(Arg::agent)[..b.u32() as usize];
            world.knock_back_all(agents, args.point(2, 3), args.at(4).f32(), args.at(5).f64()).map(drop)
        }
        "createAgents" => {
            let mut template = AgentOptions::default();
            template.traits = a.traits(template.traits);
            world.create_agents(&template, &b.points()).map(drop)
        }
        "follow" => {
            let mut options = FollowOptions::default();
            options.offset = Some(c.at("offset").point("x", "y"));
            world.follow(a.agent(), b.agent(), options)
        }
        "stopGroup" => world.stop_group(GroupId::from_raw(a.u32())).map(drop),
        "holdPosition" => world.hold_position(a.agent()),
        "setPositions" => world.set_positions(&a.points()),
        "clearEffects" => world.clear_effects(a.agent(), None),
        "useSkill" => world.use_skill(a.agent(), b.text()).map(drop),
        "finishSkill" => world.end_skill(a.agent(), true),
        "interruptSkill" => world.end_skill(a.agent(), false),

        "defineNetwork" => define_network(world, a.text(), b),
        "definePredictor" => world.define_predictor(a.text(), b.text()),
        "loadPredictor" => world.load_predictor(a.text(), b.at("shape").text(), &b.at("weights").list(Arg::f32)),
        "setPredictorContext" => world.set_predictor_context(a.text(), &b.list(Arg::f32)),
        "observeAction" => world.observe_action(a.text(), b.text()),
        "defineDifficulty" => world.define_difficulty(a.text(), b.text()),
        "setDifficulty" => world.set_difficulty(a.text(), b.f64()),
        "reportSignal" => world.report_signal(a.text(), b.text(), c.f64()),
        _ => panic!("the scenario calls {method}, which is not known here"),
    }
}
