//! Random maps, configs and commands.

use bevy::math::{IVec2, Vec2, Vec3Swizzles};
use enfilade::{
    config::{Map, Targeting},
    sim::{Command, Match, PortalColor, direction_of},
};

use crate::kit::{Dice, Stage};

const GUNS: [&str; 3] = ["probe", "lobber", "returner"];
/// The last has any other weapon, or none.
const TURRETS: [&str; 5] = ["probe", "lobber", "returner", "other", "other"];
/// Each may split into or call up only those after it.
const ENEMIES: [&str; 3] = ["walker", "decoy", "dummy"];

/// A stage that loads, and its match.
pub fn stage(dice: &mut Dice, sandbox: bool) -> Match {
    // Some draws wall a gate or a waypoint in, or make a shell that cannot reach.
    std::iter::repeat_with(|| draw(dice, sandbox).try_start().ok())
        .take(1000)
        .flatten()
        .next()
        .expect("a stage that loads")
}

fn draw(dice: &mut Dice, sandbox: bool) -> Stage {
    let size = IVec2::new(5 + dice.below(12) as i32, 4 + dice.below(9) as i32);
    let mut rest = String::new();
    if !sandbox && dice.chance(0.1) {
        rest += &format!(
            "endless = {{ growth = 1.5, obstacles = {} }}\n",
            dice.below(8)
        );
    }
    for _ in 0..dice.below(3) {
        let from = dice.point(size.as_vec2() * 2.0);
        let to = (from + direction_of(dice.between(0.0, 360.0)) * dice.between(1.0, 8.0))
            .clamp(Vec2::ZERO, size.as_vec2() * 2.0);
        rest += &format!(
            "[[walls]]\nfrom = {from}\nto = {to}\nthickness = {}\nportalable = true\n",
            dice.scale(0.1, 2.0)
        );
    }
    for _ in 0..if sandbox { 0 } else { 1 + dice.below(3) } {
        let group = |_| {
            let enemy = dice.pick(&ENEMIES);
            let count = dice.below(9);
            let gate = 1 + dice.below(2);
            format!(
                "{{ enemy = '{enemy}', count = {count}, gate = {gate}, interval = {} }},",
                dice.pick(&[0.0, 0.1, 0.7])
            )
        };
        let groups: String = (0..2).map(group).collect();
        rest += &format!(
            "[[waves]]\ndelay = {}\nreward = {}\ngroups = [{groups}]\n",
            dice.below(4),
            dice.below(50)
        );
    }
    rest += &terrain(dice, size, sandbox);
    let mut stage = Stage::drawn(&map(dice, size), &rest)
        .seed(dice.below(1 << 30) as u64)
        .file("turrets/other.toml", &other_turret(dice))
        .file("statuses/odd.toml", &status(dice));
    if dice.chance(0.3) {
        stage = stage.set("levels.drawn", &format!("modifiers = [{}]", modifier(dice)));
    }
    stage = stage.set(
        "levels.drawn",
        &format!("lives = {}", dice.pick(&[5, 1000, 1000, 1000])),
    );
    for id in GUNS {
        let range = dice.scale(2.0, 30.0);
        let height = dice.scale(0.1, 5.0);
        let keys = format!(
            "cost = {}, fire_range = {range}, scan_range = {}, turn_speed = {}, fire_interval = {}, muzzle_height = {height}, \
             trigger = '{}', recoil = {{ kick = [{}, {}, 0] }}, upgrades = [{{ name = 'Up', cost = 33, scan_range = 40 }}]",
            dice.below(150),
            range * dice.between(0.5, 2.0),
            dice.scale(20.0, 2000.0),
            dice.scale(0.03, 2.0),
            dice.pick(&["any", "target"]),
            dice.pick(&[0, 0, 5, -40]),
            dice.pick(&[0, 3, 30]),
        );
        stage = stage
            .set(&format!("turrets.{id}"), &keys)
            .set(&format!("turrets.{id}.projectile"), &projectile(dice, id));
    }
    for (n, id) in ENEMIES.iter().enumerate() {
        stage = stage.set(&format!("enemies.{id}"), &enemy(dice, ENEMIES.get(n + 1)));
    }
    let hero = format!(
        "speed = {}, radius = {}, return_after = 1",
        dice.scale(3.0, 100.0),
        dice.between(0.1, 0.9)
    );
    let sling = format!(
        "power = {}, angle = {}, radius = {}, bounces = {}, restitution = {}, recharge = 1, fuse = 4",
        dice.scale(1.0, 40.0),
        dice.scale(1.0, 90.0),
        dice.between(0.02, 0.4),
        dice.below(6),
        dice.between(0.0, 1.0)
    );
    let portals = format!(
        "width = {}, cooldown = 0.1",
        dice.pick(&[0.5, 1.8, 2.0, 2.0, 3.8])
    );
    stage
        .set("hero", &hero)
        .set("hero.projectile", &projectile(dice, "hero"))
        .set("sling", &sling)
        .set("portals", &portals)
}

