// The game's one material: vertex colours, a sun, sky light, a rim and a glow.
// `src/game/graphics/render/pipelines.rs` prepends `const SHADOW_MAP: bool` and pairs the entry points.

struct Scene {
    clip_from_world: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    seconds: f32,
    to_sun: vec3<f32>,
    glow: f32,
    sun: vec3<f32>,
    hostile_shift: f32,
    sky: vec3<f32>,
    shadow_texel: f32,
    bounce: vec4<f32>,
    rim: vec4<f32>,
    haze: vec4<f32>,
    stain: vec4<f32>,
    lamp: vec4<f32>,
    // The corner of the baked ground, and one over its size.
    baked: vec4<f32>,
    // Half the size of the playing field, whose corner is the origin, and two over the size of the view in pixels.
    field: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var baked: texture_2d<f32>;
@group(1) @binding(1) var baked_sampler: sampler;
@group(1) @binding(2) var shadow_map: texture_depth_2d;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) place: vec4<f32>,
    @location(5) rotation: vec4<f32>,
    @location(6) scale: vec4<f32>,
    @location(7) tint: vec4<f32>,
    @location(8) wash: vec4<f32>,
}

const TAU: f32 = 6.2831853;

fn rotate(q: vec4<f32>, v: vec3<f32>) -> vec3<f32> {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn placed(v: Vertex, local: vec3<f32>) -> vec3<f32> {
    return v.place.xyz + rotate(v.rotation, local);
}

fn clip(world: vec3<f32>) -> vec4<f32> {
    return scene.clip_from_world * vec4(world, 1.0);
}

// A smooth wave of period 1 that is cheaper than `sin` on a software renderer.
fn wave(turns: f32) -> f32 {
    let x = fract(turns) * 2.0 - 1.0;
    return 4.0 * x * (abs(x) - 1.0);
}

// Legs stride where the gait (`scale.w`) is positive, and wings beat where it is negative.
fn posed(v: Vertex) -> vec3<f32> {
    let turns = v.place.w + v.uv.y;
    let stride = max(v.scale.w, 0.0) * v.uv.x;
    let beat = max(-v.scale.w, 0.0) * v.uv.x;
    let swing = wave(turns);
    let moved = vec3(0.0, max(wave(turns + 0.25), 0.0) * stride * 0.13 + swing * beat * 0.28, -swing * stride * 0.2);
    return placed(v, (v.position + moved) * v.scale.xyz);
}

// A block grows by `place.w` each way along X and `scale.w` along Z, and keeps the size of its bevels.
fn lengthened(v: Vertex) -> vec3<f32> {
    let side = clamp(v.position * 100.0, vec3(-1.0), vec3(1.0));
    return placed(v, v.position * v.scale.xyz + side * vec3(v.place.w, 0.0, v.scale.w));
}

// The land fades into the theme's haze with distance from the field.
fn haze(world: vec3<f32>) -> f32 {
    let outside = max(abs(world.xz - scene.field.xy) - scene.field.xy, vec2(0.0));
    return smoothstep(0.0, 1.0, length(outside) * scene.haze.w);
}

// The corners of the view sink into the haze, which keeps the eye on the fight.
fn framed(colour: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    let from_centre = pixel * scene.field.zw - 1.0;
    let edge = dot(from_centre, from_centre) * 0.5;
    return mix(colour, colour * 0.25 + scene.haze.rgb * 0.25, edge * (0.3 + 0.5 * edge));
}

fn sunlit(world: vec3<f32>) -> f32 {
    let at = (scene.shadow_from_world * vec4(world, 1.0)).xyz;
    let uv = at.xy * vec2(0.5, -0.5) + 0.5;
    let d = scene.shadow_texel;
    let seen = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(d, 0.4 * d), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(-0.4 * d, d), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(-d, -0.4 * d), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(0.4 * d, -d), at.z);
    return max(seen * 0.25, smoothstep(0.92, 1.0, max(abs(at.x), abs(at.y))));
}

// ---- Models ----

