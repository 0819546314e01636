//! Where everything stands. The player starts at the origin, facing +Z, with +X on the left.
//!
//! The rooftop run goes straight ahead from the plaza. To its right is a way round for platforms: the
//! spiral up a tower, a ferry, a turntable, a gangway with pistons and a press, and a long ramp back.

use crate::{
    area::{Area, Fill},
    parts::pivot,
    run,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::Scene};
use fyrox_parkour::course::{
    path::{PathFollower, Repeat},
    trial::TimeTrial,
};

/// The height of the upper route, in metres.
const HIGH: f32 = 6.0;

pub fn build(whole: &mut Area) {
    whole.put(&whole.kit.player, "Player", [0.0; 3], 0.0);
    let (scene, kit, parts) = (&mut *whole.scene, whole.kit, whole.parts);
    let areas: [(&str, Fill); 11] = [
        ("Plaza", plaza),
        ("Gaps", run::first_gaps),
        ("Lessons", run::lessons),
        ("Ledges", run::ledges),
        ("Chain", run::chain),
        ("Tower", tower),
        ("Machines", machines),
        ("Way Back", way_back),
        ("Rides", rides),
        ("Race", race),
        ("Skyline", skyline),
    ];
    let add_group = |scene: &mut Scene, name: &str| pivot(&mut scene.graph, name, Handle::NONE, [0.0; 3]);
    let route = add_group(scene, "Autoplay");
    for (name, fill) in areas {
        let group = add_group(scene, name);
        fill(&mut Area { scene, kit, parts, group, route });
    }
    // Linking it again puts its long list last in the editor's tree.
    scene.graph.link_nodes(route, scene.graph.root());
}

fn plaza(area: &mut Area) {
    let kit = area.kit;
    area.building(&kit.roof, "Plaza Roof", [0.0, 0.0, 6.0], [28.0, 28.0]);

    area.place(&kit.roof, "Terrace", [9.0, 0.0, 15.0], 0.0, [8.0, 1.6, 8.0]);
    area.place(&kit.stairs, "Terrace Stairs", [6.5, 0.0, 9.5], 0.0, [3.0, 1.6, 3.0]);
    area.place(&kit.ramp, "Terrace Ramp", [11.0, 0.0, 8.0], 0.0, [3.0, 1.6, 6.0]);
    area.place(&kit.slate_block, "Stair Head", [11.0, 1.6, 17.0], 0.0, [3.0, 3.0, 3.0]);
    area.place(&kit.pillar, "Vent", [7.0, 1.6, 17.0], 0.0, [1.4, 0.9, 1.4]);

    area.place(&kit.block, "Ramp Top", [-7.0, 0.0, 15.0], 0.0, [6.0, 2.0, 2.0]);
    for (x, degrees, prefab) in
        [(-5.0, 20.0f32, &kit.ramp), (-7.0, 35.0, &kit.ramp), (-9.0, 55.0, &kit.slate_ramp)]
    {
        let run = 2.0 / degrees.to_radians().tan();
        area.place(
            prefab,
            &format!("Ramp {degrees} Degrees"),
            [x, 0.0, 14.0 - run * 0.5],
            0.0,
            [2.0, 2.0, run],
        );
    }

    for (z, height) in [(-5.0, 0.15), (-3.0, 0.3), (-1.0, 0.6), (1.0, 1.0)] {
        area.place(&kit.slate_block, &format!("Kerb {height} m"), [9.0, 0.0, z], 0.0, [3.0, height, 1.0]);
    }
    for (foot, yaw) in
        [([3.0, 0.0, 5.5], 10.0), ([3.9, 0.0, 5.7], -5.0), ([3.45, 0.8, 5.6], 25.0), ([-3.0, 0.0, 4.0], 35.0)]
    {
        area.place(&kit.crate_box, "Crate", foot, yaw, [1.0; 3]);
    }
    area.place(&kit.bystander, "Bystander", [-2.6, 0.0, 9.0], 160.0, [1.0; 3]);
}

fn tower(area: &mut Area) {
    let kit = area.kit;
    area.place(&kit.roof, "Tower", [-5.0, 0.0, 50.0], 0.0, [6.0, HIGH, 6.0]);
    let ledges = [[-1.0, 47.5], [-1.0, 50.5], [-1.0, 54.0], [-4.5, 54.0], [-8.0, 54.0]];
    for (height, [x, z]) in (1u8..).zip(ledges) {
        area.place(&kit.accent_block, "Tower Ledge", [x, f32::from(height) - 0.4, z], 0.0, [2.0, 0.4, 2.0]);
    }
    area.shuttle("Lift", [-5.5, -0.25, 45.45], [3.0, 0.4, 3.0], [0.0, HIGH - 0.15, 0.0], [3.5, 1.5]);
    for z in [45.0, 53.0] {
        area.place(&kit.pillar, "Chimney", [5.0, 0.0, z], 0.0, [1.6, 9.0, 1.6]);
    }
}

