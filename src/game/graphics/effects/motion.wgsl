// Where a particle is at its age. It is worked out, not stepped, so it is the same at any frame rate.
struct Moment {
    position: vec3<f32>,
    velocity: vec3<f32>,
    colour: vec3<f32>,
    size: f32,
    // From 0 at birth to 1 at death.
    progress: f32,
    // From 0 to 1, fixed for the particle.
    chance: f32,
    form: u32,
}

fn moment(particle: Particle) -> Moment {
    let age = max(particle.age, 0.0);
    let progress = age / particle.lifetime;
    let drag = max(particle.f32x4_0.z, 0.01);
    let kept = exp(-drag * age);
    let fall = vec3(0.0, particle.f32x4_0.w * age, 0.0);
    let eased = 1.0 - (1.0 - progress) * (1.0 - progress) * (1.0 - progress);

    var now: Moment;
    now.position = particle.position + particle.velocity * (1.0 - kept) / drag - fall * age * 0.5;
    now.position.y = max(now.position.y, 0.05);
    now.velocity = particle.velocity * kept - fall;
    now.colour = mix(particle.f32x4_1.xyz, particle.f32x4_2.xyz, smoothstep(0.05, 0.5, progress));
    now.size = mix(particle.f32x4_0.x, particle.f32x4_0.y, eased);
    now.progress = progress;
    now.chance = particle.f32x4_1.w;
    now.form = u32(particle.f32x4_2.w);
    return now;
}

// A particle's quad is stretched along `axes` and centred on `position`.
struct Pose {
    position: vec3<f32>,
    axes: mat3x3<f32>,
    colour: vec4<f32>,
}

fn spun(x: vec3<f32>, y: vec3<f32>, angle: f32) -> mat3x3<f32> {
    return mat3x3(x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle), cross(x, y));
}

// So that a flat shape is not half buried in the ground or in what it strikes.
fn nearer(position: vec3<f32>, metres: f32) -> vec3<f32> {
    return position + normalize(get_camera_position_effect_space() - position) * metres;
}

// A point of a particle's quad, from -1 to 1 each way.
struct Spot {
    p: vec2<f32>,
    form: u32,
    chance: f32,
}

// The fragment stage is told nothing but colour and UV, so the form rides on U and the chance on V.
fn tagged(uv: vec2<f32>, particle: Particle) -> vec2<f32> {
    return uv + 2.0 * vec2(particle.f32x4_2.w, floor(particle.f32x4_1.w * 16.0));
}

fn untagged(uv: vec2<f32>) -> Spot {
    let tags = floor((uv + 0.5) * 0.5);
    return Spot((uv - 2.0 * tags) * vec2(2.0, -2.0) + vec2(-1.0, 1.0), u32(tags.x), tags.y / 16.0);
}
