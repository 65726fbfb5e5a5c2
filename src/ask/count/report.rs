//! A count as text.

use std::fmt;

use crate::ask::count::Count;
use crate::ask::solve::CrossCheck;
use crate::render::text;

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heading = [self.subject.title.clone().unwrap_or_default(), self.params.to_string()];
        let mut heading: Vec<String> = heading.iter().map(|line| text::one_line(line)).collect();
        heading.retain(|line| !line.is_empty());

        let mut lines = Vec::new();
        if self.value.is_some() && self.subject.objective.is_some() {
            let goals = self.subject.objective.iter().chain(&self.subject.later_objectives);
            lines.push(("value", text::values(goals, &self.values)));
        }
        let boards = &self.placements;
        let kind = if self.subject.objective.is_some() { "optimal" } else { "valid" };
        lines.push(match self.complete {
            false if self.limit_reached => {
                ("count", format!("at least {boards} ({kind} placements); the limit was reached"))
            }
            false => {
                ("count", format!("at least {boards}; incomplete, since the work was stopped"))
            }
            true if boards.bits() == 0 => ("count", "0 (no placement is valid)".into()),
            true => ("count", format!("{boards} ({kind} placements)")),
        });
        if let Some(classes) = &self.classes {
            let order = classes.group_order;
            lines.push(("classes", format!("{} (under a group of order {order})", classes.count)));
            let split: Vec<String> = classes
                .by_symmetry
                .iter()
                .map(|(name, classes)| format!("{classes} {name}"))
                .collect();
            if !split.is_empty() {
                lines.push(("by symmetry", split.join(", ")));
            }
        }
        lines.extend(CrossCheck::field(&self.cross_check));
        lines.push(("time", format!("{:.2} s", self.elapsed.as_secs_f64())));
        lines.extend(self.other_boards.note().map(|note| ("note", note)));
        let gap = if heading.is_empty() { "" } else { "\n\n" };
        write!(f, "{}{gap}{}", heading.join("\n"), text::fields(&lines))
    }
}
