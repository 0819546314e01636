//! What this project's own programs, tests and benchmark take beyond the API. It changes without notice.

macro_rules! open_rooms {
    ($($room:ident),*) => {$(
        pub mod $room {
            pub use crate::$room::*;
        }
    )*};
}

open_rooms!(camera, figure, geometry, level, mover, pilot, pose, reach, tuner);
#[cfg(feature = "demo")]
open_rooms!(demo);

#[cfg(feature = "engine")]
pub mod course {
    pub use crate::course::{
        ball::flight::Flight,
        best::{BestBook, user_folder},
        cube::tumble::{Hop, Tumble},
        looks::{add_block, add_shape},
        path::schedule::Schedule,
        route::autoplay_route,
    };
}

#[cfg(feature = "editor")]
pub mod editor {
    pub mod actions {
        pub use crate::editor::actions::*;
    }
    pub use crate::editor::{check::check_scene, overlays::Overlays, paths::draw_paths};
}

#[cfg(feature = "engine")]
pub mod engine {
    pub use crate::engine::{
        costume::Costume,
        input::bindings::Tool,
        loading::{SceneSource, load_scene},
    };
}

pub mod files {
    pub use crate::files::{
        declaration::{Declaration, Value, declarations},
        disk::{decode, free_number, read_bytes, write_atomically, write_with_folders},
    };
}

pub mod sim {
    pub use crate::sim::clock::Clock;
}
