//! What a solver's reader makes of an LP or MPS file.

/// A mixed-integer linear program, in floating point. An end that is missing is infinite.
#[derive(Debug)]
pub struct Loaded {
    pub columns: Vec<LoadedColumn>,
    pub rows: Vec<LoadedRow>,
    pub maximises: bool,
    pub offset: f64,
}

#[derive(Debug)]
pub struct LoadedColumn {
    pub name: String,
    pub bounds: [f64; 2],
    pub is_integer: bool,
    pub cost: f64,
}

#[derive(Debug)]
pub struct LoadedRow {
    pub name: String,
    pub terms: Vec<(usize, f64)>,
    pub limits: [f64; 2],
}

/// Why a file is no such program.
#[derive(Debug)]
pub struct Unreadable {
    pub cause: String,
    /// Both counted from 1.
    pub line_and_column: Option<(usize, usize)>,
    pub remedy: Option<String>,
}

#[cfg_attr(not(feature = "highs"), allow(dead_code))]
impl Unreadable {
    pub fn new(cause: &str, remedy: &str) -> Unreadable {
        Unreadable { cause: cause.into(), line_and_column: None, remedy: Some(remedy.into()) }
    }

    /// The first of HiGHS's `messages` that tells of an error, or of a part of the file that it has left out.
    pub fn in_log(messages: &[String]) -> Option<Unreadable> {
        let is_fault = |message: &&String| {
            let first = message.lines().next().unwrap_or_default();
            let is_loss = first.contains("ignored") && !first.contains("left-hand side");
            first.starts_with("ERROR:") || first.starts_with("WARNING:") && is_loss
        };
        let (_, message) = messages.iter().find(is_fault)?.split_once(':')?;
        let after = |lead: &str| message.lines().find_map(|line| line.trim().strip_prefix(lead));
        let place = after("-->").and_then(|place| {
            let mut numbers = place.rsplit(':').map(|number| number.parse().ok());
            numbers.next()?.zip(numbers.next()?).map(|(column, line)| (line, column))
        });
        Some(Unreadable {
            cause: message.lines().next()?.trim().into(),
            line_and_column: place,
            remedy: after("= help: ").map(String::from),
        })
    }
}
