//! `reach`.

use super::*;

fn printed(project: &Project, args: &str) -> String {
    let output = project.run(&format!("reach {args}"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_prints_the_figures_of_one_file_or_two() {
    let project = Project::new();
    project.write("high.ron", "(jump: (height: 2), slide: (enabled: false))");
    let usual = printed(&project, "");
    for name in
        "jump_height jump_gap wall_run_gap highest_ledge slide_length time_to_full_speed stopping_distance"
            .split(' ')
    {
        let value = usual.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap();
        assert!(value.parse::<f64>().unwrap() > 0.0, "{name}");
    }
    let high = printed(&project, "--settings high.ron");
    assert!(high.starts_with("jump_height: 2.00\n") && high.contains("slide_length: 0.00\n"), "{high}");
    let both = printed(&project, "--settings data/settings/default.ron --settings high.ron");
    assert!(both.starts_with("jump_height: 1.20 vs 2.00\n"), "{both}");
}

#[test]
fn the_plot_names_both_files_as_text() {
    let project = Project::new();
    project.write("a&b.ron", "(jump: (height: 2))");
    printed(&project, "--settings data/settings/classic.ron a&b.ron --plot out.svg");
    let svg = project.read("out.svg");
    for part in ["<svg", "sprinting jump, classic.ron", "wall run, a&amp;b.ron", "speed (m/s)"] {
        assert!(svg.contains(part), "{part}");
    }
}

#[test]
fn extreme_settings_give_figures_and_a_plot() {
    let project = Project::new();
    for text in [
        "(movement: (walk_speed: 0, sprint_speed: 0), jump: (height: 0))",
        "(movement: (sprint_speed: 100), jump: (height: 50), slide: (friction: 0))",
    ] {
        project.write("odd.ron", text);
        let figures = printed(&project, "--settings odd.ron --plot out.svg");
        assert!(figures.lines().count() == 9 && !figures.contains("NaN"), "{figures}");
    }
    project.write("odd.ron", "(gravity: (acceleration: 0))");
    assert_eq!(printed(&project, "--settings odd.ron").matches(": inf").count(), 4);
}

#[test]
fn bad_arguments_are_refused() {
    let project = Project::new();
    project.write("bad.ron", "(jump: (hieght: 2))");
    project.assert_refused("reach --settings bad.ron", &["bad.ron:1", "hieght"]);
    project.assert_refused("reach --plot floor.obj", &["floor.obj", ".svg"]);
    project.assert_refused("reach --plot no/out.svg", &["out.svg", "cannot be written"]);
    assert_eq!(project.read("floor.obj"), FLOOR);
}
