//! The work that is left of a long search, which threads take out and put back.
//!
//! A job stays in the pool while a thread holds it. So whenever a checkpoint is made, the pool has all
//! that is left to do, and a kill loses no more than the work on the jobs in hand.

use std::collections::BTreeMap;

use crate::problem::effort::{Attempt, Halt};

pub struct Pool<Job> {
    /// The last is taken first.
    open: Vec<Job>,
    /// What each holder has left, as it last told.
    held: BTreeMap<Ticket, Vec<Job>>,
    next_ticket: usize,
}

/// Tells the holders of jobs apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(usize);

impl<Job: Clone> Pool<Job> {
    /// The last of `jobs` is taken first.
    pub fn new(jobs: Vec<Job>) -> Pool<Job> {
        Pool { open: jobs, held: BTreeMap::new(), next_ticket: 0 }
    }

    /// The next job, or `None` if all are done. It is [`Halt::Busy`] if others hold all that is left.
    pub fn take(&mut self) -> Attempt<Option<(Ticket, Job)>> {
        let Some(job) = self.open.pop() else {
            return if self.held.is_empty() { Ok(None) } else { Err(Halt::Busy) };
        };
        let ticket = Ticket(self.next_ticket);
        self.next_ticket += 1;
        self.held.insert(ticket, vec![job.clone()]);
        Ok(Some((ticket, job)))
    }

    /// Notes that the holder has just these jobs `left`, and goes on with them.
    pub fn update(&mut self, ticket: Ticket, left: Vec<Job>) {
        self.held.insert(ticket, left);
    }

    /// Notes that the holder has done its jobs, but for those that are `left` for any thread to take.
    pub fn finish(&mut self, ticket: Ticket, left: impl IntoIterator<Item = Job>) {
        self.held.remove(&ticket);
        self.open.extend(left);
    }

    /// Makes the holder's jobs open again.
    pub fn give_back(&mut self, ticket: Ticket) {
        self.open.extend(self.held.remove(&ticket).unwrap_or_default());
    }

    pub fn add(&mut self, job: Job) {
        self.open.push(job);
    }

    /// How many jobs wait for a thread.
    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    pub fn held_by(&self, ticket: Ticket) -> &[Job] {
        self.held.get(&ticket).map_or(&[], Vec::as_slice)
    }

    /// All that is left, with the held jobs last.
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.open.iter().chain(self.held.values().flatten())
    }
}
