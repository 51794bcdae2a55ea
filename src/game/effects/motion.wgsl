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

// A particle's mesh is stretched along `axes` and centred on `position`.
struct Pose {
    position: vec3<f32>,
    axes: mat3x3<f32>,
    colour: vec4<f32>,
}
