//! What sets a kind of enemy apart, in words.

use crate::config::{Config, Form};
use crate::game::ui::format::{capitalised, figure};

/// Its armour, by side if that differs.
pub(super) fn armour(form: &Form) -> Option<String> {
    let armor = form.armor;
    if armor.is_even() {
        return (armor.front > 0.0).then(|| format!("armour {}", figure(armor.front)));
    }
    let sides = [
        (armor.front, "front"),
        (armor.side, "sides"),
        (armor.back, "back"),
    ];
    let sides = sides.into_iter().filter(|&(thickness, _)| thickness > 0.0);
    let sides = sides.map(|(thickness, side)| format!("{} {side}", figure(thickness)));
    Some(format!("armour {}", Vec::from_iter(sides).join(", ")))
}

/// Its abilities, resistances, immunities and tags. An ability goes by the word for it in the
/// config, so a new one needs nothing here.
pub(super) fn of(form: &Form, config: &Config) -> Vec<String> {
    let abilities = form.abilities.iter().filter_map(|ability| {
        let word = toml::Value::try_from(ability.kind()).ok()?;
        Some(word.as_str()?.replace('_', " "))
    });
    let resistances = form
        .resistances
        .iter()
        .filter_map(|(kind, &share)| match share {
            1.0.. => Some(format!("immune to {kind}")),
            0.0 => None,
            _ => Some(format!("{:+.0}% {kind} damage", -100.0 * share)),
        });
    let immunities = form.immune.iter().filter_map(|id| {
        let status = config.status(config.status_kind(id)?);
        Some(format!("never {}", status.name.to_lowercase()))
    });
    let plain = [
        (form.flies(), "flies"),
        (!form.targetable, "cannot be aimed at"),
    ];
    let plain = plain
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, words)| words.to_owned());
    let tags = form.tags.iter().map(ToString::to_string);
    let all = plain
        .chain(abilities)
        .chain(resistances)
        .chain(immunities)
        .chain(tags);
    all.map(|words| capitalised(&words)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Override, Sources};

    #[test]
    fn abilities_resistances_and_sides_are_put_into_words() {
        let keys = "{ armor_front = 8, immune = ['slow'], resistances = { fire = 0.25 }, \
                    abilities = [{ kind = 'shut_portal', range = 5, interval = 5 }] }";
        let edit = Override::new("enemies.grunt", keys.parse().unwrap());
        let config = Sources::built_in().with(vec![edit]).load().unwrap();
        let form = config.enemy(config.enemy_kind("grunt").unwrap()).form(0);
        assert_eq!(armour(form).unwrap(), "armour 8 front");
        assert_eq!(
            of(form, &config),
            ["Shut portal", "-25% fire damage", "Never slowed"]
        );
    }
}
