//! Saving and restoring a character all along the shipped route.

use super::*;
use fyrox_parkour::{
    course::CoursePlugin,
    engine::{Headless, ParkourPlugin, SceneWorld},
    internals::{course::autoplay_route, demo::DemoPlugin, engine::load_scene, pilot::RoutePilot},
    math::DVec3,
    settings::Settings,
    sim::Character,
};

#[test]
fn a_character_restored_at_every_tick_of_autoplay_runs_it_bit_for_bit() {
    if !is_in_own_project("snapshots::a_character_restored_at_every_tick_of_autoplay_runs_it_bit_for_bit") {
        return;
    }
    let mut headless = Headless::new(ParkourPlugin::default().with_ron_settings()).unwrap();
    headless.engine.add_plugin(CoursePlugin::default());
    headless.engine.add_plugin(DemoPlugin::default());
    let scene = load_scene(&headless.engine, "data/scene.rgs".as_ref()).unwrap();
    let (world, rules) = (SceneWorld::inspect(&scene.graph).into_world(), Settings::default().rules());
    let mut pilot = RoutePilot::new(autoplay_route(&scene.graph).unwrap());
    let fresh = || Character::new(&world, &rules, DVec3::ZERO, 0.0);
    let (mut original, mut saved, dt) = (fresh(), fresh().save().unwrap(), 1.0 / 60.0);
    while !pilot.has_finished() {
        let (intent, mut restored) = (pilot.next_intent(&original, dt), fresh());
        pilot.check().unwrap();
        restored.restore(&rules, &saved).unwrap();
        [&mut original, &mut restored].into_iter().for_each(|one| one.tick(&world, &rules, &intent, dt));
        assert_eq!(restored.moment(), original.moment());
        saved = restored.save().unwrap();
    }
    assert!(original.position().x > 26.0);
}
