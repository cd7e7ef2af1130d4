use super::*;

fn run(text: &str) -> Result<String, String> {
    WordReader::new(text.as_bytes()).read(solve)
}

/// Plays on one row inside the border, and gives `level experience|points|row|health`.
fn corridor(row: &str, monsters: &[[u32; 3]], actions: &str) -> String {
    let width = row.len() + 2;
    let wall = "*".repeat(width);
    let mut text =
        format!("5 {width}\n{wall}\n{wall}\n*{row}*\n{wall}\n{wall}\n{}\n", monsters.len());
    for stat in 0..3 {
        text.extend(monsters.iter().map(|monster| format!("{} ", monster[stat])));
        text += "\n";
    }
    text += &format!("{}\n{actions}\n", actions.split(' ').count());
    let output = run(&text).unwrap();
    let lines: Vec<_> = output.lines().filter(|line| *line != wall).collect();
    lines.join("|").replace("|*", "|").replace("*|", "|").trim_end_matches('*').to_owned()
}

/// Health, defence and experience of a monster that takes one point from a first-level shot.
const TOUGH: [u32; 3] = [9, 4, 1];

const EXAMPLE: &str = "5 5\n*****\n*p.g*\n*.m.*\n*...*\n*****\n1\n10\n1\n10\n18\nu c u d d u l r r d d l l r u c l l\n";

#[test]
fn the_statements_examples() {
    assert_eq!(run(EXAMPLE).unwrap(), "1 0\n6\n*****\n*..g*\n*.m.*\n*p..*\n*****\n10\n");
    let second = "6 10\n**********\n*...m....*\n*p..m....*\n*......g.*\n*........*\n**********\n\
        2\n10 15\n3 5\n10 10\n25\nr r ar ar ar u ar ar ar d r d r r u u al al d r al al al al al\n";
    assert_eq!(
        run(second).unwrap(),
        "2 0\n50\n**********\n*........*\n*...m.p..*\n*......g.*\n*........*\n**********\n10\n"
    );
    let third = "5 5\n*****\n*.m.*\n*p..*\n*..g*\n*****\n1\n10\n1\n3\n\
        15\ndu dd du r dd u du al al al d c u w w\n";
    assert_eq!(run(third).unwrap(), "1 0\n16\n*****\n*.mp*\n*...*\n*..g*\n*****\n10\n");
}

#[test]
fn a_teleport_passes_over_obstacles_and_monsters() {
    assert_eq!(corridor("p*.m.g", &[TOUGH], "du r r"), "1 0|4|.*.mpg|9");
}

#[test]
fn an_impossible_teleport_costs_nothing() {
    assert_eq!(corridor("pmg", &[TOUGH], "r l u d"), "1 0|0|pmg|9");
}

#[test]
fn a_teleport_never_leaves_the_grid_or_wraps_round() {
    let stage = "5 5\n*****\n*.m.*\n*p..*\n*..g*\n*****\n1\n1\n1\n1\n7\ndu du l u d du r";
    assert_eq!(run(stage).unwrap(), "1 0\n6\n*****\n*.m.*\n*p..*\n*..g*\n*****\n1\n");
}

#[test]
fn at_speed_zero_a_teleport_succeeds_in_place() {
    assert_eq!(corridor("pmg", &[TOUGH], "dd r l"), "1 0|4|pmg|9");
}

#[test]
fn a_pill_costs_and_counts_even_when_speed_stays_zero() {
    assert_eq!(corridor("p.mg", &[TOUGH], "dd dd dd dd du r ar"), "1 0|11|.pmg|9");
}

#[test]
fn overdose_allows_only_teleport_and_wait() {
    let actions = "du dd du dd dd ar du w r";
    assert_eq!(corridor("pmg", &[TOUGH], actions), "1 0|12|pmg|9");
}

#[test]
fn overdose_forbids_clearing_the_stage() {
    assert_eq!(corridor("pgm", &[TOUGH], "r dd dd dd dd dd c w"), "1 0|12|.pm|9");
}

#[test]
fn overdose_ends_ten_points_after_the_pill() {
    let after = |waits| format!("dd dd dd dd dd {}ar", "w ".repeat(waits));
    assert_eq!(corridor("pmg", &[TOUGH], &after(9)), "1 0|19|pmg|9");
    assert_eq!(corridor("pmg", &[TOUGH], &after(10)), "1 0|23|pmg|8");
}

