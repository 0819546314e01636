//! Saves frames of the course's autoplay run, for judging the animation. It steps by ticks, so the
//! frames are the same on any machine. Run it from the project's top folder:
//!
//! `cargo run -p executor --example film -- --out FOLDER --side 90 9.7:10.4:3`

use clap::Parser;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        log::Log,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    dpi::PhysicalSize,
    engine::{GraphicsContext, GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    graph::SceneGraph,
    graphics::framebuffer::ReadTarget,
    plugin::{Plugin, PluginContext, error::GameResult},
    renderer::QualitySettings,
    scene::{
        Scene,
        camera::{Camera, Projection},
        node::Node,
    },
    window::WindowAttributes,
};
use fyrox_parkour::{
    course::CoursePlugin,
    engine::{CharacterAnimator, CharacterController, OrbitCamera, ParkourPlugin},
    internals::{
        course::autoplay_route,
        demo::DemoPlugin,
        engine::{Costume, load_scene},
        figure::Figure,
        sim::Clock,
    },
};
use std::path::PathBuf;

/// Metres from a side view to the character, and how near to the character it still draws things.
const SIDE_DISTANCE: [f32; 2] = [5.0, 1.6];

#[derive(Debug, Parser)]
struct Args {
    /// The folder for the frames, which are PAM images named by shot and tick
    #[arg(long)]
    out: PathBuf,
    /// Shots, each as FIRST_SECOND:LAST_SECOND:TICKS_BETWEEN_FRAMES, in order of time
    #[arg(required = true, value_parser = shot)]
    shots: Vec<[u64; 3]>,
    /// Film from this many degrees to the character's left, in place of the game's camera
    #[arg(long, allow_hyphen_values = true)]
    side: Option<f32>,
    /// A model to show in place of the mannequin, and its rig file
    #[arg(long, num_args = 1..=2)]
    character: Vec<PathBuf>,
    /// Width and height in pixels
    #[arg(long, num_args = 2, default_values_t = [320, 360])]
    size: Vec<u32>,
}

fn shot(text: &str) -> Result<[u64; 3], &'static str> {
    match text.split(':').map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[first, last, every]) if every >= 1.0 => {
            Ok([first * Clock::HZ, last * Clock::HZ, every].map(|ticks| ticks.round() as u64))
        }
        _ => Err("give three numbers, such as 9.7:10.4:3"),
    }
}

#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable, hide_all)]
struct Film {
    #[visit(skip)]
    args: Option<Args>,
    scene: Handle<Scene>,
    player: Handle<Node>,
    ticks: u64,
    /// The shot that the frame being drawn belongs to.
    drawn: Option<u64>,
    /// The facing that a side view keeps to for the whole of a shot.
    yaw: f32,
}

impl Film {
    fn save_frame(&self, context: &PluginContext, path: PathBuf) -> Option<()> {
        let GraphicsContext::Initialized(graphics) = &context.graphics_context else { return None };
        let frame = &graphics.renderer.scene_data_map.get(&self.scene)?.scene_data.ldr_scene_framebuffer;
        let (pixels, (width, height)) =
            (frame.read_pixels(ReadTarget::Color(0))?, graphics.renderer.get_frame_size());
        let mut file =
            format!("P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 3\nMAXVAL 255\nTUPLTYPE RGB\nENDHDR\n")
                .into_bytes();
        file.extend(
            pixels
                .chunks(width as usize * 4)
                .rev()
                .flat_map(|row| row.chunks(4))
                .flat_map(|pixel| &pixel[..3]),
        );
        std::fs::write(path, file).ok()
    }
}

impl Plugin for Film {
    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(args) = &self.args else { return Ok(()) };
        if let Some(shot) = self.drawn.take() {
            self.save_frame(context, args.out.join(format!("{shot:02}-{:05}.pam", self.ticks)))
                .expect("a frame is saved");
        }
        let controller =
            context.scenes[self.scene].graph[self.player].try_get_script::<CharacterController>();
        let Some(character) = controller.and_then(CharacterController::character) else { return Ok(()) };
        self.ticks += 1;
        let is_in = |[first, last, every]: &[u64; 3]| {
            (first..=last).contains(&&self.ticks) && (self.ticks - first).is_multiple_of(*every)
        };
        self.drawn = args.shots.iter().position(is_in).map(|shot| shot as u64);
        if args.shots.iter().any(|shot| shot[0] == self.ticks) {
            self.yaw = character.yaw() as f32;
        }
        // The executor updates until its lag is used up, and then draws.
        *context.lag = context.dt * if self.drawn.is_some() { 1.999 } else { 3.0 };
        if args.shots.iter().all(|shot| shot[1] < self.ticks) {
            *context.lag = 0.0;
            context.loop_controller.exit();
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let Some(Args { side: Some(side), size, .. }) = &self.args else { return Ok(()) };
        let graph = &mut context.scenes[self.scene].graph;
        let Some(camera) =
            graph.pair_iter().find(|(_, node)| node.has_script::<OrbitCamera>()).map(|(handle, _)| handle)
        else {
            return Ok(());
        };
        let facing = UnitQuaternion::from_axis_angle(
            &Vector3::y_axis(),
            self.yaw + side.to_radians() + std::f32::consts::PI,
        );
        let view = facing * UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 0.12);
        let to_local = graph[self.player].local_transform().rotation().inverse();
        let place = to_local * (Vector3::y() * 0.8 - view * Vector3::z() * SIDE_DISTANCE[0]);
        graph[camera].local_transform_mut().set_position(place).set_rotation(to_local * view);
        graph.update_hierarchical_data_for_descendants(camera);
        if let Some(camera) = graph[camera].cast_mut::<Camera>() {
            if let Projection::Perspective(lens) = camera.projection_mut() {
                (lens.fov, lens.z_near) = (0.47, SIDE_DISTANCE[0] - SIDE_DISTANCE[1]);
            }
            camera.calculate_matrices([size[0] as f32, size[1] as f32].into());
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    Log::set_log_info(false);
    std::fs::create_dir_all(&args.out)?;
    let window_attributes =
        WindowAttributes::default().with_inner_size(PhysicalSize::new(args.size[0], args.size[1]));
    let mut executor = Executor::from_params(
        Some(EventLoop::new()?),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    executor.set_throttle_threshold(f32::MAX);
    executor.set_resource_hot_reloading_enabled(false);
    let mut quality = QualitySettings::high();
    (quality.hdr_settings.bloom_settings.use_bloom, quality.use_ssao) = (false, false);
    executor.add_plugin(ParkourPlugin::default().with_ron_settings());
    executor.add_plugin(CoursePlugin::default().with_best_folder(args.out.join("best")));
    executor.add_plugin(DemoPlugin::new(quality));

    let mut scene = load_scene(&*executor, "data/scene.rgs".as_ref())?;
    let (route, player) =
        (autoplay_route(&scene.graph)?, scene.graph.find_by_name_from_root("Player").ok_or("no player")?.0);
    scene.graph[player]
        .try_get_script_mut::<CharacterController>()
        .ok_or("no controller")?
        .follow_route(route);
    if let Some(model) = args.character.first() {
        let costume = Costume::new(Figure::load(model, args.character.get(1).map(PathBuf::as_path))?);
        scene.graph[player].try_get_script_mut::<CharacterAnimator>().ok_or("no animator")?.wear(costume);
    }
    let scene = executor.scenes.add(scene);
    executor.add_plugin(Film { args: Some(args), scene, player, ticks: 0, drawn: None, yaw: 0.0 });
    executor.run();
    Ok(())
}
