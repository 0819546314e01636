//! `reach`: what a character can do under one or two settings files.

use crate::{Outcome, args::ReachArgs, decimals::Decimals, plot, project};
use fyrox_parkour::{files::TextFile, internals::reach::Figures, settings::Settings};
use std::io::Write;

pub fn run(args: ReachArgs) -> Outcome {
    if args.settings.len() > 2 {
        return Err("give --settings once, or twice to compare two files".into());
    }
    let paths = if args.settings.is_empty() {
        project::default_settings().into_iter().collect()
    } else {
        args.settings
    };
    let mut named = Vec::new();
    for path in &paths {
        named.push((
            path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Settings::load(path)?.rules(),
        ));
    }
    match &mut named[..] {
        [] => named.push(("default".to_owned(), Settings::default().rules())),
        [a, b] if a.0 == b.0 => [a.0, b.0] = [0, 1].map(|index| paths[index].display().to_string()),
        _ => {}
    }
    if let Some(path) = &args.plot {
        plot::write(path, &named)?;
    }

    let columns: Vec<_> = named.iter().map(|(_, rules)| Figures::of(rules).named()).collect();
    let mut out = std::io::stdout().lock();
    for (row, (name, _)) in columns[0].iter().enumerate() {
        let text =
            |value: f64| if value.is_finite() { Decimals::<2>(value).to_string() } else { "inf".to_owned() };
        writeln!(
            out,
            "{name}: {}",
            columns.iter().map(|column| text(column[row].1)).collect::<Vec<_>>().join(" vs ")
        )?;
    }
    Ok(())
}
