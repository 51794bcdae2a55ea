// Starts one particle of a spray, whose rows are laid out by `Spray::pack`.
fn launch(spray: array<vec4<f32>, 6>, counter: u32) -> Particle {
    let radius = spray[5].x;
    let loft = spray[5].y;
    // A particle that is alone, such as a ring, is exactly as its spray says.
    let vary = frand3() * select(0.0, 1.0, spray[5].z > 1.0);

    // Steps of the golden angle go all round, where chance alone would leave a lopsided clump.
    let turn = f32(counter % 987u) * 2.39996 + frand() * 0.6;
    let rise = (frand() * 2.0 - 1.0) * loft;
    let flat = sqrt(max(0.0, 1.0 - rise * rise));
    let outward = vec3(cos(turn) * flat, rise, sin(turn) * flat);

    var particle = Particle();
    particle.position = spray[0].xyz + outward * radius;
    particle.velocity = spray[1].xyz * (1.0 - 0.6 * vary.x) + outward * spray[1].w * (1.0 - 0.65 * vary.y);
    particle.lifetime = spray[3].w * (1.0 - 0.4 * vary.z);
    // The update pass ages it by a frame before it is first drawn; on a slow renderer that would be the whole of a flash.
    particle.age = frand() * min(sim_params.delta_time, 0.3 * particle.lifetime) - sim_params.delta_time;
    particle.f32x4_0 = vec4(spray[2].xy * (1.0 - 0.45 * vary.z), spray[2].zw);
    particle.f32x4_1 = vec4(spray[3].xyz, frand());
    particle.f32x4_2 = spray[4];
    return particle;
}
