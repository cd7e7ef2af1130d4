//! The rules of the game.

/// A row and a column.
type Square = (i32, i32);

struct Monster {
    place: Square,
    health: i32,
    defence: i32,
    reward: i32,
}

struct Stage {
    /// As it was at the start. Only its obstacles and its goal still hold.
    grid: Vec<Vec<char>>,
    player: Square,
    monsters: Vec<Monster>,
    /// It is also the range of a shot, and a tenth of what the next level needs.
    level: i32,
    experience: i32,
    attack: i32,
    speed: i32,
    spent: i32,
    pills: i32,
    /// What will have been spent when the overdose ends.
    sober_at: i32,
}

/// The output for a well-formed input.
pub fn play(input: &str) -> String {
    let words: Vec<_> = input.split_whitespace().collect();
    let (mut stage, actions) = parse(&words);
    for action in actions {
        let is_sober = stage.spent >= stage.sober_at;
        match *action.as_bytes() {
            [b'w'] => stage.spent += 1,
            [direction @ (b'u' | b'd' | b'l' | b'r')] => stage.teleport(direction),
            _ if !is_sober => {}
            [b'a', direction] => stage.shoot(direction),
            [b'd', change] => stage.take_pill(if change == b'u' { 1 } else { -1 }),
            [b'c'] if stage.terrain(stage.player) == 'g' => break,
            _ => {}
        }
    }
    stage.describe()
}

/// The stage at the start, and the actions.
fn parse<'a>(words: &'a [&str]) -> (Stage, &'a [&'a str]) {
    let (rows, rest) = words[2..].split_at(words[0].parse().unwrap());
    let count: usize = rest[0].parse().unwrap();
    let (mut player, mut monsters) = ((0, 0), Vec::new());
    for (row, symbols) in (0..).zip(rows) {
        for (column, symbol) in (0..).zip(symbols.chars()) {
            let place = (row, column);
            if symbol == 'p' {
                player = place;
            } else if symbol == 'm' {
                let [health, defence, reward] =
                    [0, 1, 2].map(|line| rest[1 + line * count + monsters.len()].parse().unwrap());
                monsters.push(Monster { place, health, defence, reward });
            }
        }
    }
    let stage = Stage {
        grid: rows.iter().map(|row| row.chars().collect()).collect(),
        player,
        monsters,
        level: 1,
        experience: 0,
        attack: 5,
        speed: 1,
        spent: 0,
        pills: 0,
        sober_at: 0,
    };
    (stage, &rest[2 + 3 * count..])
}

impl Stage {
    fn teleport(&mut self, direction: u8) {
        let target = self.ahead(direction, self.speed);
        if self.terrain(target) != '*' && !self.has_monster(target) {
            self.spent += 1;
            self.player = target;
        }
    }

    fn shoot(&mut self, direction: u8) {
        self.spent += 3;
        for distance in 1..=self.level {
            let target = self.ahead(direction, distance);
            if self.terrain(target) == '*' {
                break;
            }
            for monster in self.monsters.iter_mut().filter(|monster| monster.place == target) {
                monster.health -= 0.max(self.attack - monster.defence);
                if monster.health <= 0 {
                    self.experience += monster.reward;
                }
            }
        }
        self.monsters.retain(|monster| monster.health > 0);
        while self.experience >= self.level * 10 {
            self.experience -= self.level * 10;
            self.attack += self.level;
            self.level += 1;
        }
    }

    fn take_pill(&mut self, change: i32) {
        self.spent += 2;
        self.speed = 0.max(self.speed + change);
        self.pills += 1;
        if self.pills % 5 == 0 {
            self.sober_at = self.spent + 10;
        }
    }

    fn ahead(&self, direction: u8, distance: i32) -> Square {
        let (row, column) = self.player;
        match direction {
            b'u' => (row - distance, column),
            b'd' => (row + distance, column),
            b'l' => (row, column - distance),
            _ => (row, column + distance),
        }
    }

    /// Outside the grid, all is obstacle.
    fn terrain(&self, (row, column): Square) -> char {
        *self.grid.get(row as usize).and_then(|row| row.get(column as usize)).unwrap_or(&'*')
    }

    fn has_monster(&self, place: Square) -> bool {
        self.monsters.iter().any(|monster| monster.place == place)
    }

    fn describe(&self) -> String {
        let mut output = format!("{} {}\n{}\n", self.level, self.experience, self.spent);
        for (row, symbols) in (0..).zip(&self.grid) {
            for (column, &symbol) in (0..).zip(symbols) {
                output.push(match symbol {
                    _ if (row, column) == self.player => 'p',
                    'p' | 'm' if !self.has_monster((row, column)) => '.',
                    _ => symbol,
                });
            }
            output += "\n";
        }
        let living: Vec<_> =
            self.monsters.iter().map(|monster| monster.health.to_string()).collect();
        if !living.is_empty() {
            output += &(living.join(" ") + "\n");
        }
        output
    }
}
