//! The patches of empty floor that crates keep from the player at the start.

use itertools::Itertools;

use super::board::{Board, CellIndex, Square};

pub struct Rooms {
    room_of: Vec<Option<u32>>,
    /// For each room, the crates that touch it. It opens when the first of them falls.
    pub doors: Vec<Vec<CellIndex>>,
}

impl Rooms {
    pub fn new(board: &Board) -> Self {
        let mut rooms = Self { room_of: vec![None; board.cell_count()], doors: Vec::new() };
        let mut seen = vec![false; board.cell_count()];
        for first in std::iter::once(board.start()).chain(board.floor()) {
            if seen[first] || board.square(first) != Square::Empty {
                continue;
            }
            let room = u32::try_from(rooms.doors.len()).ok().filter(|_| first != board.start());
            let mut doors = Vec::new();
            board.flood(first, |cell| {
                if board.square(cell) == Square::Crate {
                    doors.push(cell);
                    return false;
                }
                rooms.room_of[cell] = room;
                !std::mem::replace(&mut seen[cell], true)
            });
            rooms.doors.extend(room.map(|_| doors.into_iter().sorted_unstable().dedup().collect()));
        }
        rooms
    }

    /// The room that a cell is in. Crates, and the floor that is open from the start, have none.
    pub fn of(&self, cell: CellIndex) -> Option<usize> {
        self.room_of[cell].map(|room| room as usize)
    }
}
