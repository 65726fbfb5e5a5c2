//! Tells the walls in a picture's row from a comment after it. Both start with `#`.

use super::lines::indent;

/// What a `#` and the text after it are.
#[derive(Clone, Copy, PartialEq)]
pub enum Tail {
    Walls,
    Comment,
    Either,
}

/// What follows `start` in `cells`, which is a row with no remark.
pub fn tail(cells: &str, start: usize) -> Tail {
    let Some((head, tail)) = cells.split_at_checked(start).filter(|(_, tail)| !tail.is_empty())
    else {
        return Tail::Comment;
    };
    let has_digits = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_spaced_evenly = cells.split_whitespace().all(|word| word.chars().count() == 1);
    let is_like_the_rest = is_spaced_evenly && (has_digits(head) || !has_digits(tail));
    let has_only_signs = !tail.contains(|c: char| c.is_alphanumeric() && c != 'x');
    if head.is_empty() || is_like_the_rest || has_only_signs { Tail::Walls } else { Tail::Either }
}

/// What stands before the first `#` that plainly starts a remark: by a word after it, or by a gap
/// before it that is wider than any between the cells.
pub fn before_remark(row: &str) -> Option<&str> {
    let starts =
        row.match_indices('#').map(|(at, _)| at).filter(|&at| at == 0 || row[..at].ends_with(' '));
    let mut starts = starts.peekable();
    let first_wide_gap = row.trim_start().find("  ").map(|at| at + indent(row));
    while let Some(at) = starts.next() {
        let cells = row[..at].trim_end();
        let remark = &row[at + 1..starts.peek().copied().unwrap_or(row.len())];
        // A printed board has such a gap after each rank number.
        let is_rank = cells.trim().parse::<u32>().is_ok()
            && remark.split_whitespace().all(|word| word.chars().count() == 1);
        let is_set_off = !is_rank
            && first_wide_gap == Some(cells.len())
            && remark.starts_with(' ')
            && !remark.starts_with("  ");
        if has_word(remark)
            || is_set_off && remark.contains(|c: char| c.is_alphanumeric() && c != 'x')
        {
            return Some(cells);
        }
    }
    None
}

/// Whether `text` has three small letters in a row that are not a run of barred cells or pieces.
pub fn has_word(text: &str) -> bool {
    let mut runs = text.split(|character: char| !character.is_lowercase());
    runs.any(|run| run.len() >= 3 && run.contains(|letter| !"xokqrbnp".contains(letter)))
}
