//! Solves one model at several sizes, each with a time limit, and watches the gap close.

use std::time::Duration;

use bezzel::{Control, ModelFile, Options, Progress};

fn main() -> bezzel::Result<()> {
    let file = ModelFile::bundled("mixed-torus")?;
    for n in 4..=9 {
        let mut options = Options::default();
        options.control =
            Control::new().with_time_limit(Duration::from_secs(2)).with_progress(|news| {
                if let Progress::Bounds { value: Some(value), bound: Some(bound) } = news {
                    eprintln!("  from {value} to {bound}");
                }
            });
        let solution = bezzel::solve(&file.model(&[("n", n)])?, &options)?;
        let value = solution.value().map_or("none".to_string(), ToString::to_string);
        println!("n = {n}: {value} ({})", solution.status.name());
    }
    Ok(())
}