fn map(dice: &mut Dice, size: IVec2) -> String {
    let clutter = f64::from(dice.between(0.0, 0.3));
    let walled = dice.chance(0.7);
    let cell = |n: i32| {
        let column = n % size.x;
        let row = n / size.x;
        match walled && (column % (size.x - 1) == 0 || row % (size.y - 1) == 0) {
            true => dice.pick(&['%', '%', '%', '#']),
            false if dice.chance(clutter) => {
                dice.pick(&['#', '%', '=', '_', '^', '+', 'O', 'O', '~'])
            }
            false => '.',
        }
    };
    let mut cells: Vec<char> = (0..size.x * size.y).map(cell).collect();
    for mark in ['1', '1', '2', 'H', 'C'] {
        cells[(1 + dice.below(size.y as usize - 2)) * size.x as usize
            + 1
            + dice.below(size.x as usize - 2)] = mark;
    }
    cells
        .chunks(size.x as usize)
        .map(|row| row.iter().collect::<String>() + "\n")
        .collect()
}

/// Some of these keys, each with this chance.
fn some(dice: &mut Dice, share: f64, keys: &[String]) -> String {
    keys.iter()
        .filter(|_| dice.chance(share))
        .map(|key| format!(", {key}"))
        .collect()
}

fn terrain(dice: &mut Dice, size: IVec2, sandbox: bool) -> String {
    let cell = |dice: &mut Dice| {
        IVec2::new(
            1 + dice.below(size.x as usize - 2) as i32,
            1 + dice.below(size.y as usize - 2) as i32,
        )
    };
    let mut text = String::new();
    if dice.chance(0.3) {
        text += &format!(
            "[routes.long]\nvia = [{}, {}]\ngates = [1]\n",
            cell(dice),
            cell(dice)
        );
    }
    for at in 0..if sandbox { 0 } else { dice.below(4) } {
        let cells = format!("[{}, {}]", cell(dice), cell(dice));
        let tile = dice.pick(&['#', '%', '.', 'O', '^', '2']);
        text += &format!(
            "[[changes]]\nwave = 1\nat = {}\ncells = {cells}\nbecomes = '{tile}'\n",
            2 * at
        );
    }
    text
}

fn other_turret(dice: &mut Dice) -> String {
    let hit = format!(
        "damage = {}, knockback = {}, statuses = [{{ status = 'odd', seconds = 1 }}]",
        dice.scale(0.1, 30.0),
        dice.pick(&[0, 4])
    );
    let weapon = dice.pick(&[
        format!("beam = {{ {hit}, pierce = 2, chain = 2, forks = 2, ramp = {{ to = 3, seconds = 1 }} }}"),
        format!("beam = {{ {hit} }}\ncharge = 0.2\nskips = ['odd']"),
        format!("projectile = {{ {hit}, kind = 'linear', speed = 30, splash = 2, proximity = 1 }}"),
        format!("pulse = {{ {hit} }}\nburst = {{ shots = 3, interval = 0.05 }}"),
        format!("trap = {{ {hit}, uses = 9, splash = 2 }}"),
        "income = 5\ndetection = 8\naura = { range = 6, statuses = [{ status = 'odd', seconds = 0 }], modifiers = [{ stat = 'fire_rate', multiply = 2 }] }".into(),
    ]);
    format!(
        "name = 'Other'\ncost = 20\nscan_range = 12\nfire_range = 9\nturn_speed = 400\nfire_interval = 0.3\n{weapon}"
    )
}