struct Lit {
    @builtin(position) clip: vec4<f32>,
    @location(0) shaded: vec4<f32>,
    @location(1) sun: vec3<f32>,
    @location(2) world: vec3<f32>,
}

// Faces are flat, so lighting each vertex looks the same as lighting each pixel and costs far less.
fn light(v: Vertex, world: vec3<f32>, albedo: vec3<f32>) -> Lit {
    let normal = normalize(rotate(v.rotation, v.normal / v.scale.xyz));
    let edge = 1.0 - abs(dot(normal, normalize(scene.eye - world)));
    let ambient = mix(scene.bounce.rgb, scene.sky, normal.y * 0.5 + 0.5);
    let plain = albedo * ambient + scene.rim.rgb * (edge * edge * edge) * (0.25 + albedo);
    let shaded = mix(mix(albedo * scene.glow, plain, v.colour.a), v.wash.rgb, v.wash.a);
    let sun = albedo * scene.sun * (max(dot(normal, scene.to_sun), 0.0) * v.colour.a * (1.0 - v.wash.a));
    let far = haze(world);
    return Lit(clip(world), vec4(mix(shaded, scene.haze.rgb, far), v.tint.a), sun * (1.0 - far), world + normal * 0.07);
}

@vertex
fn model(v: Vertex) -> Lit {
    let albedo = v.colour.rgb * v.tint.rgb;
    // The colour-blind palette turns the reds of whatever has a gait to yellow.
    let red = max(albedo.r - 1.5 * albedo.g, 0.0) * scene.hostile_shift * abs(sign(v.scale.w));
    return light(v, posed(v), vec3(albedo.r + 0.15 * red, albedo.g + 0.8 * red, albedo.b * (1.0 - min(2.0 * red, 0.9))));
}

@vertex
fn block(v: Vertex) -> Lit {
    return light(v, lengthened(v), v.colour.rgb * v.tint.rgb);
}

@fragment
fn lit(in: Lit) -> @location(0) vec4<f32> {
    var sun = in.sun;
    if SHADOW_MAP {
        sun *= sunlit(in.world);
    }
    return vec4(framed(in.shaded.rgb + sun, in.clip.xy), 1.0) * in.shaded.a;
}

@vertex
fn block_caster(v: Vertex) -> @builtin(position) vec4<f32> {
    return scene.shadow_from_world * vec4(lengthened(v), 1.0);
}

@vertex
fn model_caster(v: Vertex) -> @builtin(position) vec4<f32> {
    return scene.shadow_from_world * vec4(posed(v), 1.0);
}

// ---- Flat colour: silhouettes, rings, arrows, beams ----

struct Flat {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn silhouette(v: Vertex) -> Flat {
    let up = rotate(v.rotation, v.normal).y;
    return Flat(clip(posed(v)), vec4(v.tint.rgb * (0.65 + 0.35 * up), 1.0) * v.tint.a);
}

// The normal widens a line by `place.w` metres whatever its scale; `scale.w` is how much it adds light rather than covers.
// A streak runs from the tint at its tail to the wash at its head.
@vertex
fn mark(v: Vertex) -> Flat {
    let colour = v.colour * mix(v.tint, v.wash, v.uv.x);
    let world = placed(v, v.position * v.scale.xyz + v.normal * v.place.w);
    return Flat(clip(world), vec4(colour.rgb, 1.0 - v.scale.w) * colour.a);
}

@fragment
fn plain(in: Flat) -> @location(0) vec4<f32> {
    return in.colour;
}

// ---- Shapes worked out for each pixel of a square ----

struct Square {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) tint: vec4<f32>,
    @location(2) @interpolate(flat) values: vec4<f32>,
}

@vertex
fn square(v: Vertex) -> Square {
    let world = placed(v, v.position * v.scale.xyz);
    return Square(clip(world), v.position.xz, v.tint, vec4(v.place.w, v.scale.w, v.scale.xz));
}

// A blob shadow or a pool of light. The first value hardens its edge.
@fragment
fn soft(in: Square) -> @location(0) vec4<f32> {
    let inside = saturate((1.0 - dot(in.at, in.at)) * (1.0 + in.values.x));
    return vec4(in.tint.rgb, 1.0 - in.values.y) * (in.tint.a * inside * inside);
}

