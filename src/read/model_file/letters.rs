//! A letter of its own for each listed type.

use super::pieces::Listed;
use crate::kernel::error::Result;
use crate::read::builtin::{BLOCKER, Builtin, TypeName};
use crate::read::grid::line::{draws_frame, is_variation_selector};
use crate::read::source::is_invisible;
use crate::read::words::quoted;
use crate::read::yaml::Node;

/// The letters of `listed`, in order. Given and reserved letters come first, then those of the
/// model's own types, and last those of the other built-in types.
pub fn choose(listed: &[Listed]) -> Result<Vec<char>> {
    let mut letters: Vec<Option<char>> = Vec::new();
    for entry in listed {
        let given = entry.options.read("letter", |node| given(node, entry))?;
        let reserved = entry.builtin.filter(|builtin| builtin.is_reserved());
        let letter = given.or(reserved.map(|builtin| builtin.letter(entry.type_name.black)));
        if let Some(letter) = letter
            && let Some(other) = letters.iter().position(|&other| other == Some(letter))
        {
            let other = &listed[other];
            let node = entry.options.get("letter").or(other.options.get("letter"));
            let cause =
                format!("`{}` and `{}` both have the letter `{letter}`", other.name, entry.name);
            return Err(node
                .unwrap_or(&entry.key)
                .error(cause, "give one of them another `letter`"));
        }
        letters.push(letter);
    }
    for (index, entry) in listed.iter().enumerate() {
        if letters[index].is_none() && entry.builtin.is_none() {
            let same_base =
                |(other, _): &(&Listed, _)| other.type_name.base == entry.type_name.base;
            let twin =
                listed.iter().zip(&letters).filter(same_base).find_map(|(_, letter)| *letter);
            letters[index] = Some(free(&entry.type_name, twin, &letters));
        }
    }
    for (index, entry) in listed.iter().enumerate() {
        if letters[index].is_none() {
            let usual = entry.builtin.map(|builtin| builtin.letter);
            letters[index] = Some(free(&entry.type_name, usual, &letters));
        }
    }
    Ok(letters.into_iter().flatten().collect())
}

fn given(node: &Node, entry: &Listed) -> Result<char> {
    let text = node.text("a letter")?;
    let remedy = "choose one letter, such as `letter: M`";
    let letter: char = text.parse().map_err(|_| node.expected("one letter", remedy))?;
    let is_taken = matches!(letter, '.' | '·' | '#' | 'x' | '/' | ',')
        || letter == BLOCKER.letter && entry.builtin != Some(BLOCKER);
    if letter.is_control() || is_invisible(letter) || is_variation_selector(letter) {
        return Err(node.error("this letter cannot be seen", remedy));
    }
    if is_taken || draws_frame(letter) || letter.is_numeric() {
        return Err(node.error(format!("{} has another meaning on a board", quoted(text)), remedy));
    }
    Ok(letter)
}

/// The `usual` letter, one from the type's name, or any other.
/// Reserved letters are left alone, since a map may use them without listing their types.
pub fn free(name: &TypeName, usual: Option<char>, taken: &[Option<char>]) -> char {
    let in_case = |letter: char| {
        if name.black { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() }
    };
    let own = usual.into_iter().chain(name.base.chars()).chain('a'..='z');
    let preferred = own.filter(char::is_ascii_alphabetic).map(in_case);
    let mut letters = preferred.chain('A'..='Z').chain('a'..='z').chain('α'..='ω').chain('А'..);
    let is_free = |&letter: &char| {
        !"xXO".contains(letter)
            && Builtin::with_letter(letter).is_none_or(|(builtin, _)| !builtin.is_reserved())
            && !taken.contains(&Some(letter))
    };
    letters.find(is_free).expect("there are more letters than types")
}
