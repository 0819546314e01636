//! The rooftop run: north over one lesson for each move, then back south through all of them in a
//! chain. Each part lays out its own stretch of the autoplay route.

use crate::area::Area;

/// The x of the lane going north, and of the one coming back.
pub const OUT: f32 = 2.5;
pub const BACK: f32 = 27.0;
const WIDTH: f32 = 8.0;

pub fn first_gaps(area: &mut Area) {
    let roof = &area.kit.roof;
    area.gate("Sprint, then jump the gaps", [0.0, 0.0, 16.0], 0.0);
    area.building(roof, "Roof After 2 m Gap", [0.0, 0.0, 25.0], [6.0, 6.0]);
    area.building(roof, "Roof After 3 m Gap", [0.0, 0.5, 34.0], [6.0, 6.0]);
    area.building(roof, "Roof After 4 m Gap", [-2.0, 0.0, 49.0], [18.0, 16.0]);
    for (z, yaw) in [(48.0, 0.0), (52.0, 180.0)] {
        area.place(&area.kit.stairs, "Footbridge Stairs", [OUT, 0.0, z], yaw, [3.0, 1.4, 3.0]);
    }
    area.place(&area.kit.block, "Footbridge", [OUT, 0.0, 50.0], 0.0, [3.0, 1.4, 1.0]);
    area.legs(&[
        ("sprint", [0.0, 0.0, 18.8]),
        ("sprint jump", [0.0, 0.0, 24.2]),
        ("sprint", [0.4, 0.0, 27.6]),
        ("sprint jump", [1.0, 0.5, 32.6]),
        ("sprint", [1.6, 0.5, 36.8]),
        ("sprint jump", [2.3, 0.0, 42.6]),
        ("sprint", [OUT, 0.0, 45.0]),
        ("walk", [OUT, 0.0, 54.0]),
    ]);
}

pub fn lessons(area: &mut Area) {
    let kit = area.kit;
    area.roof("Vault Roof", OUT, 0.0, 57.0, 88.0);
    area.gate("Vault: jump just before something low", [OUT, 0.0, 56.0], 0.0);
    area.rail([OUT, 0.0, 64.0]);
    area.place(&kit.accent_block, "Duct", [OUT, 0.0, 70.0], 0.0, [WIDTH, 1.2, 0.55]);
    area.gate("Slide: crouch in a sprint", [OUT, 0.0, 74.0], 0.0);
    area.hoarding([OUT, 0.0, 80.5]);
    area.legs(&[
        ("sprint", [OUT, 0.0, 62.55]),
        ("sprint jump", [OUT, 0.0, 66.5]),
        ("sprint", [OUT, 0.0, 68.35]),
        ("sprint jump", [OUT, 0.0, 73.0]),
        ("sprint", [OUT, 0.0, 78.0]),
        ("sprint crouch", [OUT, 0.0, 81.8]),
    ]);

    area.sign("Mantle: jump at anything up to head height", [OUT, 0.0, 83.0], 0.0);
    area.roof("Mantle Roof", OUT, 1.7, 88.0, 100.0);
    area.gate("Wall climb: sprint and jump straight at the wall", [OUT, 1.7, 91.0], 0.0);
    area.roof("Climb Roof", OUT, 5.5, 100.0, 114.0);
    area.place(&kit.accent_block, "Climb Stripe", [OUT, 1.7, 100.0], 0.0, [1.6, 3.6, 0.02]);
    area.legs(&[
        ("sprint", [OUT, 0.0, 86.7]),
        ("sprint jump", [OUT, 1.7, 90.0]),
        ("sprint", [OUT, 1.7, 98.5]),
        ("sprint jump", [OUT, 5.5, 101.5]),
    ]);

    area.gate("Wall run: sprint and jump alongside the wall", [OUT, 5.5, 104.0], 0.0);
    area.billboard([OUT + 1.4, 5.5, 118.0], 14.0);
    area.roof("Wall Run Landing", OUT, 5.5, 122.0, 134.0);
    area.gate("Roll: crouch as you land from a height", [OUT, 5.5, 128.0], 0.0);
    area.roof("Roll Roof", OUT, 1.5, 134.0, 157.0);
    area.machine(&kit.turntable, "Low Turntable", [OUT, 1.5, 146.5], [6.0, 0.15, 6.0], |turntable| {
        *turntable.spin = 25.0
    });
    area.legs(&[
        ("sprint", [OUT + 0.3, 5.5, 113.5]),
        ("sprint jump", [OUT + 0.8, 5.5, 123.5]),
        ("sprint", [OUT, 5.5, 126.0]),
        ("sprint until fall", [OUT, 5.5, 135.0]),
        ("sprint crouch until roll", [OUT, 1.5, 139.0]),
        ("walk", [OUT, 1.5, 149.8]),
    ]);

    area.sign("Crouch: hold it to creep under, and off the edge to hang", [OUT, 1.5, 146.0], 0.0);
    area.place(&kit.slate_block, "Low Shed", [OUT, 2.8, 152.5], 0.0, [WIDTH, 3.2, 2.0]);
    for x in [OUT - 3.8, OUT + 3.8] {
        area.place(&kit.slate_block, "Shed Leg", [x, 1.5, 152.5], 0.0, [0.4, 1.3, 2.0]);
    }
    area.legs(&[("walk", [OUT, 1.5, 150.4]), ("crouch until hang", [OUT, 1.5, 160.0])]);
}

