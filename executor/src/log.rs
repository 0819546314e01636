//! Moves Fyrox's log from standard output, which holds data, to standard error.

use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::{
    sync::mpsc::channel,
    thread::{self, JoinHandle},
};

/// The demo plays as well without a sound device, so having none is no error.
const NO_SOUND: &str = "Unable to initialize audio output device";

/// Fyrox follows this with the debug form of a loader's error, in which the words are a quoted string.
const LOAD_FAULT: &str = "Scene resource loading error: ";

pub struct Relay {
    thread: JoinHandle<bool>,
}

impl Relay {
    pub fn start() -> Self {
        let (sender, receiver) = channel::<LogMessage>();
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        Log::add_listener(sender);
        let thread = thread::spawn(move || {
            let (mut last, mut load_faults, mut has_error) = (String::new(), Vec::new(), false);
            for LogMessage { kind, content, .. } in
                receiver.iter().take_while(|message| !message.content.is_empty())
            {
                let quoted = content
                    .strip_prefix(LOAD_FAULT)
                    .and_then(|dump| dump.get(dump.find('"')?..=dump.rfind('"')?));
                let words: Option<String> = quoted.and_then(|quoted| ron::from_str(quoted).ok());
                // The script that uses the file then reports the same.
                let is_echo = load_faults.extract_if(.., |fault| *fault == content.trim_end()).count() > 0;
                load_faults.extend(words.clone());
                let content = words.unwrap_or(content);
                if content != last && !is_echo && !content.contains(NO_SOUND) {
                    has_error |= kind == MessageKind::Error;
                    let label = if kind == MessageKind::Error { "error" } else { "warning" };
                    eprintln!("{label}: {}", content.trim_end());
                }
                last = content;
            }
            has_error
        });
        Self { thread }
    }

    /// Waits until everything logged so far has been printed, and says whether any was an error. An empty
    /// message marks the end.
    pub fn finish(self) -> bool {
        Log::write(MessageKind::Warning, "");
        self.thread.join().unwrap_or(true)
    }
}
