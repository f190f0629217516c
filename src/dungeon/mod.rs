//! Dungeons by binary space partitioning: cut the map in two again and again, put a room in each part, and join the two
//! halves of every cut with one corridor.

use glam::Vec2;

use crate::base::error::{Error, ErrorCode, Result, require};
use crate::base::flat::Flat;
use crate::base::math::{clamp, max, min};
use crate::base::random::Random;
use crate::paths::{Graph, Lane};

/// What kind of dungeon to make.
#[derive(Clone, Copy, Debug, Flat)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase", default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct DungeonOptions {
    /// Columns, up to 2048.
    pub width: u32,
    /// Rows, up to 2048.
    pub height: u32,
    /// The least floor cells on a side of a room. A partition is two more, for its walls.
    pub min_room_size: u32,
    /// How many times the map is cut, up to 16. There are at most two to the power of this many rooms.
    pub depth: u32,
    /// The same options always give the same dungeon.
    pub seed: u64,
}

impl Default for DungeonOptions {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl DungeonOptions {
    /// Rooms of at least 4 cells, a depth of 5 and a seed of 0.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, min_room_size: 4, depth: 5, seed: 0 }
    }
}

/// A rectangle of cells. Each pair is a column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
#[repr(C)]
pub struct Room {
    /// Its lowest cell.
    pub corner: [i32; 2],
    /// Its width and height.
    pub size: [i32; 2],
}

/// A passage between two rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
#[repr(C)]
pub struct Corridor {
    /// The numbers of the rooms.
    pub rooms: [u32; 2],
    /// The cell where it passes through the wall of each.
    pub doors: [[i32; 2]; 2],
}

/// Rooms joined by corridors. Every floor cell can be reached from every other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Dungeon {
    /// 1 for a wall, row by row.
    pub walls: Vec<u8>,
    /// The rooms' floors.
    pub rooms: Vec<Room>,
    /// The edges of the room graph, which is a tree.
    pub corridors: Vec<Corridor>,
    /// The numbers of the two rooms that are furthest apart on that graph: the start and the exit.
    pub end_rooms: [u32; 2],
    /// A cell in each of those.
    pub ends: [[i32; 2]; 2],
}

impl Room {
    fn last(&self, axis: usize) -> i32 {
        self.corner[axis] + self.size[axis] - 1
    }

    fn middle(&self) -> [i32; 2] {
        [self.corner[0] + self.size[0] / 2, self.corner[1] + self.size[1] / 2]
    }
}

impl Dungeon {
    /// Makes a dungeon.
    pub fn generate(options: &DungeonOptions) -> Result<Self> {
        let DungeonOptions { width, height, min_room_size, depth, seed } = *options;
        if max(width, height) > 2048 || depth > 16 {
            return Err(Error::new(ErrorCode::Limit, &["width and height must be at most 2048, and depth at most 16"]));
        }
        require(min_room_size >= 1, "minRoomSize", "at least 1")?;
        require(
            min_room_size <= min(width, height).saturating_sub(2),
            "width and height",
            "at least minRoomSize + 2, for one room and its walls",
        )?;
        let dungeon = Self { walls: vec![1; (width * height) as usize], ..Self::default() };
        let (width, least) = (width as i32, min_room_size as i32);
        let mut generator = Generator { dungeon, parts: Vec::new(), random: Random::new(seed, 0), width, least };
        generator.divide(Room { corner: [0, 0], size: [width, height as i32] }, depth);
        generator.dungeon.choose_ends().map(|()| generator.dungeon)
    }

    /// In a tree, the room furthest from any other is one end of a longest way.
    fn choose_ends(&mut self) -> Result<()> {
        let (mut middles, mut lanes) = (Vec::new(), Vec::new());
        self.rooms.iter().for_each(|room| middles.push(Vec2::new(room.middle()[0] as f32, room.middle()[1] as f32)));
        for &Corridor { rooms: [a, b], .. } in &self.corridors {
            lanes.extend_from_slice(&[Lane::new(a, b), Lane::new(b, a)]);
        }
        let (graph, mut end) = (Graph::new(middles, lanes)?, 0);
        for which in 0..2 {
            let ways = graph.survey(end);
            end = (0..ways.len()).fold(0, |best, room| if ways[room].0 > ways[best].0 { room } else { best });
            (self.end_rooms[which], self.ends[which]) = (end as u32, self.rooms[end].middle());
        }
        if let [only] = self.rooms[..] {
            self.ends = [only.corner, [only.last(0), only.last(1)]];
        }
        Ok(())
    }
}

