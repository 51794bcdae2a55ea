// Opaque shapes in flat tones, each cut from a quad. They wear away instead of fading, so they need no sorting.
// The numbers are those of `Shape`.
const FIREBALL = 9u;
const CHUNK = 10u;
const COIN = 11u;
const ICICLE = 12u;

// The colour's alpha carries the particle's progress.
fn pose(particle: Particle) -> Pose {
    let now = moment(particle);
    let camera = get_camera_rotation_effect_space();
    let size = now.size * (1.0 - smoothstep(0.7, 1.0, now.progress) * select(1.0, 0.35, now.form < CHUNK));
    var position = now.position;
    var axes = camera;
    if now.form == CHUNK || now.form == COIN {
        let tumble = now.chance * 40.0 + 14.0 * min(now.progress, 0.7);
        axes = spun(camera[0], camera[1], select(tumble * 0.6, 0.0, now.form == COIN));
        axes[0] *= 0.3 + 0.7 * abs(cos(tumble));
    } else if now.form == ICICLE {
        // Upright on the screen, since from above a true spike would be stubby.
        axes = spun(camera[0], camera[1], -0.6 * dot(normalize(particle.velocity), camera[0]));
        axes[0] *= 0.42;
        position = particle.position + axes[1] * size * 0.42;
    }
    return Pose(nearer(position, size * 0.4), axes * size, vec4(now.colour, now.progress));
}

// Of three overlapping lobes, the place within the one on top: 0 at its middle, 1 at its edge.
fn lobe(spot: Spot) -> vec2<f32> {
    let way = vec2(cos(spot.chance * tau), sin(spot.chance * tau));
    let a = (spot.p + way * 0.2) / 0.72;
    let b = (spot.p - way * 0.46 - vec2(way.y, -way.x) * 0.2) / 0.49;
    let c = (spot.p - way * 0.2 + vec2(way.y, -way.x) * 0.54) / 0.41;
    let nearest = select(a, b, dot(b, b) < dot(a, a));
    return select(nearest, c, dot(c, c) < dot(nearest, nearest));
}

fn shade(colour: vec4<f32>, spot: Spot) -> vec4<f32> {
    let p = spot.p;
    let progress = colour.a;
    let brightest = max(colour.r, max(colour.g, colour.b));
    let shadow = colour.rgb * vec3(0.58, 0.56, 0.68);
    var inside: bool;
    var tone: vec3<f32>;
    if spot.form == CHUNK {
        let shoulder = 0.1 + spot.chance * 0.5;
        let half_width = 0.6 * min((1.0 - p.y) / (1.0 - shoulder), (1.0 + p.y) / (1.0 + shoulder));
        inside = abs(p.x) < half_width;
        tone = select(colour.rgb * 0.4, mix(colour.rgb, vec3(brightest), 0.08), p.x < 0.15 * half_width);
    } else if spot.form == ICICLE {
        let half_width = min((1.0 - p.y) * 0.95, 0.95 + p.y * 0.25);
        inside = abs(p.x) < half_width && p.y > abs(p.x) * 0.25 - 1.0;
        let facet = select(colour.rgb * vec3(0.35, 0.6, 0.7), colour.rgb, p.x < 0.35 * half_width);
        tone = select(facet, mix(colour.rgb, vec3(brightest), 0.7), p.x < -0.35 * half_width);
    } else if spot.form == COIN {
        let hexagon = max(abs(p.x), abs(p.x) * 0.5 + abs(p.y) * 0.866);
        inside = hexagon < 0.85;
        tone = colour.rgb * select(vec3(1.0, 1.15, 2.0), vec3(0.62, 0.45, 0.3), hexagon > 0.68 || abs(p.x) + abs(p.y) < 0.3);
    } else {
        let place = lobe(spot);
        let bitten = distance(p, vec2(spot.chance - 0.5, -0.85)) < smoothstep(0.5, 1.05, progress) * 1.9;
        inside = dot(place, place) < 1.0 && !bitten;
        let from_sun = distance(place, vec2(-0.2, 0.32));
        tone = select(colour.rgb, shadow, from_sun > 0.98);
        if spot.form == FIREBALL {
            // Bands of heat close in on the heart as it cools, and the skin chars.
            let heat = 1.3 - distance(mix(place, p, 0.45), vec2(-0.25, 0.45)) * 0.8 - progress * 1.25;
            let deep = colour.rgb * colour.rgb / max(brightest, 1e-3);
            let skin = mix(mix(deep, colour.rgb, 0.3), deep * 0.1 + 0.03, smoothstep(0.35, 0.85, progress));
            tone = select(skin, colour.rgb, heat > -0.05) * select(1.0, 0.6, from_sun > 1.05);
            tone = select(tone, sqrt(colour.rgb * brightest) * vec3(1.0, 1.15, 0.7), heat > 0.25);
            tone = select(tone, vec3(1.0, 0.95, 0.7) * brightest, heat > 0.6);
        }
    }
    if !inside {
        discard;
    }
    return vec4(tone, 1.0);
}
