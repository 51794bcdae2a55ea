// Opaque, faceted particles, to match the models. They shrink away instead of fading, so they need no sorting.
const CHUNK = 8u;

fn pose(particle: Particle) -> Pose {
    let now = moment(particle);
    let chunk = now.form == CHUNK;
    let roll = now.chance * 40.0 + select(1.5 * now.progress, 9.0 * min(now.progress, 0.6), chunk);
    let yaw = now.chance * 170.0;
    let level = vec3(cos(yaw), 0.0, sin(yaw));
    let x = level * cos(roll) + vec3(0.0, sin(roll), 0.0);
    let z = vec3(-level.z, 0.0, level.x);
    let stretch = select(vec3(1.0), vec3(1.5, 0.45, 0.8), chunk) * max(now.size * (1.0 - smoothstep(0.5, 1.0, now.progress)), 1e-3);
    return Pose(now.position, mat3x3(x * stretch.x, cross(z, x) * stretch.y, z * stretch.z), vec4(now.colour, 1.0));
}

// `normal` is interpolated between twelve shared corners, so its slope gives the flat facet.
fn shade(colour: vec4<f32>, normal: vec3<f32>) -> vec4<f32> {
    let facet = normalize(cross(dpdy(normal), dpdx(normal)));
    let sunlit = saturate(dot(facet, vec3(-0.45, 0.8, 0.4)));
    let glow = saturate(max(colour.r, max(colour.g, colour.b)) - 1.0);
    return vec4(colour.rgb * mix(mix(0.45, 0.7, glow), 1.05, sunlit), 1.0);
}
