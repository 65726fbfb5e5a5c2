//! What the words in a family's names say of its type.

use super::template::Template;
use crate::kernel::model::{Model, PieceId};
use crate::read::words::{fold, singulars};

/// Words that say nothing of what a variable is.
const FILLERS: &str = "x at on in is has var variable place placed piece board cell square pos \
                       position row rank col column file layer type";

/// How surely some words name a type, from the weakest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    /// They are about something else.
    Unrelated,
    /// They hold its name among others, as `queens_attacking` does, which is weaker than no word.
    Mention,
    /// They say nothing, as `x` does.
    Neutral,
    /// They start its name, or that of its army.
    Start,
    /// They are its initials, or its letter in the other case.
    Initials,
    Letter,
    Name,
}

/// The one type that the words of `template` name more surely than any other.
pub fn owner(model: &Model, template: &Template) -> Option<(PieceId, Label)> {
    let labels = Vec::from_iter(model.piece_ids().map(|id| (id, label(model, id, template))));
    let best = *labels.iter().max_by_key(|(_, label)| *label)?;
    let is_only = labels.iter().filter(|(_, label)| *label == best.1).count() == 1;
    if is_only && !matches!(best.1, Label::Unrelated | Label::Neutral) { Some(best) } else { None }
}

pub fn label(model: &Model, id: PieceId, template: &Template) -> Label {
    let piece = model.piece(id);
    let words = template.words();
    let telling: Vec<&str> = words.iter().copied().filter(|word| !is_filler(word)).collect();
    let joined = fold(&telling.join("_"));
    let name = fold(&piece.name);
    let is_name = singulars(&joined).any(|one| one.replace('_', "") == name.replace('_', ""));
    if is_name || words.join("_") == model.setting().variable_stem(id) {
        return Label::Name;
    }
    let letter = piece.letter.to_string();
    let initials: String = name.split('_').filter_map(|word| word.chars().next()).collect();
    let starts_army = model.pieces.len() > 1 && fold(&piece.army).starts_with(&joined);
    match telling[..] {
        [] => Label::Neutral,
        [word] if word.strip_prefix('x').unwrap_or(word) == letter => Label::Letter,
        [word] if word.eq_ignore_ascii_case(&letter) || joined == initials => Label::Initials,
        [_] if name.starts_with(&joined) || starts_army => Label::Start,
        _ if format!("_{joined}").contains(&format!("_{name}")) => Label::Mention,
        _ => Label::Unrelated,
    }
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word))
}