fn machines(area: &mut Area) {
    let kit = area.kit;
    let deck = HIGH - 0.4;
    area.shuttle("Ferry", [-9.6, deck, 50.0], [3.0, 0.4, 3.0], [-8.8, 0.0, 0.0], [3.5, 1.5]);
    area.building(&kit.roof, "Ferry Landing", [-23.0, HIGH, 50.0], [6.0, 6.0]);
    area.building(&kit.pillar, "Turntable Post", [-23.0, deck, 42.5], [2.0, 2.0]);
    area.machine(&kit.turntable, "Turntable", [-23.0, deck, 42.5], [7.0, 0.4, 7.0], |turntable| {
        *turntable.spin = 40.0
    });

    area.building(&kit.roof, "Gangway", [-23.0, HIGH, 28.0], [3.0, 20.0]);
    area.building(&kit.slate_block, "Piston House", [-26.5, HIGH + 3.0, 31.0], [4.0, 10.0]);
    area.shuttle("Slow Piston", [-25.9, HIGH + 0.05, 33.5], [3.0, 2.0, 2.0], [2.6, 0.0, 0.0], [2.0, 1.0]);
    area.shuttle("Quick Piston", [-25.9, HIGH + 0.05, 28.5], [3.0, 2.0, 2.0], [2.6, 0.0, 0.0], [0.6, 1.4]);
    area.shuttle("Press", [-23.0, HIGH + 2.8, 22.0], [3.0, 1.0, 3.0], [0.0, -2.5, 0.0], [1.0, 1.5]);
    for x in [-24.8, -21.2] {
        area.building(&kit.slate_block, "Press Guide", [x, HIGH + 4.2, 22.0], [0.6, 1.0]);
    }
}

fn way_back(area: &mut Area) {
    let kit = area.kit;
    area.building(&kit.roof, "Last Roof", [-23.0, HIGH, 14.0], [8.0, 8.0]);
    area.gate("Back to the plaza", [-23.0, HIGH, 15.0], 0.0);
    area.building(&kit.roof, "Lower Roof", [-23.0, 0.0, 1.0], [8.0, 18.0]);
    area.place(&kit.ramp, "Long Ramp", [-25.0, 0.0, 4.0], 0.0, [3.0, HIGH, 12.0]);
    for flight in 0..4u8 {
        let (y, z) = (f32::from(flight) * 1.5, f32::from(flight) * 3.0 - 0.5);
        area.place(&kit.stairs, "Long Stairs", [-21.5, y, z], 0.0, [3.0, 1.5, 3.0]);
        if flight > 0 {
            area.place(&kit.block, "Stair Support", [-21.5, 0.0, z], 0.0, [3.0, y, 3.0]);
        }
    }
    area.place(&kit.accent_block, "Bridge", [-16.5, -0.3, -5.0], 0.0, [5.0, 0.3, 1.5]);
}

/// Platforms on Bezier paths: an arch from the terrace to the finish, and a mirrored pair of loops behind the start.
fn rides(area: &mut Area) {
    let arch = [[14.6, 1.2, 12.5], [19.0, 9.0, 16.0], [12.0, 9.0, 40.0], [21.4, -0.4, 42.0]];
    let round = [[7.0, -0.4, -9.6], [36.0, 7.0, -16.0], [8.0, 7.0, -44.0], [7.0, -0.4, -9.6]];
    for (name, points, repeat, sides) in
        [("Arch", arch, Repeat::ThereAndBack, &[1.0][..]), ("Round Trip", round, Repeat::Loop, &[1.0, -1.0])]
    {
        let path = area.put(&area.parts.path, name, [0.0; 3], 0.0);
        for (point, place) in area.scene.graph[path].children().to_vec().into_iter().zip(points) {
            area.scene.graph[point].local_transform_mut().set_position(place.into());
        }
        for side in sides {
            let [x, y, z] = points[0];
            let ride = area.place(&area.kit.path_platform, "Ride", [x * side, y, z], 0.0, [3.0, 0.4, 3.0]);
            area.tune(ride, |ride: &mut PathFollower| {
                (*ride.path, *ride.mirrored, *ride.repeat) = (path, *side < 0.0, repeat);
                (*ride.travel_time, *ride.wait_time, *ride.eases) = (11.0, 2.5, true);
            });
        }
    }
}

fn race(area: &mut Area) {
    area.group = area.put(&area.parts.time_trial, "Time Trial", [0.0; 3], 0.0);
    area.tune(area.group, |trial: &mut TimeTrial| *trial.name = "rooftops".to_owned());
    area.place(&area.parts.checkpoint, "Start", [0.5, 0.0, 11.0], 0.0, [0.9, 1.0, 1.0]);
    let (out, back) = (run::OUT, run::BACK);
    for foot in
        [[out, 0.0, 59.0], [out, 5.5, 107.0], [out, 1.5, 142.5], [back, 3.6, 149.5], [back, 7.6, 84.0]]
    {
        area.put(&area.parts.checkpoint, "Checkpoint", foot, 0.0);
    }
    area.put(&area.parts.checkpoint, "Finish", [back, 0.0, 21.0], 0.0);
}

fn skyline(area: &mut Area) {
    const COUNT: u8 = 46;
    for index in (0..COUNT).map(f32::from) {
        // Multiples of irrational numbers spread evenly and never repeat.
        let vary = |irrational: f32| (index * irrational).fract();
        let (sin, cos) = (index / f32::from(COUNT) * std::f32::consts::TAU).sin_cos();
        let distance = 62.0 + 62.0 * vary(0.618);
        let place = [
            (distance * sin + 2.0).round(),
            (34.0 * vary(0.414) - 4.0).round(),
            ((distance + 70.0) * cos + 78.0).round(),
        ];
        area.building(
            &area.kit.block,
            "Far Building",
            place,
            [vary(0.732), vary(0.236)].map(|share| (9.0 + 9.0 * share).round()),
        );
    }
}