fn status(dice: &mut Dice) -> String {
    format!(
        "name = 'Odd'\nstacks = {}\ndamage = {}\nmodifiers = [{{ stat = '{}', multiply = {} }}]\nreactions = [{{ with = 'burn', damage = 5, splash = 2, statuses = [{{ status = 'slow', seconds = 1 }}] }}]",
        1 + dice.below(3),
        dice.below(3),
        dice.pick(&["speed", "speed", "damage_taken", "armor"]),
        dice.pick(&[0.0, 0.5, 3.0]),
    )
}

fn modifier(dice: &mut Dice) -> String {
    if dice.chance(0.3) {
        return "{ stat = 'splash', add = 2, through_portal = true }, { gives = { status = 'odd', seconds = 1 } }".into();
    }
    let stat = dice.pick(&[
        "damage",
        "range",
        "count",
        "shot_speed",
        "fire_rate",
        "cost",
        "health",
        "speed",
        "bounty",
        "hero_health",
    ]);
    format!(
        "{{ stat = '{stat}', multiply = {} }}",
        dice.pick(&[0.5, 2.0])
    )
}

fn abilities(dice: &mut Dice) -> String {
    let all = [
        "{ kind = 'blink', distance = 5, interval = 0.7 }",
        "{ kind = 'burrow', above = 0.5, below = 0.5, speed = 2 }",
        "{ kind = 'contact', damage = 50 }",
        "{ kind = 'ranged', damage = 20, range = 15, interval = 0.5 }",
        "{ kind = 'regrow', rate = 0.2, delay = 0.5, into = 'walker' }",
        "{ kind = 'shut_portal', range = 6, seconds = 0.5, interval = 2 }",
        "{ kind = 'stealth', revealed_for = 0.5 }",
    ];
    Vec::from_iter(all.into_iter().filter(|_| dice.chance(0.4))).join(", ")
}

fn projectile(dice: &mut Dice, gun: &str) -> String {
    let flight = match gun {
        "lobber" => format!("angle = {}, lifetime = 6", dice.between(5.0, 75.0)),
        "hero" => format!(
            "kind = '{}', speed = 30, lifetime = 6",
            dice.pick(&["linear", "linear", "boomerang", "parabolic"])
        ),
        _ => format!(
            "speed = {}, lifetime = {}",
            dice.scale(5.0, 3000.0),
            dice.scale(0.1, 3.0)
        ),
    };
    let extras = [
        format!(
            "count = {}, spread = {}",
            1 + dice.below(4),
            dice.scale(1.0, 360.0)
        ),
        format!("splash = {}", dice.scale(0.1, 5.0)),
        format!("pierce = {}", dice.below(5)),
        format!(
            "bounces = {}, restitution = {}",
            dice.below(6),
            dice.between(0.0, 1.0)
        ),
        format!("chain = {}", dice.below(4)),
        format!("homing = {}", dice.scale(10.0, 5000.0)),
        "statuses = [{ status = 'odd', seconds = 2 }]".into(),
        format!("radius = {}", dice.scale(0.01, 1.0)),
        format!("curve = {}", dice.between(-6.0, 6.0)),
        format!("knockback = {}", dice.scale(0.1, 30.0)),
        format!(
            "slow = {{ amount = {}, seconds = 1 }}",
            dice.between(0.0, 0.9)
        ),
        format!(
            "burn = {{ damage = {}, seconds = 1 }}",
            dice.between(0.0, 9.0)
        ),
    ];
    format!(
        "{flight}, damage = {}{}",
        dice.scale(0.05, 30.0),
        some(dice, 0.35, &extras)
    )
}

