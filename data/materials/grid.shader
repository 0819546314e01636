// Concrete under a metre grid. The grid is worked out from the node's scale, so it stays a metre
// however a block is stretched, and it turns and travels with the block. Both sides are drawn,
// because characters collide with both.
(
    name: "Grid",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "colour", kind: Color(r: 216, g: 210, b: 198, a: 255)),
                // A band round the top of a unit block; its width is in metres, and 0 is none.
                (name: "rimColour", kind: Color(r: 255, g: 96, b: 32, a: 255)),
                (name: "rimWidth", kind: Float(value: 0.0)),
                // If not 0, the band marks the noses of that many steps along Z instead.
                (name: "steps", kind: Float(value: 0.0)),
                // Haze thickens with distance and, if hazeDepth is not 0, down to that far below y = 0.
                (name: "hazeColour", kind: Color(r: 206, g: 220, b: 234, a: 255)),
                (name: "hazeDistance", kind: Float(value: 105.0)),
                (name: "hazeDepth", kind: Float(value: 0.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 3),
    ],
    disabled_passes: ["Forward"],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: (
                cull_face: None,
                color_write: (red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                layout(location = 2) in vec3 cornerNormal;
                out vec3 world;
                out vec3 metres;
                flat out vec3 size;
                flat out vec3 ownNormal;
                flat out vec3 worldNormal;

                void main() {
                    mat3 basis = mat3(fyrox_instanceData.worldMatrix);
                    size = vec3(length(basis[0]), length(basis[1]), length(basis[2]));
                    // Measured from a top corner of the unit block, so lines meet its edges.
                    metres = (corner - vec3(-0.5, 1.0, -0.5)) * size;
                    ownNormal = normalize(cornerNormal / size);
                    worldNormal = normalize(basis * (ownNormal / size));
                    world = (fyrox_instanceData.worldMatrix * vec4(corner, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 albedo;
                layout(location = 1) out vec4 packedNormal;
                layout(location = 2) out vec4 glow;
                layout(location = 3) out vec4 finish;
                layout(location = 4) out uint decalLayer;
                in vec3 world;
                in vec3 metres;
                flat in vec3 size;
                flat in vec3 ownNormal;
                flat in vec3 worldNormal;

                // How much of this pixel lines of that width cover, fading out before they shimmer.
                float lines(vec2 place, float width) {
                    vec2 pixel = max(fwidth(place), 1e-5);
                    vec2 gap = abs(fract(place + 0.5) - 0.5);
                    vec2 cover = clamp((0.5 * width - gap) / pixel + 0.5, 0.0, 1.0) * min(vec2(1.0), 2.0 * width / pixel);
                    return max(cover.x, cover.y);
                }

                void main() {
                    vec3 toEye = fyrox_cameraData.position - world;
                    vec3 normal = dot(worldNormal, toEye) < 0.0 ? -worldNormal : worldNormal;
                    vec3 lean = abs(ownNormal);
                    bool isTop = lean.y >= 0.5;
                    vec2 place = isTop ? metres.xz : lean.x > lean.z ? metres.zy : metres.xy;

                    vec2 cell = floor(place + 0.001);
                    float slab = fract(sin(dot(cell, vec2(12.3, 57.1))) * 913.7);
                    vec3 colour = properties.colour.rgb * (0.975 + 0.035 * slab) * (1.0 - 0.24 * lines(place, 0.022));

                    vec2 fromSides = min(metres.xz, size.xz - metres.xz);
                    float fromRim = isTop ? min(fromSides.x, fromSides.y) : -metres.y;
                    if (properties.steps > 0.0) {
                        fromRim = isTop ? mod(metres.z, size.z / properties.steps) : 1.0;
                    }
                    float rim = clamp((properties.rimWidth - fromRim) / max(fwidth(fromRim), 1e-5), 0.0, 1.0);
                    colour = mix(colour, properties.rimColour.rgb, properties.rimWidth > 0.0 ? rim : 0.0);
                    // A wall in the sun would otherwise be as bright as the floor before it.
                    colour *= isTop ? vec3(1.0) : vec3(0.84, 0.85, 0.88);

                    float far = length(toEye) / properties.hazeDistance;
                    float deep = properties.hazeDepth > 0.0 ? smoothstep(0.0, properties.hazeDepth, -world.y) : 0.0;
                    float haze = 1.0 - exp(-far * far) * (1.0 - deep);

                    // Deferred lighting has no fog. Fade to the haze's colour instead, and let that
                    // glow enough to fill in the shaded sides.
                    albedo = vec4(mix(colour, properties.hazeColour.rgb, haze), 1.0);
                    glow = vec4(haze * vec3(0.46, 0.44, 0.38), 1.0);
                    packedNormal = vec4(normal * 0.5 + 0.5, 1.0);
                    // Not metal, fully rough, and seeing less sky the more it faces down.
                    finish = vec4(0.0, 1.0, mix(0.84 + 0.16 * normal.y + 0.06 * normal.x * (1.0 - abs(normal.y)), 1.0, haze), 1.0);
                    decalLayer = 0u;
                }
            "#,
        ),
        (
            name: "DirectionalShadow",
            draw_parameters: (
                cull_face: None,
                color_write: (red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                void main() { gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0); }
            "#,
            fragment_shader: "void main() {}",
        ),
        (
            name: "SpotShadow",
            draw_parameters: (
                cull_face: None,
                color_write: (red: false, green: false, blue: false, alpha: false),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                void main() { gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0); }
            "#,
            fragment_shader: "void main() {}",
        ),
        (
            name: "PointShadow",
            draw_parameters: (
                cull_face: None,
                color_write: (red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: (fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                out vec3 world;
                void main() {
                    world = (fyrox_instanceData.worldMatrix * vec4(corner, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out float range;
                in vec3 world;
                void main() { range = distance(world, fyrox_lightData.lightPosition); }
            "#,
        ),
    ],
)
