//! The rules of the game. Cells are numbered in reading order.

struct Monster {
    cell: i32,
    health: i32,
    defence: i32,
    reward: i32,
}

/// The output for a well-formed input.
pub fn play(input: &str) -> String {
    let words: Vec<_> = input.split_whitespace().collect();
    let number = |index: usize| words[index].parse::<i32>().unwrap();
    let (height, width) = (number(0) as usize, number(1));
    let grid: Vec<_> = words[2..height + 2].concat().chars().collect();
    let monster_count = number(height + 2) as usize;
    let mut monsters = vec![];
    let mut player = 0;
    for (cell, &symbol) in (0..).zip(&grid) {
        let stat = |line| number(height + 3 + line * monster_count + monsters.len());
        if symbol == 'm' {
            monsters.push(Monster { cell, health: stat(0), defence: stat(1), reward: stat(2) });
        } else if symbol == 'p' {
            player = cell;
        }
    }

    // The level is also the range of a shot, and a tenth of what the next level needs.
    let (mut level, mut experience, mut attack, mut speed) = (1, 0, 5, 1);
    let (mut spent, mut pills, mut overdose_until) = (0, 0, 0);
    for action in &words[height + 4 + 3 * monster_count..] {
        let sober = spent >= overdose_until;
        match *action.as_bytes() {
            [b'w'] => spent += 1,
            [b'c'] if sober && grid[player as usize] == 'g' => break,
            // A teleport.
            [direction] if direction != b'c' => match reach(&grid, width, player, direction, speed)
            {
                Some(cell) if !has_monster(&monsters, cell) => {
                    spent += 1;
                    player = cell;
                }
                _ => {}
            },
            // A shot.
            [b'a', direction] if sober => {
                spent += 3;
                let path = (1..=level).map(|range| reach(&grid, width, player, direction, range));
                for cell in path.take_while(Option::is_some) {
                    for monster in monsters.iter_mut().filter(|monster| Some(monster.cell) == cell)
                    {
                        monster.health -= 0.max(attack - monster.defence);
                        if monster.health <= 0 {
                            experience += monster.reward;
                        }
                    }
                }
                monsters.retain(|monster| monster.health > 0);
            }
            // A pill.
            [b'd', change] if sober => {
                spent += 2;
                speed = 0.max(speed + if change == b'u' { 1 } else { -1 });
                pills += 1;
                if pills % 5 == 0 {
                    overdose_until = spent + 10;
                }
            }
            _ => {}
        }
        while experience >= level * 10 {
            experience -= level * 10;
            attack += level;
            level += 1;
        }
    }

    let mut output = format!("{} {}\n{}\n", level, experience, spent);
    for (cell, symbol) in (0..).zip(grid) {
        output.push(match symbol {
            _ if cell == player => 'p',
            'p' | 'm' if !has_monster(&monsters, cell) => '.',
            _ => symbol,
        });
        if (cell + 1) % width == 0 {
            output += "\n";
        }
    }
    let living: Vec<_> = monsters.iter().map(|monster| monster.health.to_string()).collect();
    if !living.is_empty() {
        output += &(living.join(" ") + "\n");
    }
    output
}

/// The cell `distance` away from `start`, unless it is outside or an obstacle.
fn reach(grid: &[char], width: i32, start: i32, direction: u8, distance: i32) -> Option<i32> {
    let (down, right) = match direction {
        b'u' => (-distance, 0),
        b'd' => (distance, 0),
        b'l' => (0, -distance),
        _ => (0, distance),
    };
    let cell = start + down * width + right;
    let in_row = (0..width).contains(&(start % width + right));
    if in_row && *grid.get(cell as usize)? != '*' { Some(cell) } else { None }
}

fn has_monster(monsters: &[Monster], cell: i32) -> bool {
    monsters.iter().any(|monster| monster.cell == cell)
}
