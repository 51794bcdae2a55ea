//! The siege: unkillable enemies, one to a cell, walk east past one turret for every twenty of
//! them.

use std::sync::Arc;

use enfilade::{
    config::{Cell, Folder, Map, Source, Sources, Targeting},
    record::Run,
    sim::{PlacedEnemy, PlacedPortal, PlacedTurret, PortalColor, Setup},
};

pub const GUN: &str = "siege-gun";
pub const WALKER_RADIUS: f32 = 0.5;
pub const WALKER_SPEED: f32 = 2.0;
pub const SCAN_RANGE: f32 = 15.0;
pub const FIRE_RANGE: f32 = 25.0;
pub const TURN_SPEED: f32 = 720.0;
pub const FIRE_INTERVAL: f32 = 0.1;
pub const BULLET_SPEED: f32 = 100.0;
pub const BULLET_LIFETIME: f32 = 0.25;
/// Empty columns between the crowd and the core.
const RUN_UP: i32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Open,
    /// The whole crowd starts in a few cells before a wall with a gap of one.
    Gap,
    /// A broken wall on every third column.
    Maze,
}

pub struct Siege {
    pub enemies: usize,
    /// Kinds, taken in turn.
    pub turrets: Vec<String>,
    pub targeting: Option<Targeting>,
    pub portals: bool,
    pub ground: Ground,
}

impl Siege {
    pub fn plain(enemies: usize) -> Self {
        Self {
            enemies,
            turrets: vec![GUN.into()],
            targeting: None,
            portals: false,
            ground: Ground::Open,
        }
    }

    fn cells(&self) -> i32 {
        (self.enemies + self.enemies / 20) as i32
    }

    pub fn side(&self) -> i32 {
        (self.cells() as f32).sqrt().ceil() as i32
    }

    fn tile(&self, Cell { x, y }: Cell) -> char {
        let side = self.side();
        match self.ground {
            _ if x == 0 || y == 0 || x == side + RUN_UP + 1 || y == side + 2 => '%',
            _ if (x, y) == (side + RUN_UP, side / 2 + 1) => 'C',
            _ if (x, y) == (1, side + 1) => '1',
            _ if (x, y) == (2, side + 1) => 'H',
            Ground::Gap if x == side + 1 && y != side / 2 + 1 => '#',
            Ground::Maze if x % 3 == 0 && x < side && y <= side && (x * 7 + y) % 5 < 3 => '#',
            _ => '.',
        }
    }

    pub fn sources(&self) -> Sources {
        let row = |y| {
            (0..self.side() + RUN_UP + 2)
                .map(|x| self.tile(Cell::new(x, y)))
                .chain(['\n'])
                .collect::<String>()
        };
        let map: String = (0..self.side() + 3).map(row).collect();
        let level = format!(
            "name = 'Siege'\ncredits = 1000000\nlives = 1000000\nmap = '''\n{map}'''\n\
             waves = [{{ groups = [{{ enemy = 'siege-walker', count = 1 }}] }}]"
        );
        let gun = format!(
            "name = 'Gun'\ncost = 1\nscan_range = {SCAN_RANGE}\nfire_range = {FIRE_RANGE}\nturn_speed = {TURN_SPEED}\n\
             fire_interval = {FIRE_INTERVAL}\n\
             projectile = {{ kind = 'linear', speed = {BULLET_SPEED}, damage = 1, lifetime = {BULLET_LIFETIME} }}"
        );
        let walker = format!(
            "name = 'Walker'\nhealth = 1e6\nspeed = {WALKER_SPEED}\nradius = {WALKER_RADIUS}"
        );
        let files = [
            (Folder::Levels.file("siege"), level),
            (Folder::Turrets.file(GUN), gun),
            (Folder::Enemies.file("siege-walker"), walker),
        ];
        let mut sources = Sources::built_in();
        sources
            .files
            .extend(files.map(|(name, text)| (name.clone(), Source { name, text })));
        sources
    }

    pub fn setup(&self) -> Setup {
        let side = self.side();
        let mut setup = Setup::default();
        for n in 0..self.cells() {
            let cell = Cell::new(n % side + 1, n / side + 1);
            if n % 21 != 10 {
                let open = if self.tile(cell) == '#' {
                    cell + Cell::X
                } else {
                    cell
                };
                let spread = Map::centre(open) + (cell - open).as_vec2() / 2.0;
                let mouth = Map::centre(Cell::new(side, side / 2 + 1));
                let at = if self.ground == Ground::Gap {
                    mouth + (spread - mouth) * 0.15
                } else {
                    spread
                };
                setup.enemies.push(PlacedEnemy {
                    kind: "siege-walker".into(),
                    at,
                });
            } else if self.tile(cell) == '.' && (self.ground != Ground::Maze || cell.x % 3 == 2) {
                let kind = self.turrets[setup.turrets.len() % self.turrets.len()].clone();
                setup.turrets.push(PlacedTurret {
                    kind,
                    cell,
                    facing: 0.0,
                    upgrade: 0,
                    targeting: self.targeting,
                });
            }
        }
        if self.portals {
            let middle = side as f32 + 1.0;
            let places = [
                (PortalColor::Blue, [middle, 2.0], 180.0),
                (PortalColor::Orange, [2.0, middle], 90.0),
            ];
            setup
                .portals
                .extend(places.map(|(color, at, facing)| PlacedPortal {
                    color,
                    at: at.into(),
                    facing,
                }));
        }
        setup
    }

    pub fn start(&self) -> Run {
        let config = Arc::new(
            self.sources()
                .load()
                .unwrap_or_else(|problems| panic!("{problems}")),
        );
        Run::set_up(config.clone(), &config.levels["siege"], 1, self.setup())
            .unwrap_or_else(|findings| panic!("{:?}", findings[0]))
    }
}