struct Generator {
    dungeon: Dungeon,
    /// The partition that each room is in.
    parts: Vec<Room>,
    random: Random,
    width: i32,
    least: i32,
}

impl Generator {
    /// A number from `low` to `high`, both included.
    #[inline(never)]
    fn pick(&mut self, low: i32, high: i32) -> i32 {
        low + ((self.random.bits() >> 32) as u32 % (high - low + 1) as u32) as i32
    }

    fn divide(&mut self, part: Room, depth: u32) {
        let axis =
            usize::from(part.size[1] + self.pick(0, part.size[1] / 4) > part.size[0] + self.pick(0, part.size[0] / 4));
        let axis = if part.size[axis] < 2 * (self.least + 2) { 1 - axis } else { axis };
        let margin = max(self.least + 2, part.size[axis] / 3);
        if depth == 0 || part.size[axis] < 2 * margin {
            return self.add_room(part);
        }
        let (mut low, mut high, first) = (part, part, self.parts.len());
        low.size[axis] = self.pick(margin, part.size[axis] - margin);
        (high.corner[axis], high.size[axis]) = (low.last(axis) + 1, part.size[axis] - low.size[axis]);
        self.divide(low, depth - 1);
        let middle = self.parts.len();
        self.divide(high, depth - 1);
        self.join(first, middle, axis, high.corner[axis]);
    }

    fn add_room(&mut self, part: Room) {
        let mut room = part;
        for axis in 0..2 {
            let most = part.size[axis] - 2;
            room.size[axis] = self.pick(max(self.least, most / 2), most);
            room.corner[axis] += 1 + self.pick(0, most - room.size[axis]);
        }
        self.dig(room.corner, [room.last(0), room.last(1)]);
        self.dungeon.rooms.push(room);
        self.parts.push(part);
    }

    /// Joins one of the rooms from `first` on to one of those from `middle` on, across the cut at `cut` on `axis`. The
    /// corridor stays inside their two partitions, and so passes through no other room.
    fn join(&mut self, first: usize, middle: usize, axis: usize, cut: i32) {
        let (along, mut best) = (1 - axis, (i32::MIN, [first, middle], 0));
        for a in first..middle {
            for b in middle..if self.parts[a].last(axis) + 1 == cut { self.parts.len() } else { 0 } {
                let (low, high) = (self.parts[a], self.parts[b]);
                let lines = max(low.corner[along], high.corner[along]) + 1..min(low.last(along), high.last(along));
                for line in lines.filter(|_| high.corner[axis] == cut) {
                    // Straight in is best, and worst is along a room's wall, which that would remove.
                    let merit = |room: Room| match (line - clamp(line, room.corner[along], room.last(along))).abs() {
                        0 => 1000,
                        1 => -10_000,
                        _ => 0,
                    };
                    let merit = merit(self.dungeon.rooms[a]) + merit(self.dungeon.rooms[b]) + self.pick(0, 999);
                    best = if merit > best.0 { (merit, [a, b], line) } else { best };
                }
            }
        }
        let (_, rooms, line) = best;
        let (mut doors, mut crossing) = ([[0; 2]; 2], [line; 2]);
        crossing[axis] = cut;
        for side in 0..2 {
            let (room, mut elbow) = (self.dungeon.rooms[rooms[side]], crossing);
            let is_level = (room.corner[along]..=room.last(along)).contains(&line);
            elbow[axis] =
                if is_level { clamp(cut, room.corner[axis] - 1, room.last(axis) + 1) } else { room.middle()[axis] };
            doors[side] = elbow;
            doors[side][along] = clamp(line, room.corner[along] - 1, room.last(along) + 1);
            self.dig(crossing, elbow);
            self.dig(elbow, doors[side]);
        }
        self.dungeon.corridors.push(Corridor { rooms: [rooms[0] as u32, rooms[1] as u32], doors });
    }

    /// Clears the rectangle between two cells.
    #[inline(never)]
    fn dig(&mut self, a: [i32; 2], b: [i32; 2]) {
        for row in min(a[1], b[1])..max(a[1], b[1]) + 1 {
            let first = (row * self.width + min(a[0], b[0])) as usize;
            self.dungeon.walls[first..=first + a[0].abs_diff(b[0]) as usize].fill(0);
        }
    }
}