fn enemy(dice: &mut Dice, young: Option<&&str>) -> String {
    let mut keys = vec![
        format!("altitude = {}", dice.scale(0.5, 9.0)),
        format!("armor = {}", dice.below(5)),
        format!("lives = {}", dice.below(4)),
        "shield = { amount = 20, regeneration = 0.5, delay = 0.5 }".into(),
        "heal = { amount = 5, range = 4 }".into(),
        format!(
            "hunt = {{ range = 12, damage = {}, patience = 4 }}",
            dice.scale(5.0, 500.0)
        ),
        "stun = { range = 5, seconds = 1, interval = 1 }".into(),
        "armor_front = 20, resistances.fire = 1".into(),
        format!("abilities = [{}]", abilities(dice)),
    ];
    if let Some(young) = young {
        let offspring = format!("{{ enemy = '{young}', count = 2 }}");
        keys.extend([
            format!("split = {offspring}"),
            format!("phases = [{{ below = 0.6, speed = 6, shield = 5, summon = {offspring}, altitude = {} }}]", dice.pick(&[0, 0, 2, 8])),
        ]);
    }
    let speed = if dice.chance(0.1) {
        dice.scale(10.0, 200.0)
    } else {
        dice.scale(1.5, 10.0)
    };
    let health = dice.scale(1.0, 300.0);
    let radius = dice.scale(0.05, 2.0);
    let bounty = dice.below(20);
    format!(
        "health = {health}, speed = {speed}, radius = {radius}, bounty = {bounty}{}",
        some(dice, 0.3, &keys)
    )
}

/// Any command, most often one that has a chance of being accepted.
pub fn command(dice: &mut Dice, game: &Match) -> Command {
    let anywhere = dice.point(game.map().extent() + 2.0) - 1.0;
    let hero = game.hero().position.xz();
    let turret = game
        .turrets()
        .get(dice.below(game.turrets().len() + 1))
        .map_or(Map::cell_at(anywhere), |turret| turret.cell);
    let panel = game
        .panels()
        .get(dice.below(game.panels().len() + 1))
        .map_or(anywhere, |panel| panel.face.centre);
    let color = dice.pick(&PortalColor::ALL);
    let portal = game
        .portals()
        .get(color)
        .map_or(anywhere, |portal| portal.centre);
    let odd = Vec2::new(
        dice.pick(&[0.0, 1e-30, 1e12, f32::NAN, f32::INFINITY]),
        dice.pick(&[0.0, -1e12]),
    );
    let toward = dice.pick(&[
        anywhere,
        anywhere,
        anywhere.round(),
        portal,
        portal,
        portal,
        portal,
        hero,
        odd,
    ]);
    match dice.below(22) {
        0 => Command::NextWave,
        1..5 => Command::Build {
            kind: dice.pick(&TURRETS).into(),
            cell: Map::cell_at(anywhere),
        },
        5 => Command::Upgrade {
            cell: turret,
            choice: dice.pick(&[0, 0, 1]),
        },
        6 => Command::Sell { cell: turret },
        7 => Command::Target {
            cell: turret,
            mode: dice.pick(&Targeting::ALL),
        },
        8..11 => Command::Move {
            direction: toward - hero,
        },
        11..13 => Command::Shoot {
            toward,
            seconds: dice.pick(&[None, Some(0.0), Some(0.5)]),
        },
        13 => Command::HoldFire,
        14 => Command::Guard {
            on: dice.chance(0.5),
        },
        15..17 => Command::Sling {
            pull: hero - toward,
        },
        17..20 => Command::Portal {
            color,
            toward: dice.pick(&[panel, panel, panel, toward]),
        },
        _ => Command::Spawn {
            kind: dice.pick(&ENEMIES).into(),
            position: anywhere,
        },
    }
}
