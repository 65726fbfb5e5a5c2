//! The plain copy of an LP file.

use rustc_hash::FxHashSet;

use super::PlainCopy;
use super::grammar::Statement;
use crate::error::{Error, Result};
use crate::expr::number_length;
use crate::spec::Source;
use crate::spec::words::split_while;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Objective,
    Constraints,
    Bounds,
    Binaries,
    Integers,
    Other,
    End,
}

const KEYWORDS: [(Section, &str); 7] = [
    (Section::Objective, "maximize,maximise,maximum,max,minimize,minimise,minimum,min"),
    (Section::Constraints, "subject to,such that,s.t.,st.,st"),
    (Section::Bounds, "bounds,bound"),
    (Section::Binaries, "binaries,binary,bin"),
    (Section::Integers, "generals,general,gen,integers,integer"),
    (Section::Other, "semi-continuous,semis,semi,sos"),
    (Section::End, "end"),
];
/// Gurobi's sections that are not linear, or not part of one plain program.
const UNSUPPORTED: [&str; 4] = ["general constraints", "lazy constraints", "user cuts", "pwlobj"];
const OPERATORS: &str = "+-*^<>=[]:";
const LONGEST_NAME: usize = 255;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Label,
    Name,
    Number,
    Sign,
    Comparison,
    Other,
}

pub type Word<'a> = (Kind, &'a str);

/// A line without its comment: the keyword that it starts with, the section that it is in, and the rest.
struct Line<'a> {
    keyword: Option<&'a str>,
    section: Section,
    rest: &'a str,
}

pub fn copy(source: &Source) -> Result<PlainCopy<'_>> {
    let (lines, mut copy) = (lines(source)?, PlainCopy::new(source));
    let bounds = lines.iter().filter(|line| line.section == Section::Bounds);
    let odd_names: FxHashSet<&str> = bounds.filter_map(|line| odd_name(line.rest)).collect();
    for part in lines.chunk_by(|_, next| next.keyword.is_none()) {
        let section = part[0].section;
        push_line(&mut copy, part[0].keyword.map(|keyword| (Kind::Other, keyword)).as_slice());
        let mut pending: Vec<Word> = Vec::new();
        for line in part {
            pending.extend(words(line.rest, section, &odd_names));
            if [Section::Bounds, Section::Other].contains(&section)
                || section == Section::Constraints && is_finished(&pending)
            {
                push_statement(&mut copy, section, &std::mem::take(&mut pending))?;
            }
        }
        push_statement(&mut copy, section, &pending)?;
    }
    Ok(copy)
}

fn push_statement<'a>(
    copy: &mut PlainCopy<'a>,
    section: Section,
    words: &[Word<'a>],
) -> Result<()> {
    let Some(statement) = Statement::new(copy.source, words) else { return Ok(()) };
    match section {
        Section::Objective => copy.objective = Some(statement.objective()?),
        Section::Constraints => {
            return statement.constraint().and_then(|()| push_constraint(copy, words));
        }
        Section::Bounds => statement.bounds()?,
        Section::Binaries | Section::Integers => statement.names()?,
        Section::Other => {}
        Section::End => {
            return Err(copy.source.error(
                words[0].1,
                "this comes after `End`",
                "move it up, or remove it",
            ));
        }
    }
    copy.binaries.extend(words.iter().filter(|_| section == Section::Binaries).map(|word| word.1));
    push_line(copy, words);
    Ok(())
}

fn lines(source: &Source) -> Result<Vec<Line<'_>>> {
    let (mut lines, mut section) = (Vec::new(), Section::Other);
    let texts = source.text.lines().map(|line| split_while(line, |c| c != '\\').0.trim_end());
    for line in texts.filter(|line| !line.is_empty()) {
        let rest = line.trim_start();
        if UNSUPPORTED.iter().any(|heading| heading.eq_ignore_ascii_case(rest)) {
            let remedy = "write these as ordinary linear constraints";
            return Err(source.error(rest, "this section is not supported", remedy));
        }
        // SCIP indents the names of constraints, and such a name may start with `max`.
        let may_go_on = rest.len() == line.len() || lines.is_empty();
        let starts = |keyword: &str| {
            let (start, after) = rest.split_at_checked(keyword.len())?;
            let goes_on = after.starts_with(' ') && !after.trim_start().starts_with(':');
            let is_apart = after.is_empty() || may_go_on && goes_on;
            (is_apart && start.eq_ignore_ascii_case(keyword)).then_some((start, after))
        };
        let found = KEYWORDS.iter().find_map(|&(section, keywords)| {
            Some((section, keywords.split(',').find_map(starts)?))
        });
        section = found.map_or(section, |found| found.0);
        let (keyword, rest) =
            found.map_or((None, rest), |(_, (start, after))| (Some(start), after));
        if lines.is_empty() != (keyword.is_some() && section == Section::Objective) {
            let remedy = "write `Maximize` or `Minimize` once, on the first line";
            return Err(source.error(
                line.trim_start(),
                "an LP file starts with its one objective",
                remedy,
            ));
        }
        lines.push(Line { keyword, section, rest });
    }
    if section != Section::End {
        let cause = format!("{} ends before `End`, so it may be cut short", source.name);
        return Err(Error::input(cause, "write `End` on its last line"));
    }
    Ok(lines)
}

