//! The statement followed word for word, on a board of tiles, to test the solver against.

use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Empty,
    Goal,
    Obstacle,
    /// Health, defence and experience.
    Monster([usize; 3]),
}

fn draw(tiles: &[Vec<Tile>], player: (usize, usize)) -> String {
    let mut text = String::new();
    for (y, row) in tiles.iter().enumerate() {
        text.extend(row.iter().enumerate().map(|(x, tile)| match tile {
            _ if (y, x) == player => 'p',
            Tile::Empty => '.',
            Tile::Goal => 'g',
            Tile::Obstacle => '*',
            Tile::Monster(_) => 'm',
        }));
        text.push('\n');
    }
    text
}

fn stats(tiles: &[Vec<Tile>], which: usize) -> Vec<String> {
    let stat = |tile: &Tile| match tile {
        Tile::Monster(stats) => Some(stats[which].to_string()),
        _ => None,
    };
    tiles.iter().flatten().filter_map(stat).collect()
}

fn simulate(mut tiles: Vec<Vec<Tile>>, mut player: (usize, usize), actions: &[&str]) -> String {
    let mut attack = 5usize;
    let mut range = 1;
    let mut speed = 1usize;
    let mut level = 1;
    let mut experience = 0;
    let mut need = 10;
    let mut points = 0;
    let mut pills = 0;
    let mut overdose_left = 0usize;
    for &action in actions {
        let (height, width) = (tiles.len(), tiles[0].len());
        let towards = |cells: usize| {
            let (y, x) = player;
            let target = match &action[action.len() - 1..] {
                "u" => (y.checked_sub(cells)?, x),
                "d" => (y + cells, x),
                "l" => (y, x.checked_sub(cells)?),
                _ => (y, x + cells),
            };
            if target.0 < height && target.1 < width { Some(target) } else { None }
        };
        let cost = match action {
            "w" => 1,
            "u" | "d" | "l" | "r" => match towards(speed) {
                Some((y, x)) if matches!(tiles[y][x], Tile::Empty | Tile::Goal) => {
                    player = (y, x);
                    1
                }
                _ => 0,
            },
            _ if overdose_left > 0 => 0,
            "c" if tiles[player.0][player.1] == Tile::Goal => break,
            "c" => 0,
            "du" | "dd" => {
                speed = if action == "du" { speed + 1 } else { speed.saturating_sub(1) };
                pills += 1;
                2
            }
            _ => {
                for (y, x) in (1..=range).map_while(towards) {
                    if tiles[y][x] == Tile::Obstacle {
                        break;
                    } else if let Tile::Monster([health, defence, reward]) = tiles[y][x] {
                        let left = health.saturating_sub(attack.saturating_sub(defence));
                        tiles[y][x] = Tile::Monster([left, defence, reward]);
                        if left == 0 {
                            tiles[y][x] = Tile::Empty;
                            experience += reward;
                        }
                    }
                }
                3
            }
        };
        points += cost;
        overdose_left = overdose_left.saturating_sub(cost);
        if pills == 5 {
            pills = 0;
            overdose_left = 10;
        }
        while experience >= need {
            experience -= need;
            attack += level;
            range += 1;
            need += 10;
            level += 1;
        }
    }
    let living = stats(&tiles, 0).join(" ");
    let end = if living.is_empty() { "" } else { "\n" };
    format!("{level} {experience}\n{points}\n{}{living}{end}", draw(&tiles, player))
}

#[test]
fn the_solver_agrees_with_a_plain_simulation() {
    let mut random = Random(4);
    let styles = [&super::ACTIONS[..], &super::ACTIONS[..9], &["du", "dd", "w", "r", "ar", "c"]];
    let mut levelled_up = 0;
    for round in 0..5000 {
        let (height, width) = (3 + random.below(4), 3 + random.below(4));
        let toughest = [3, 10, 50][random.below(3)];
        let mut inside = vec![Tile::Goal, Tile::Empty, Tile::Monster([1, 1, 1])];
        inside.resize_with(height * width, || match random.below(8) {
            0 => Tile::Obstacle,
            1..4 => Tile::Monster([toughest, toughest, 50].map(|most| 1 + random.below(most))),
            _ => Tile::Empty,
        });
        random.shuffle(&mut inside);
        let start = inside.iter().position(|&tile| tile == Tile::Empty).unwrap();
        let player = (1 + start / width, 1 + start % width);
        let mut tiles = vec![vec![Tile::Obstacle; width + 2]; height + 2];
        for (row, cells) in tiles[1..].iter_mut().zip(inside.chunks(width)) {
            row[1..=width].copy_from_slice(cells);
        }
        let style = styles[round % 3];
        let actions: Vec<_> = (0..50).map(|_| style[random.below(style.len())]).collect();

        let monsters = [0, 1, 2].map(|which| stats(&tiles, which).join(" ")).join("\n");
        let grid = draw(&tiles, player);
        let count = stats(&tiles, 0).len();
        let size = format!("{} {}", height + 2, width + 2);
        let input = format!("{size}\n{grid}{count}\n{monsters}\n50\n{}\n", actions.join(" "));
        let expected = simulate(tiles, player, &actions);
        assert_eq!(super::rules::play(&input), expected, "{input}");
        levelled_up += usize::from(!expected.starts_with("1 "));
    }
    assert!(levelled_up > 1000);
}
