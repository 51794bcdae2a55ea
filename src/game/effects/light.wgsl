// Flat shapes of light, each cut from a quad. The numbers are those of `Form`.
const SPARK = 0u;
const STAR = 1u;
const FLARE = 2u;
const RING = 3u;
const HOOP = 4u;
const CROSS = 5u;
const BOLT = 6u;

fn spun(x: vec3<f32>, y: vec3<f32>, angle: f32) -> mat3x3<f32> {
    return mat3x3(x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle), cross(x, y));
}

fn pose(particle: Particle) -> Pose {
    let now = moment(particle);
    let camera = get_camera_rotation_effect_space();
    let heading = normalize(now.velocity + vec3(1e-4));
    let across = normalize(cross(heading, camera[2]));
    var position = now.position;
    var axes = spun(camera[0], camera[1], select(now.chance * tau, 0.0, now.form == CROSS));
    var opacity = 1.0 - smoothstep(0.55, 1.0, now.progress);
    if now.form == SPARK {
        axes = mat3x3(heading * (1.0 + min(length(now.velocity) * 0.5, 6.0)), across, camera[2]);
    } else if now.form == FLARE {
        axes = mat3x3(heading, across * 0.5, camera[2]);
        position = particle.position + heading * now.size * 0.5;
    } else if now.form == HOOP {
        let side = normalize(cross(heading, vec3(0.01, 1.0, 0.0)));
        axes = mat3x3(side, cross(side, heading), heading);
    } else if now.form == RING {
        axes = spun(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), now.chance * tau);
        opacity *= 1.0 - now.progress * 0.5;
    } else if now.form == STAR || now.form == BOLT {
        // Nearer the camera, so that it is not half buried in what it strikes.
        position += normalize(get_camera_position_effect_space() - position) * 0.6;
    }
    return Pose(position, axes * now.size, vec4(now.colour, opacity));
}

// The fragment stage is told nothing but colour and UV, so the form rides on U.
fn tagged(uv: vec2<f32>, particle: Particle) -> vec2<f32> {
    return vec2(uv.x + 2.0 * particle.f32x4_2.w, uv.y);
}

fn shade(colour: vec4<f32>, uv: vec2<f32>) -> vec4<f32> {
    let form = u32((uv.x + 0.5) * 0.5);
    let p = vec2(uv.x - 2.0 * f32(form), uv.y) * 2.0 - 1.0;
    let q = abs(p);
    let r = length(p);
    // 1 at the heart of the shape, 0 on its outline.
    var depth = 1.0 - r;
    var heat = 1.0;
    if form == STAR {
        depth = max(1.0 - sqrt(q.x) - sqrt(q.y), 0.42 - r) * 2.0;
    } else if form == FLARE {
        depth = min((p.x + 1.0) * 2.0, (1.0 - p.x) * 0.62) - q.y;
    } else if form == RING || form == HOOP {
        let width = select(0.07, 0.15, form == HOOP) * (0.25 + colour.a);
        depth = min(1.0 - r, (r - 1.0 + 2.0 * width) * 0.35) / width;
        heat = 0.3;
    } else if form == CROSS {
        depth = min(1.0 - max(q.x, q.y), 0.34 - min(q.x, q.y)) * 2.0;
        heat = 0.4;
    } else if form == BOLT {
        depth = 1.0 - q.x * q.x - abs(p.y - (abs(fract(p.x * 1.3) - 0.5) - 0.25) * 1.3) * 7.0;
    }
    let white_hot = vec3(max(colour.r, max(colour.g, colour.b)));
    return vec4(mix(colour.rgb, white_hot, heat * smoothstep(0.3, 0.65, depth)), colour.a * smoothstep(0.0, 0.12, depth));
}
