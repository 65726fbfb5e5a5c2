//! What CaDiCaL does with its clauses, for a proof.

use std::sync::mpsc::{Receiver, Sender, channel};

use rustsat::types::Lit;
use rustsat_cadical::{CaDiCaLClause, ClauseId, TraceProof};

use super::Clauses;

/// Each names a clause by CaDiCaL's number for it.
pub enum Event {
    /// The next of those that were added.
    Given(i64),
    /// It has these literals, and follows by propagation through these clauses.
    Learnt(i64, Vec<Lit>, Vec<i64>),
    /// It is about to be deleted, but may come back.
    SetAside(i64),
    Deleted(i64),
}

struct Tracer(Sender<Event>);

impl TraceProof for Tracer {
    fn add_original_clause(&mut self, id: ClauseId, _: bool, _: &CaDiCaLClause, is_back: bool) {
        if !is_back {
            let _ = self.0.send(Event::Given(id.0));
        }
    }

    fn add_derived_clause(
        &mut self,
        id: ClauseId,
        _: bool,
        clause: &CaDiCaLClause,
        reasons: &[ClauseId],
    ) {
        let reasons = reasons.iter().map(|reason| reason.0).collect();
        let _ = self.0.send(Event::Learnt(id.0, clause.iter().collect(), reasons));
    }

    fn weaken_minus(&mut self, id: ClauseId, _: &CaDiCaLClause) {
        let _ = self.0.send(Event::SetAside(id.0));
    }

    fn delete_clause(&mut self, id: ClauseId, _: bool, _: &CaDiCaLClause) {
        let _ = self.0.send(Event::Deleted(id.0));
    }
}

impl Clauses {
    /// Lets `work` use a solver that has no clause yet, and tells it each event.
    pub fn traced<T>(mut self, work: impl FnOnce(&mut Clauses, &Receiver<Event>) -> T) -> T {
        let (sender, events) = channel();
        let tracer = self.solver.connect_proof_tracer(Tracer(sender), true);
        let result = work(&mut self, &events);
        // The solver would otherwise call the tracer after that is gone.
        drop(self.solver.disconnect_proof_tracer(tracer));
        result
    }
}