/// Eastwards, along the north face of the last roof and up a shaft.
pub fn ledges(area: &mut Area) {
    let kit = area.kit;
    area.sign("Hang: move sideways to shimmy, crouch to drop", [OUT, -1.0, 158.0], 0.0);
    area.building(&kit.roof, "Balcony", [14.75, -2.0, 158.8], [32.4, 4.4]);
    area.building(&kit.block, "Ledge Wall", [11.25, 6.0, 155.35], [9.5, 3.0]);
    area.place(&kit.accent_block, "Trim", [8.0, 1.35, 156.925], 0.0, [3.0, 0.15, 0.15]);
    area.place(&kit.accent_block, "Trim", [13.6, 1.75, 156.925], 0.0, [4.8, 0.15, 0.15]);
    area.place(&kit.slate_block, "Plant", [9.5, -2.0, 159.0], 0.0, [4.0, 1.2, 4.0]);
    area.sign("Leap: push towards the next ledge and jump", [8.0, -1.0, 158.0], 90.0);
    area.legs(&[
        ("walk", [9.0, -0.4, 157.3]),
        ("jump until leap", [12.0, 0.0, 157.3]),
        ("walk", [13.2, 0.0, 157.3]),
        ("rest crouch until fall", [13.2, -1.0, 157.3]),
        ("rest until walk", [13.2, -2.0, 157.3]),
        ("sprint", [24.0, -2.0, 158.0]),
    ]);

    area.gate("Wall jump: jump at the wall, and again as you touch each side", [20.0, -2.0, 159.0], 90.0);
    area.building(&kit.slate_block, "Shaft Wall", [BACK, 8.0, 160.6], [WIDTH, 2.0]);
    area.place(&kit.accent_block, "Shaft Stripe", [BACK, -2.0, 159.6], 0.0, [1.6, 6.0, 0.02]);
    area.legs(&[
        ("walk", [BACK - 0.3, -2.0, 157.8]),
        ("walk", [BACK, -2.0, 158.5]),
        ("jump until fall", [BACK, -1.0, 170.0]),
        ("rest jump until fall", [BACK, 0.0, 157.0]),
        ("walk", [BACK, -0.5, 157.5]),
        ("rest jump until fall", [BACK, 1.0, 159.6]),
        ("walk", [BACK, 0.5, 159.1]),
        ("jump", [BACK, 3.6, 156.0]),
    ]);
}

