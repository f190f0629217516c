//! Seats, jobs and attack tokens: a few may hold each, and the rest wait in the order in which they came.

use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::names::Name;

pub const MAX_CAPACITY: u32 = 128;

/// One agent's part in one claim.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ticket {
    pub name: Name,
    /// Whom the claim is on, such as a table or a hero. `NONE` for one that the whole world shares.
    pub subject: Handle,
    pub agent: Handle,
    /// The first slot of the node that asks, or 0 for the game.
    pub node: usize,
}
stored!(Ticket { name, subject, agent, node });

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// Its seat, which is below the capacity and no other holder's.
    Holds(u32),
    /// How many wait ahead of it.
    Waits(u32),
}

#[derive(Clone, Copy, Default)]
struct Entry {
    ticket: Ticket,
    seat: Option<u32>,
}
stored!(Entry { ticket, seat });

#[derive(Default)]
pub struct Claims {
    /// By subject and name, and then the oldest first.
    entries: Vec<Entry>,
}
stored!(Claims { entries });

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Where the entries of one claim start, and those.
    fn of(&self, name: Name, subject: Handle) -> (usize, &[Entry]) {
        let (key, key_of) = ((subject, name.0), |entry: &Entry| (entry.ticket.subject, entry.ticket.name.0));
        let start = self.entries.partition_point(|entry| key_of(entry) < key);
        let rest = &self.entries[start..];
        (start, &rest[..rest.partition_point(|entry| key_of(entry) == key)])
    }

    /// How many hold a claim or wait for it, other than `except`.
    pub fn count(&self, name: Name, subject: Handle, except: Handle) -> u32 {
        self.of(name, subject).1.iter().filter(|entry| entry.ticket.agent != except).count() as u32
    }

    /// Everyone in a claim in the order in which they came, each with whether it holds a seat.
    pub fn agents(&self, name: Name, subject: Handle) -> impl Iterator<Item = (Handle, bool)> {
        self.of(name, subject).1.iter().map(|entry| (entry.ticket.agent, entry.seat.is_some()))
    }

    /// Joins the queue if the ticket is new, and takes the free seat of least `cost` if its turn has come.
    pub fn request(&mut self, ticket: Ticket, capacity: u32, cost: &dyn Fn(u32) -> f32) -> Standing {
        let (start, entries) = self.of(ticket.name, ticket.subject);
        let own = entries.iter().position(|entry| entry.ticket == ticket);
        if let Some(seat) = own.and_then(|own| entries[own].seat) {
            return Standing::Holds(seat);
        }
        let position = own.unwrap_or(entries.len());
        let ahead = entries[..position].iter().filter(|entry| entry.seat.is_none()).count() as u32;
        let seats = || entries.iter().filter_map(|entry| entry.seat);
        let taken = seats().fold(0u128, |taken, seat| taken | 1 << (seat % MAX_CAPACITY));
        let has_turn = seats().count() as u32 + ahead < capacity;
        let free = (0..if has_turn { capacity } else { 0 }).filter(|seat| taken >> seat & 1 == 0);
        let seat = free.reduce(|best, seat| if cost(seat) < cost(best) { seat } else { best });
        match own {
            Some(_) => self.entries[start + position].seat = seat,
            None => self.entries.insert(start + position, Entry { ticket, seat }),
        }
        seat.map_or(Standing::Waits(ahead), Standing::Holds)
    }

    pub fn release(&mut self, ticket: Ticket) {
        let (start, entries) = self.of(ticket.name, ticket.subject);
        if let Some(position) = entries.iter().position(|entry| entry.ticket == ticket) {
            self.entries.remove(start + position);
        }
    }

    /// Drops what a destroyed agent held, and what was held on it.
    pub fn forget(&mut self, agent: Handle) {
        self.entries.retain(|entry| entry.ticket.agent != agent && entry.ticket.subject != agent);
    }
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::base::names::Names;
    use crate::base::text::join;
    use crate::brain::inspect::types::ClaimReport;

    impl Claims {
        pub fn report(&self, agent: Handle, names: &Names) -> Vec<ClaimReport> {
            let own = self.entries.iter().map(|entry| entry.ticket).filter(|ticket| ticket.agent == agent);
            own.map(|Ticket { name, subject, .. }| {
                let those = |holding| {
                    self.agents(name, subject)
                        .filter(|&(_, holds)| holds == holding)
                        .map(|(agent, _)| agent.0)
                        .collect()
                };
                ClaimReport {
                    name: join(&[names.text(name)]),
                    of: subject.0,
                    holders: those(true),
                    queue: those(false),
                }
            })
            .collect()
        }
    }
}
