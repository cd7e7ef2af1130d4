//! The rules of the game. Cells are numbered in reading order.

struct Monster {
    cell: i32,
    health: i32,
    defence: i32,
    experience: i32,
}

struct Game {
    /// The grid as it started.
    grid: Vec<char>,
    width: i32,
    /// Only the living.
    monsters: Vec<Monster>,
    player: i32,
    attack: i32,
    speed: i32,
    /// Also the range of a shot, and a tenth of the experience that the next level needs.
    level: i32,
    experience: i32,
    pills: i32,
    spent: i32,
    /// OVERDOSE lasts while fewer points than this have been spent.
    sober_at: i32,
}

/// The output for a well-formed input.
pub fn play(input: &str) -> String {
    let words: Vec<_> = input.split_whitespace().collect();
    let number = |index: usize| words[index].parse::<i32>().unwrap();
    let height = number(0) as usize;
    let count = number(height + 2) as usize;
    let mut game = Game {
        grid: words[2..height + 2].concat().chars().collect(),
        width: number(1),
        monsters: vec![],
        player: 0,
        attack: 5,
        speed: 1,
        level: 1,
        experience: 0,
        pills: 0,
        spent: 0,
        sober_at: 0,
    };
    for (cell, &symbol) in (0..).zip(&game.grid) {
        let stat = |line| number(height + 3 + line * count + game.monsters.len());
        if symbol == 'm' {
            let monster = Monster { cell, health: stat(0), defence: stat(1), experience: stat(2) };
            game.monsters.push(monster);
        } else if symbol == 'p' {
            game.player = cell;
        }
    }

    for action in &words[height + 4 + 3 * count..] {
        let sober = game.spent >= game.sober_at;
        match action.as_bytes() {
            b"w" => game.spent += 1,
            b"c" if sober && game.grid[game.player as usize] == 'g' => break,
            [b'a', direction] if sober => game.shoot(*direction),
            b"du" if sober => game.take_pill(1),
            b"dd" if sober => game.take_pill(-1),
            [direction] if *direction != b'c' => game.teleport(*direction),
            _ => {}
        }
        game.level_up();
    }
    game.report()
}

impl Game {
    /// The cell `distance` away from the player, unless it is outside or an obstacle.
    fn reach(&self, direction: u8, distance: i32) -> Option<i32> {
        let (down, right) = match direction {
            b'u' => (-distance, 0),
            b'd' => (distance, 0),
            b'l' => (0, -distance),
            _ => (0, distance),
        };
        let cell = self.player + down * self.width + right;
        let inside = (0..self.width).contains(&(self.player % self.width + right));
        Some(cell).filter(|_| inside && self.grid.get(cell as usize).unwrap_or(&'*') != &'*')
    }

    fn has_monster(&self, cell: i32) -> bool {
        self.monsters.iter().any(|monster| monster.cell == cell)
    }

    fn teleport(&mut self, direction: u8) {
        if let Some(cell) = self.reach(direction, self.speed).filter(|&to| !self.has_monster(to)) {
            self.player = cell;
            self.spent += 1;
        }
    }

    fn shoot(&mut self, direction: u8) {
        self.spent += 3;
        let mut distance = 1;
        while let Some(cell) = self.reach(direction, distance).filter(|_| distance <= self.level) {
            for monster in &mut self.monsters {
                if monster.cell == cell {
                    monster.health -= 0.max(self.attack - monster.defence);
                    if monster.health <= 0 {
                        self.experience += monster.experience;
                    }
                }
            }
            distance += 1;
        }
        self.monsters.retain(|monster| monster.health > 0);
    }

    fn take_pill(&mut self, change: i32) {
        self.spent += 2;
        self.speed = 0.max(self.speed + change);
        self.pills += 1;
        if self.pills % 5 == 0 {
            self.sober_at = self.spent + 10;
        }
    }

    fn level_up(&mut self) {
        while self.experience >= self.level * 10 {
            self.experience -= self.level * 10;
            self.attack += self.level;
            self.level += 1;
        }
    }

    fn report(&self) -> String {
        let mut text = format!("{} {}\n{}\n", self.level, self.experience, self.spent);
        for (cell, &symbol) in (0..).zip(&self.grid) {
            text.push(match symbol {
                _ if cell == self.player => 'p',
                'p' | 'm' if !self.has_monster(cell) => '.',
                _ => symbol,
            });
            if (cell + 1) % self.width == 0 {
                text += "\n";
            }
        }
        let health: Vec<_> =
            self.monsters.iter().map(|monster| monster.health.to_string()).collect();
        if !health.is_empty() {
            text += &(health.join(" ") + "\n");
        }
        text
    }
}
