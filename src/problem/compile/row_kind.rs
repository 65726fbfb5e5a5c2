//! The families of rows. `x[p, c]` is 1 when type `p` stands on cell `c`.

/// Why a row holds. Families come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RowKind {
    /// `x[p, c] = 1` for a piece that the model places.
    Placed,
    /// `x[p, c] = x[p, d]` for cells of one orbit of `symmetric`.
    Symmetric,
    /// At most one type stands on a cell.
    Cell,
    /// `x[p, c] + x[q, d] <= 1` for two pieces in conflict.
    Pair,
    /// The same, less the shields that may stand between the two.
    ShieldedPair,
    /// At most one rider stands on a line, or on a stretch of it as long as its range.
    Line,
    /// At most one king stands in a block of side 2.
    Block,
    /// The types on `c` that attack `d`, and their victims on `d`, add up to at most 1.
    Attack,
    /// Defines a variable as the number of riders on a long line.
    LineUsed,
    /// The riders on a line, and their other victims on one cell of it, add up to at most 1.
    LineAndCell,
    /// At most one of a set of near pieces, any two of which conflict.
    Clique,
    /// Defines a variable: a ride passes over a cell.
    Flow,
    /// No victim stands where a ride arrives.
    Unreached,
    /// Defines a variable: an army has a piece on a line.
    ArmyOnLine,
    /// At most one army stands on a line.
    OneArmy,
    /// No lame leap, hop or shot is open to a victim.
    Screened,
    /// At most two pieces stand on a line along which all shoot.
    ShootingLine,
    /// Defines a variable: a way between two cells is clear, or an attack is made along it.
    Hit,
    /// A cell has enough attackers, or needs none.
    Cover,
    /// A cell has few enough attackers, or needs none.
    CoverLimit,
    /// `blockers on a line + u * other pieces on it >= u`, where the few pieces that there are
    /// leave at least `u` of its cells unattacked from off it.
    Crossing,
    /// Defines a variable: a cell has at least so many attackers.
    Several,
    /// Defines a variable: a cell's cover fails once another cell is emptied.
    Failing,
    /// The cover fails without an added piece.
    Minimal,
    /// A piece attacks as many as its type asks.
    Attacks,
    /// As many attack a piece as its type asks.
    AttackedBy,
    /// The rides that end at a piece are as many as its type asks, and none where there is no piece.
    Ending,
    /// The limits on attacks allow only so many riders.
    Riders,
    /// Defines a variable: a type is present.
    Present,
    /// Defines a variable: some piece attacks a cell.
    Attacked,
    /// Defines a variable: a cell is empty and no piece attacks it.
    Safe,
    /// Defines a variable: an attack comes to an empty cell.
    Move,
    /// Defines a variable: a part of a rule holds.
    Logic,
    /// Defines a variable: a wave from the first of the connected cells has come to a cell.
    Wave,
    /// That wave comes to each of those cells.
    Connected,
    /// A type's `count`, `min` or `max`.
    Count,
    /// At least two types are present.
    Mixed,
    /// A constraint from `require`.
    Require,
    /// One instance of a rule that has terms at a cell, loops or logic, or a part of that.
    Written,
    /// As many pieces stand beside a wall as it shows.
    Clue,
}

impl RowKind {
    /// Whether each row states one of the model's constraints.
    pub fn is_constraint(self) -> bool {
        matches!(
            self,
            RowKind::Count | RowKind::Mixed | RowKind::Require | RowKind::Written | RowKind::Clue
        )
    }

    /// Whether each row is about one constraint, or about one cell that its terms need not show.
    pub fn has_subject(self) -> bool {
        use RowKind::{AttackedBy, Attacks, Connected, Cover, CoverLimit, Minimal, Placed};
        self.is_constraint()
            || matches!(
                self,
                Placed | Cover | CoverLimit | Minimal | Attacks | AttackedBy | Connected
            )
    }

    pub fn name(self) -> &'static str {
        match self {
            RowKind::Placed => "placed",
            RowKind::Symmetric => "symmetric",
            RowKind::Cell => "cell",
            RowKind::Pair => "pair",
            RowKind::ShieldedPair => "shielded_pair",
            RowKind::Line => "line",
            RowKind::Block => "block",
            RowKind::Attack => "attack",
            RowKind::LineUsed => "line_used",
            RowKind::LineAndCell => "line_and_cell",
            RowKind::Clique => "clique",
            RowKind::Flow => "flow",
            RowKind::Unreached => "unreached",
            RowKind::ArmyOnLine => "army_on_line",
            RowKind::OneArmy => "one_army",
            RowKind::Screened => "screened",
            RowKind::ShootingLine => "shooting_line",
            RowKind::Hit => "hit",
            RowKind::Cover => "cover",
            RowKind::CoverLimit => "cover_limit",
            RowKind::Crossing => "crossing",
            RowKind::Several => "several",
            RowKind::Failing => "failing",
            RowKind::Minimal => "minimal",
            RowKind::Attacks => "attacks",
            RowKind::AttackedBy => "attacked_by",
            RowKind::Ending => "ending",
            RowKind::Riders => "riders",
            RowKind::Present => "present",
            RowKind::Attacked => "attacked",
            RowKind::Safe => "safe",
            RowKind::Move => "move",
            RowKind::Logic => "logic",
            RowKind::Wave => "wave",
            RowKind::Connected => "connected",
            RowKind::Written => "rule",
            RowKind::Count => "count",
            RowKind::Mixed => "mixed",
            RowKind::Require => "require",
            RowKind::Clue => "clue",
        }
    }
}
