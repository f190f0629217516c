//! Dungeons, in the form that JavaScript has them.

use super::Runtime;
use crate::base::error::Result;
use crate::base::flat::{Flat, calls};
use crate::dungeon::{Corridor, Dungeon, DungeonOptions, Room};

#[derive(Flat)]
#[flat(result)]
struct RoomFloor {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

#[derive(Flat)]
#[flat(result)]
struct RoomCell {
    cell: [i32; 2],
    room: u32,
}

#[derive(Flat)]
#[flat(result)]
struct DungeonParts {
    walls: Vec<u8>,
    rooms: Vec<RoomFloor>,
    /// The two of each corridor.
    doors: Vec<RoomCell>,
    /// The start and the exit.
    ends: Vec<RoomCell>,
}

fn pair(cells: [[i32; 2]; 2], rooms: [u32; 2]) -> [RoomCell; 2] {
    [0, 1].map(|end| RoomCell { cell: cells[end], room: rooms[end] })
}

#[calls]
impl Runtime {
    #[export]
    fn generate_dungeon(&self, options: &DungeonOptions) -> Result<DungeonParts> {
        let Dungeon { walls, rooms, corridors, end_rooms, ends } = Dungeon::generate(options)?;
        let floor = |&Room { corner: [x, y], size: [width, height] }| RoomFloor { x, y, width, height };
        Ok(DungeonParts {
            walls,
            rooms: rooms.iter().map(floor).collect(),
            doors: corridors.iter().flat_map(|&Corridor { rooms, doors }| pair(doors, rooms)).collect(),
            ends: pair(ends, end_rooms).into(),
        })
    }
}