pub fn chain(area: &mut Area) {
    let kit = area.kit;
    area.roof("Chain Roof", BACK, 3.6, 127.0, 157.0);
    area.gate("Now all of it, without stopping", [BACK, 3.6, 152.0], 0.0);
    area.rail([BACK, 3.6, 145.0]);
    area.hoarding([BACK, 3.6, 138.0]);
    area.rail([BACK, 3.6, 132.0]);
    area.billboard([BACK - 1.6, 3.6, 122.5], 11.0);
    area.billboard([BACK + 1.9, 3.6, 113.5], 11.0);
    area.roof("Double Run Landing", BACK, 3.6, 96.0, 110.0);
    area.legs(&[
        ("sprint", [BACK, 3.6, 146.45]),
        ("sprint jump", [BACK, 3.6, 142.5]),
        ("sprint", [BACK, 3.6, 140.2]),
        ("sprint crouch", [BACK, 3.6, 136.8]),
        ("sprint", [BACK - 0.3, 3.6, 133.45]),
        ("sprint jump", [BACK - 0.6, 3.6, 129.0]),
        ("sprint", [BACK - 0.8, 3.6, 127.5]),
        ("sprint jump", [BACK - 1.0, 4.0, 121.0]),
        ("sprint jump", [BACK + 1.4, 4.0, 116.0]),
        ("sprint", [BACK + 1.4, 3.6, 107.0]),
    ]);

    area.place(&kit.roof, "Step Up", [BACK, 3.6, 98.5], 0.0, [WIDTH, 1.0, 5.0]);
    area.roof("Far Wall Roof", BACK, 7.6, 80.0, 92.5);
    area.place(&kit.accent_block, "Climb Stripe", [BACK, 4.0, 92.5], 0.0, [1.6, 3.4, 0.02]);
    area.roof("Slope Top", BACK, 7.6, 76.0, 80.0);
    area.roof("Slope Foot", BACK, 4.0, 55.0, 76.0);
    area.place(&kit.ramp, "Slide Slope", [BACK, 4.0, 70.0], 0.0, [WIDTH, 3.6, 12.0]);
    area.hoarding([BACK, 4.0, 61.0]);
    area.roof("Long Leap Landing", BACK, 0.0, 14.0, 47.0);
    area.rail([BACK, 0.0, 28.0]);

    area.place(&kit.accent_block, "Bridge", [18.5, -0.3, 17.0], 0.0, [9.0, 0.3, 2.0]);
    area.legs(&[
        ("sprint", [BACK, 3.6, 102.35]),
        ("sprint jump", [BACK, 4.6, 99.5]),
        ("sprint", [BACK, 4.6, 96.4]),
        ("sprint jump", [BACK, 7.6, 90.0]),
        ("sprint", [BACK, 7.6, 76.5]),
        ("sprint crouch", [BACK, 4.0, 55.8]),
        ("sprint jump until fall", [BACK, 5.0, 50.0]),
        ("sprint crouch until roll", [BACK, 0.0, 42.0]),
        ("sprint", [BACK, 0.0, 29.45]),
        ("sprint jump", [BACK, 0.0, 25.0]),
        ("sprint", [BACK, 0.0, 19.0]),
    ]);
}

impl Area<'_> {
    fn roof(&mut self, name: &str, x: f32, top: f32, from_z: f32, to_z: f32) {
        self.building(&self.kit.roof, name, [x, top, (from_z + to_z) * 0.5], [WIDTH, to_z - from_z]);
    }

    /// A waist-high railing across the lane.
    fn rail(&mut self, [x, y, z]: [f32; 3]) {
        self.place(&self.kit.accent_block, "Rail", [x, y + 0.88, z], 0.0, [WIDTH, 0.12, 0.16]);
        for side in [-3.9, -1.3, 1.3, 3.9] {
            self.place(&self.kit.slate_block, "Rail Post", [x + side, y, z], 0.0, [0.1, 0.88, 0.1]);
        }
    }

    /// A board across the lane, with a little over a metre under it.
    fn hoarding(&mut self, [x, y, z]: [f32; 3]) {
        self.place(&self.kit.slate_block, "Hoarding", [x, y + 1.25, z], 0.0, [WIDTH, 1.4, 0.3]);
        self.place(&self.kit.accent_block, "Hoarding Bar", [x, y + 1.05, z], 0.0, [WIDTH, 0.2, 0.4]);
        for side in [-3.85, 3.85] {
            self.place(&self.kit.slate_block, "Hoarding Leg", [x + side, y, z], 0.0, [0.3, 1.05, 0.3]);
        }
    }

    /// A wall along the lane, striped at the height of a run that takes off from `y`.
    fn billboard(&mut self, [x, y, z]: [f32; 3], length: f32) {
        self.building(&self.kit.slate_block, "Run Wall", [x, y + 4.5, z], [0.4, length]);
        self.place(&self.kit.accent_block, "Run Stripe", [x, y + 0.6, z], 0.0, [0.42, 1.2, length - 0.6]);
    }
}
