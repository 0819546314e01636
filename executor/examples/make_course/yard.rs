//! The runners' yard, seen from above: a rail, walls, terraces, a gap, and a tower that is out of reach.

use crate::area::Area;
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
};
use fyrox_parkour::{
    course::runners::Runner,
    engine::{OrbitCamera, PlayerInput, add_player},
};

pub fn build(area: &mut Area) {
    let (kit, parts) = (area.kit, area.parts);
    let camera = area.put(&parts.commander, "Commander", [0.0, 27.0, -25.5], 0.0);
    let graph = &mut area.scene.graph;
    graph[camera]
        .local_transform_mut()
        .set_rotation(UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 47f32.to_radians()));
    let player = add_player(graph, kit.files.clone());
    graph[player].local_transform_mut().set_position([2.0, 0.0, -8.0].into());
    let own_camera =
        graph.find(player, &mut |node| node.has_script::<OrbitCamera>()).map(|(handle, _)| handle);
    own_camera.into_iter().for_each(|own| graph.remove_node(own));
    area.tune(player, |input: &mut PlayerInput| (*input.camera, *input.grab_cursor) = (camera, false));
    for index in 0..12u8 {
        let runner = area.put(
            &parts.runner,
            "Runner",
            [12.5 - 1.5 * f32::from(index % 4), 0.0, -8.5 + 1.5 * f32::from(index / 4)],
            0.0,
        );
        area.tune(runner, |runner: &mut Runner| *runner.sprint = true);
    }

    area.building(&kit.roof, "Yard", [4.0, 0.0, 1.0], [22.0, 22.0]);
    area.place(&kit.accent_block, "Rail", [4.0, 0.0, -3.0], 0.0, [22.0, 1.0, 0.2]);
    area.place(&kit.slate_block, "Wall", [9.0, 0.0, 1.5], 0.0, [9.0, 1.9, 0.8]);
    area.place(&kit.roof, "Terrace", [9.5, 0.0, 9.0], 0.0, [11.0, 1.7, 6.0]);
    area.place(&kit.roof, "Upper Terrace", [12.0, 1.7, 10.0], 0.0, [6.0, 2.7, 4.0]);
    area.place(&kit.roof, "Platform", [-3.5, 0.0, 9.5], 0.0, [7.0, 3.6, 5.0]);
    area.place(&kit.pillar, "Tank", [-1.0, 0.0, 2.0], 0.0, [3.0, 1.4, 3.0]);
    area.building(&kit.roof, "Island", [-13.0, 0.0, -4.5], [6.0, 9.0]);
    area.building(&kit.roof, "Low Island", [-13.5, -2.0, 4.0], [7.0, 8.0]);
    area.building(&kit.slate_block, "Tower", [-16.0, 2.5, 11.5], [4.0, 4.0]);
}