#[test]
fn pills_refused_in_overdose_do_not_count_towards_the_next() {
    let actions = |pills| format!("dd dd dd dd dd dd {}{}ar", "w ".repeat(10), "dd ".repeat(pills));
    assert_eq!(corridor("pmg", &[TOUGH], &actions(4)), "1 0|31|pmg|8");
    assert_eq!(corridor("pmg", &[TOUGH], &actions(5)), "1 0|30|pmg|9");
}

#[test]
fn defence_above_attack_does_not_heal() {
    assert_eq!(corridor("pmg", &[[7, 50, 1]], "ar"), "1 0|3|pmg|7");
}

#[test]
fn a_shot_passes_through_the_goal_and_monsters_but_not_obstacles() {
    // The first monster is worth 30, which gives level 3 and so range 3.
    let monsters = [[1, 1, 30], TOUGH, TOUGH];
    assert_eq!(corridor("mpgmm", &monsters, "al ar"), "3 0|6|.pgmm|5 5");
    assert_eq!(corridor("mpm*mg", &monsters, "al ar"), "3 0|6|.pm*mg|5 9");
}

#[test]
fn a_level_comes_only_after_the_shot_has_finished() {
    assert_eq!(corridor("pmmg", &[[1, 1, 10], TOUGH], "ar"), "2 0|3|p.mg|9");
}

#[test]
fn several_levels_come_at_once_and_each_adds_the_old_level_to_attack() {
    assert_eq!(corridor("mpmg", &[[1, 1, 37], [50, 1, 1]], "al ar"), "3 7|6|.pmg|43");
}

#[test]
fn a_dead_monster_frees_its_cell_and_gives_experience_once() {
    assert_eq!(corridor("pmg", &[[4, 1, 3]], "ar ar r"), "1 3|7|.pg");
}

#[test]
fn clearing_works_only_on_the_goal_and_ends_the_game() {
    assert_eq!(corridor("pg.m", &[TOUGH], "c r c r w"), "1 0|1|.p.m|9");
}

#[test]
fn the_goal_shows_again_once_the_player_leaves() {
    assert_eq!(corridor("pg.m", &[TOUGH], "r r"), "1 0|2|.gpm|9");
}

#[test]
fn a_bom_crlf_and_blank_lines_change_nothing() {
    let untidy = format!("\u{feff}\r\n{}", EXAMPLE.replace('\n', " \r\n\r\n"));
    assert_eq!(run(&untidy).unwrap(), run(EXAMPLE).unwrap());
}

#[test]
fn lines_may_end_in_cr_alone() {
    assert_eq!(run(&EXAMPLE.replace('\n', "\r")).unwrap(), run(EXAMPLE).unwrap());
}

#[test]
fn malformed_input_is_refused_with_the_line_and_the_cause() {
    for (right, wrong, expected) in [
        ("5 5", "5", "line 1: expected 2 numbers for the grid's height and width, found 1"),
        ("5 5", "5 51", "line 1: expected the grid's height and width, from 5 to 50"),
        ("*p.g*", "*p.g.*", "line 3: expected row 2 of 5, 5 of p g m * and '.'"),
        ("*.m.*", "*.M.*", "line 4: expected row 3 of 5"),
        ("*.m.*", "*.m..", "line 4: row 3 of 5 has a gap in the border"),
        ("*****\n1", "**.**\n1", "line 6: row 5 of 5 has a gap in the border"),
        ("*...*", "*.p.*", "line 5: row 4 of 5 has a second player (p)"),
        ("*p.g*", "*p..*", "line 6: the grid has no goal (g)"),
        ("*...*", "*.m.*", "line 7: the number of monsters is 1, but the grid has 2"),
        ("10\n1\n", "10 4\n1\n", "line 8: expected 1 number for the monsters' health, found 2"),
        ("10\n1\n", "10\n-1\n", "line 9: expected the monsters' defence, from 1 to 50"),
        ("u c u", "u x u", "line 12: expected action 2 of 18, one of u d l r w"),
        ("18", "19", "line 12: the input ends before action 19 of 19"),
        ("18", "17", "line 12: expected the input to end after action 17 of 17"),
    ] {
        let error = run(&EXAMPLE.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}
