//! A bar on standard error for a long command. It shows only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar of this many steps, which clears itself away. With no steps there is none.
pub fn bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").ok().filter(|_| steps > 0);
    style.map_or_else(ProgressBar::hidden, |style| {
        ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
    })
}
