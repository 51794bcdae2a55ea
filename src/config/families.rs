//! Refuses enemies whose offspring never end, or are too many.

use super::{EnemyDef, Finding, Findings, Folder, index_of, limits};

#[derive(Clone, Copy)]
enum Family {
    Unseen,
    Counting,
    Counted(u64),
}

/// `enemies` is in order of id.
pub(super) fn check(enemies: &[EnemyDef], findings: &mut Findings) {
    let mut families = vec![Family::Unseen; enemies.len()];
    for index in 0..enemies.len() {
        count_descendants(index, enemies, &mut families, findings);
    }
}

/// `None` for an enemy that is being counted already, and so is its own descendant.
fn count_descendants(
    index: usize,
    enemies: &[EnemyDef],
    families: &mut [Family],
    findings: &mut Findings,
) -> Option<u64> {
    match families[index] {
        Family::Counted(descendants) => return Some(descendants),
        Family::Counting => return None,
        Family::Unseen => families[index] = Family::Counting,
    }
    let parent = &enemies[index];
    let mut descendants = 0;
    for (inside, offspring) in parent.offspring() {
        let Some(child) = index_of(enemies, &offspring.enemy, |enemy| &enemy.id) else {
            continue;
        };
        let below = count_descendants(child, enemies, families, findings);
        let cause = match below.map(|below| descendants + u64::from(offspring.count) * (1 + below))
        {
            Some(total) if total <= limits::DESCENDANTS => {
                descendants = total;
                continue;
            }
            Some(total) => format!(
                "`{}` becomes {total} enemies, past the limit of {}",
                parent.id,
                limits::DESCENDANTS
            ),
            None => format!(
                "`{}` splits for ever: `{}` leads back to it",
                parent.id, offspring.enemy
            ),
        };
        findings.push(Finding::error(
            Folder::Enemies.key(&parent.id).join(inside),
            cause,
        ));
    }
    families[index] = Family::Counted(descendants);
    Some(descendants)
}