/// The name in a line of bounds, if it holds a space or an operator. SCIP writes names as they are.
fn odd_name(line: &str) -> Option<&str> {
    let parts = line.strip_suffix(" free").unwrap_or(line).split(['<', '>', '=']).map(str::trim);
    let name = parts.into_iter().find(|part| part.starts_with(char::is_alphabetic))?;
    let is_sum = name.contains('+') || name.contains(" - ");
    Some(name).filter(|name| !is_sum && name.contains(|c| c == ' ' || OPERATORS.contains(c)))
}

fn words<'a>(line: &'a str, section: Section, odd_names: &FxHashSet<&str>) -> Vec<Word<'a>> {
    let has_labels = matches!(section, Section::Objective | Section::Constraints);
    let (mut words, mut rest) = (Vec::new(), line.trim_start());
    if let Some((label, after)) = rest.rsplit_once(':').filter(|_| has_labels) {
        words.push((Kind::Label, label.trim_end()));
        rest = after.trim_start();
    }
    while !rest.is_empty() {
        let near = &rest[..rest.floor_char_boundary(LONGEST_NAME)];
        let ends = [near.len()].into_iter().chain(near.rmatch_indices(' ').map(|found| found.0));
        let odd = ends
            .take_while(|_| !odd_names.is_empty())
            .find(|&end| odd_names.contains(&near[..end]));
        let (kind, length) = odd.map_or_else(|| next_word(rest, section), |end| (Kind::Name, end));
        words.push((kind, &rest[..length]));
        rest = rest[length..].trim_start();
    }
    words
}

/// The kind and the length of the word that `text` starts with.
fn next_word(text: &str, section: Section) -> (Kind, usize) {
    let comparison = split_while(text, |c| "<>=".contains(c)).0.len();
    match number_length(text) {
        _ if text.starts_with("->") => (Kind::Other, 2),
        _ if text.starts_with(['+', '-']) => (Kind::Sign, 1),
        _ if comparison > 0 => (Kind::Comparison, comparison),
        _ if text.starts_with(|c| c == '/' || OPERATORS.contains(c)) => (Kind::Other, 1),
        0 => match &text[..name_length(text)] {
            name if ["inf", "infinity"].iter().any(|inf| inf.eq_ignore_ascii_case(name)) => {
                (Kind::Number, name.len())
            }
            name if section == Section::Bounds && name.eq_ignore_ascii_case("free") => {
                (Kind::Other, name.len())
            }
            name => (Kind::Name, name.len()),
        },
        length => (Kind::Number, length),
    }
}

/// A name goes on through any brackets that open within it.
fn name_length(text: &str) -> usize {
    let mut end = 0;
    while let Some(character) = text[end..].chars().next() {
        let closer = [('[', ']'), ('(', ')')].into_iter().find(|pair| pair.0 == character);
        let near = &text[end..text.floor_char_boundary(end + LONGEST_NAME)];
        let is_inside = |inside: &&str| !inside.contains(['+', '<', '>', '=']);
        let inside = closer.and_then(|(_, closer)| Some(near.split_once(closer)?.0));
        match inside.filter(is_inside) {
            Some(inside) => end += inside.len() + 1,
            None if character.is_whitespace() || OPERATORS.contains(character) => break,
            None => end += character.len_utf8(),
        }
    }
    end
}

/// Whether `words` end in a comparison and a number, as a constraint does.
fn is_finished(words: &[Word]) -> bool {
    let mut kinds = words.iter().rev().map(|word| word.0).filter(|&kind| kind != Kind::Sign);
    kinds.next() == Some(Kind::Number) && kinds.next() == Some(Kind::Comparison)
}

/// JuMP's `lower <= sum <= upper` becomes two constraints. HiGHS would drop a constant on the left.
fn push_constraint<'a>(copy: &mut PlainCopy<'a>, words: &[Word<'a>]) -> Result<()> {
    let (label, body) = words.split_at(usize::from(words[0].0 == Kind::Label));
    let mut parts: Vec<&[Word]> = body.split_inclusive(|word| word.0 == Kind::Comparison).collect();
    if let [[lower @ .., (_, sign @ "<=")], [sum @ .., _], _] = parts[..]
        && lower.iter().all(|word| matches!(word.0, Kind::Sign | Kind::Number))
    {
        push_words(copy, &[label, sum].concat());
        copy.push_for(sign, ">=");
        push_line(copy, lower);
        parts.remove(0);
    }
    let is_constant = |pair: &&[Word]| matches!(pair, [(Kind::Number, number), (Kind::Sign | Kind::Comparison, _)] if number.parse() != Ok(0.0));
    if let Some(pair) = parts[0].windows(2).find(is_constant) {
        let cause = "a constraint has a constant on its left side";
        return Err(copy.source.error(pair[0].1, cause, "move the constant to the right side"));
    }
    push_line(copy, &[label, &parts.concat()].concat());
    Ok(())
}

fn push_words<'a>(copy: &mut PlainCopy<'a>, words: &[Word<'a>]) {
    for &(kind, word) in words {
        match kind {
            Kind::Label if word.is_empty() => {}
            Kind::Label => {
                copy.push_name(word);
                copy.text += ": ";
            }
            Kind::Name => copy.push_name(word),
            _ => copy.push(word),
        }
    }
}

fn push_line<'a>(copy: &mut PlainCopy<'a>, words: &[Word<'a>]) {
    push_words(copy, words);
    copy.text.push('\n');
}