// Health from the left, with the shield as a strip above it.
@fragment
fn bar(in: Square) -> @location(0) vec4<f32> {
    let inner = in.at / (1.0 - 0.36 * in.values.w / in.values.zw);
    let along = inner.x * 0.5 + 0.5;
    var colour = select(vec3(0.035, 0.03, 0.05), in.tint.rgb, along < in.values.x);
    colour = select(colour, vec3(0.75, 0.9, 1.0), along < in.values.y && inner.y < 0.0);
    return vec4(select(vec3(0.008, 0.008, 0.016), colour, max(abs(inner.x), abs(inner.y)) < 1.0), 1.0) * in.tint.a;
}

// A rounded doorway with a bright lip. The first value is 1 once its twin is open and it swirls.
@fragment
fn portal(in: Square) -> @location(0) vec4<f32> {
    let squared = in.at * in.at;
    let radius = mix(length(in.at), sqrt(length(squared)), 0.6) * 1.12;
    let turn = atan2(in.at.y, in.at.x) / TAU;
    let arms = wave(turn * 3.0 + radius * 1.7 + scene.seconds * 0.9) * 0.6 + wave(turn * 5.0 + radius * 3.1 + scene.seconds * 1.3) * 0.4;
    let swirl = smoothstep(-0.2, 0.7, arms) * in.values.x;
    let lip = 1.0 - smoothstep(0.0, 0.14, abs(radius - 0.93 + 0.012 * arms));
    let depth = 0.06 + radius * radius * (0.3 + 0.9 * swirl) + 0.12 * swirl;
    let colour = in.tint.rgb * (depth + lip * 1.3) + vec3(lip * lip * lip * 0.55);
    return vec4(colour, 1.0) * ((1.0 - smoothstep(0.98, 1.12, radius)) * in.tint.a);
}

// ---- The ground ----

struct Ground {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    // Its alpha is the haze.
    @location(1) albedo: vec4<f32>,
    // How strongly the seams show, and how squarely the sun falls.
    @location(2) @interpolate(flat) pattern: vec2<f32>,
}

@vertex
fn land(v: Vertex) -> Ground {
    let world = placed(v, v.position * v.scale.xyz);
    let pattern = vec2(v.place.w, max(dot(rotate(v.rotation, v.normal), scene.to_sun), 0.0));
    return Ground(clip(world), world, vec4(v.colour.rgb * v.tint.rgb, haze(world)), pattern);
}

@fragment
fn ground(in: Ground) -> @location(0) vec4<f32> {
    // Baked: red is sunlight, green is open sky, blue is wear and alpha is lamplight.
    let light = textureSampleLevel(baked, baked_sampler, (in.world.xz - scene.baked.xy) * scene.baked.zw, 0.0);
    let sharp = 1.0 / (fwidth(in.world.z) + 0.004);
    let across = fract(in.world.xz * 0.5) * 2.0;
    let seam = saturate((0.03 - min(min(across.x, across.y), 2.0 - max(across.x, across.y))) * sharp + 0.5);
    // A pale bevel on two sides makes each plate stand proud.
    let bevel = saturate((0.09 - min(across.x, 2.0 - across.y)) * sharp + 0.5) * (1.0 - seam);
    let worn = saturate((light.b - 0.58) * 25.0) * 0.35 + light.b * 0.65;
    let albedo = mix(in.albedo.rgb, in.albedo.rgb * scene.stain.rgb, worn) * (1.0 + (0.4 * bevel - seam) * in.pattern.x);

    var sun = light.r;
    if SHADOW_MAP {
        sun = sunlit(in.world + vec3(0.0, 0.04, 0.0));
    }
    let colour = albedo * ((scene.sky + scene.sun * (sun * in.pattern.y)) * light.g + scene.lamp.rgb * (light.a * 1.5));
    return vec4(framed(mix(colour, scene.haze.rgb, in.albedo.a), in.clip.xy), 1.0);
}
