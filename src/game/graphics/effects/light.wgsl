// Flat shapes of light, each cut from a quad. The numbers are those of `Shape`.
const SPARK = 0u;
const STAR = 1u;
const FLARE = 2u;
const RING = 3u;
const HOOP = 4u;
const CROSS = 5u;
const BOLT = 6u;
const AURA = 7u;

fn pose(particle: Particle) -> Pose {
    let now = moment(particle);
    let camera = get_camera_rotation_effect_space();
    let heading = normalize(now.velocity + vec3(1e-4));
    let across = normalize(cross(heading, camera[2]));
    var position = now.position;
    var axes = spun(camera[0], camera[1], select(now.chance * tau, 0.0, now.form == CROSS));
    var opacity = 1.0 - smoothstep(0.55, 1.0, now.progress);
    if now.form == SPARK {
        axes = mat3x3(heading * (1.0 + min(length(now.velocity) * 0.5, 6.0)), -across, camera[2]);
    } else if now.form == FLARE {
        axes = mat3x3(heading * (0.8 + 0.3 * now.chance), across * -0.7, camera[2]);
        position = nearer(particle.position + axes[0] * now.size * 0.45, 0.4);
    } else if now.form == HOOP {
        let side = normalize(cross(heading, vec3(0.01, 1.0, 0.0)));
        axes = mat3x3(side, cross(side, heading), heading);
    } else if now.form == RING || now.form == AURA {
        axes = spun(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, -1.0), now.chance * tau);
        opacity *= 1.0 - now.progress * 0.5;
    } else {
        position = nearer(position, 0.3 + now.size * 0.4);
    }
    return Pose(position, axes * now.size, vec4(now.colour, opacity));
}

fn shade(colour: vec4<f32>, spot: Spot) -> vec4<f32> {
    let p = spot.p;
    let q = abs(p);
    let r = length(p);
    // 1 at the heart of the shape, 0 on its outline.
    var depth = 1.0 - r;
    var heat = 1.0;
    var veil = 0.0;
    if spot.form == STAR {
        depth = max(1.0 - sqrt(q.x) - sqrt(q.y), (0.4 - sqrt(abs(q.x - q.y) * 0.12) - r * 0.5) * 1.2) * 2.0;
    } else if spot.form == FLARE {
        // A long tongue, and a short one to each side.
        let side = vec2(dot(vec2(p.x + 1.0, q.y), vec2(0.8, 0.6)), dot(vec2(p.x + 1.0, q.y), vec2(-0.6, 0.8)));
        depth = max(min((p.x + 1.0) * 0.8, (1.0 - p.x) * 0.32) - q.y, min(side.x * 0.8, (1.15 - side.x) * 0.32) - abs(side.y)) * 2.6;
    } else if spot.form == RING || spot.form == HOOP {
        let width = select(0.045, 0.13, spot.form == HOOP) * (0.25 + colour.a);
        depth = min(1.0 - r, (r - 1.0 + 2.0 * width) * 0.35) / width;
        heat = 0.25;
    } else if spot.form == AURA {
        depth = (0.012 - abs(r - 0.98)) * 8.0;
        veil = 0.3 * smoothstep(0.55, 1.0, r) * step(r, 0.98);
    } else if spot.form == CROSS {
        depth = min(1.0 - max(q.x, q.y), 0.34 - min(q.x, q.y)) * 2.0;
        heat = 0.4;
    } else if spot.form == BOLT {
        depth = 1.0 - q.x * q.x - abs(p.y - (abs(fract(p.x * 1.3) - 0.5) - 0.25) * 1.3) * 7.0;
    }
    // A deeper shade round the edge keeps the shape clear on pale ground.
    let brightest = max(colour.r, max(colour.g, colour.b));
    let hue = colour.rgb / max(brightest, 1e-3);
    let body = mix(hue * hue * min(brightest, 1.0), hue * min(brightest, 1.2), smoothstep(0.1, 0.35, depth));
    let lit = mix(body, vec3(brightest), heat * smoothstep(0.35, 0.65, depth));
    return vec4(lit, colour.a * max(veil, smoothstep(0.0, 0.1, depth)));
}
