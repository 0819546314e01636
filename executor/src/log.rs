//! Moves Fyrox's log from standard output, which holds data, to standard error.

use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::{
    sync::mpsc::channel,
    thread::{self, JoinHandle},
};

/// The demo plays no sound, so having no device for it is no error.
const NO_SOUND: &str = "Unable to initialize audio output device";

pub struct Relay {
    thread: JoinHandle<()>,
}

impl Relay {
    pub fn start() -> Self {
        let (sender, receiver) = channel::<LogMessage>();
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        Log::add_listener(sender);
        let thread = thread::spawn(move || {
            let mut last = String::new();
            for LogMessage { kind, content, .. } in
                receiver.iter().take_while(|message| !message.content.is_empty())
            {
                if content != last && !content.contains(NO_SOUND) {
                    let label = if kind == MessageKind::Error { "error" } else { "warning" };
                    eprintln!("{label}: {}", content.trim_end());
                }
                last = content;
            }
        });
        Self { thread }
    }

    /// Waits until everything logged so far has been printed. An empty message marks the end.
    pub fn finish(self) {
        Log::write(MessageKind::Warning, "");
        let _ = self.thread.join();
    }
}
