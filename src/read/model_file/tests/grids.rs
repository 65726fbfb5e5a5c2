//! `map`, `regions` and `weights` in every notation, and as YAML's writers lay them out.

use super::*;
use crate::kernel::model::Terrain;

/// The model whose board has the `keys`, with `text` below `key: |`.
fn with_block(keys: &str, key: &str, text: &str) -> Result<Model> {
    let rows = text.replace('\n', "\n    ");
    try_read(&format!("pieces: [queen]\nboard:\n  {keys}\n  {key}: |\n    {rows}\n"))
}

#[track_caller]
fn with(board: &str) -> Model {
    read(&format!("pieces: [queen]\nboard:\n  {board}\n"))
}

/// The names of the regions, with a slash between rows and the top row first.
fn regions(model: &Model) -> String {
    let regions = model.board.regions.as_ref().unwrap();
    let name = |region: &Option<u32>| region.map_or(".", |region| &regions.names[region as usize]);
    let rows = regions.of_position.chunks(model.board.columns as usize).rev();
    rows.map(|row| row.iter().map(name).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("/")
}

/// The matrix with the rows 1 2 10 and 3 3 10, as programs print it.
const MATRICES: [&str; 17] = [
    "1 2 10\n3 3 10",
    "1\t2\t10\n3\t3\t10",
    "1,2,10\n3,3,10",
    "\"1\"; \"2\"; \"10\"\n3; 3; 10",
    ",0,1,2\n0,1,2,10\n1,3,3,10",
    "   0  1   2\n0  1  2  10\n1  3  3  10",
    "     a    b     c\n1  1.0  2.0  10.0\n2  3.0  3.0  10.0\n\n[2 rows x 3 columns]",
    "   0  1  \\\n0  1  2\n1  3  3\n\n    2\n0  10\n1  10",
    "[[ 1  2 10]\n [ 3  3 10]]",
    "[[ 1.  2.\n  10.]\n [ 3.  3.\n  10.]]",
    "array([[ 1,  2, 10],\n       [ 3,  3, 10]], dtype=int8)",
    "[1, 2, 10]\n[3, 3, 10]",
    "1.000000000000000000e+00 2.000000000000000000e+00 1.000000000000000000e+01\n3.0 3.0 10.0",
    "A =\n\n     1     2    10\n     3     3    10\n",
    "A =\n\n Columns 1 through 2\n\n  1  2\n  3  3\n\n Column 3\n\n  10\n  10",
    "A = [1 2 10; 3 3 10];",
    "[| 1, 2, 10\n | 3, 3, 10\n |]",
];

#[test]
fn regions_and_weights_read_as_programs_print_a_matrix() {
    let weights = with("size: 2x3\n  weights: [[1, 2, 10], [3, 3, 10]]");
    for text in MATRICES {
        for size in ["", "size: 2x3"] {
            let model = with_block(size, "regions", text).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(regions(&model), "1 2 10/3 3 10", "{text}");
        }
        assert_eq!(with_block("size: 2x3", "weights", text).unwrap(), weights, "{text}");
    }
    for written in [
        "[[1, 2, 10], [3, 3, 10]]",
        "[1 2 10; 3 3 10]",
        "[1 2 10, 3 3 10]",
        "\n  - 1,2,10\n  - 3,3,10  # the last",
        "\n    [[1 2 10]\n     [3 3 10]]",
    ] {
        assert_eq!(regions(&with(&format!("regions: {written}"))), "1 2 10/3 3 10", "{written}");
        assert_eq!(with(&format!("size: 2x3\n  weights: {written}")), weights, "{written}");
    }
    for text in ["0,1,2\n1,2,10\n3,3,10", "1,2,10,\n3,3,10,", "1 4/2 2*5\n3 3 1e1"] {
        assert_eq!(with_block("size: 2x3", "weights", text).unwrap(), weights, "{text}");
    }
}

#[test]
fn layers_of_a_matrix_stay_apart() {
    let clean = with("size: 1x2x2\n  weights: [[[1, 2]], [[3, 4]]]");
    for text in ["1 2\n\n3 4", "[[[1 2]]\n\n [[3 4]]]", "A(:,:,1) =\n\n 1 2\n\nA(:,:,2) =\n\n 3 4"]
    {
        assert_eq!(with_block("size: 1x2x2", "weights", text).unwrap(), clean, "{text}");
    }
}

#[test]
fn spaces_part_regions_only_where_the_size_or_the_numbers_say_so() {
    for (keys, text, expected) in [
        ("", "11 22\n11 22", "1 1 2 2/1 1 2 2"),
        ("", "AAB BCC", "A A B B C C"),
        ("size: 2", "11 22\n11 22", "11 22/11 22"),
        ("map: ['..']", "red blue", "red blue"),
        ("size: 1x3", "1 22", "1 2 2"),
        ("", "1 22\n10 11", "1 22/10 11"),
        ("", "9 10 .", "9 10 ."),
        ("", "AA,,\nAB,,", "A A , ,/A B , ,"),
        ("", ",1,1\n2,,2", ". 1 1/2 . 2"),
        ("", "AAB/CCB", "A A B/C C B"),
    ] {
        assert_eq!(regions(&with_block(keys, "regions", text).unwrap()), expected, "{text}");
    }
    let ragged = with_block("", "regions", "1 2 10\n1 2 3 4").unwrap_err();
    assert!(ragged.to_string().contains("row 1 has 4 cells"), "{ragged}");
    let named = read("board: {regions: 9 10}\npieces: [rook]\nrequire: [rook = 1 in region 10]");
    assert_eq!(named.requirements().next().unwrap().areas[0].cells(&named.board), [1]);
}

#[test]
fn a_map_reads_in_every_notation() {
    let clean = with("map: ['.Q#', 'x..']");
    for text in [
        "1Q#/x2",
        "1Q#/x2 w - - 0 1",
        ".,Q,#\nx,.,.",
        ",Q,#\nx,,",
        "[['.' 'Q' '#']\n ['x' '.' '.']]",
        "[\".Q#\", \"x..\"]",
        "   0  1  2\n0  .  Q  #\n1  x  .  .",
    ] {
        assert_eq!(with_block("", "map", text).unwrap(), clean, "{text}");
    }
    assert_eq!(with("map: [[., Q, '#'], [x, '', null]]"), clean);
    assert!(
        with_block("", "map", "0 1\n1 0").unwrap_err().to_string().contains("nothing in a map")
    );
}

#[test]
fn valid_yaml_means_what_yaml_says() {
    let clean = with("map: ['..#', '#..', '...']");
    for written in [
        // As Python's `yaml.dump` writes it, in each of its styles.
        "'..#\n\n    #..\n\n    ...\n\n    '",
        "'. . #\n\n    # . .\n\n    . . .'",
        ">\n    . . #\n\n    # . .\n\n    . . .",
        "\"..#\\n#.\\\n    .\\n...\\n\"",
        "\n  - >-\n    ..#\n  - |-\n    #..\n  - \"...\"",
        "\n  - ..#  # r3\n  - '#..' # r2\n  - ...  # ok",
        "\n  - . . #  # 3\n  - # . .\n  - . . .",
        "\n  - '..#'\n  - '#..'\n  - . . . # Q",
        "|\n    ..#\n    #..\n    ...\n  # r1 r2",
        "|  # 1\n    ..#\n    #..\n    ...",
    ] {
        assert_eq!(with(&format!("map: {written}")), clean, "{written}");
    }
    assert_eq!(regions(&with("regions:\n    - AAB  # r2\n    - ABB  # r1")), "A A B/A B B");
    assert_eq!(with("map:\n    - ....  # ok\n    - ....  # ok"), with("size: 2x4"));
    assert_eq!(with("map: '. . .\n    . .'"), with("size: 1x5"));
    assert_eq!(with("size: 1x4\n  map: '. .\n    . .'"), with("size: 1x4"));
}

#[test]
fn no_repair_touches_a_quoted_text() {
    let title = "'One\n  map:\n\t“two”: |\n  ```\n  three'";
    for rest in ["board: 4\npieces: [queen]", "board:\n\tsize: “4”\npieces: [queen]\n```"] {
        let model = read(&format!("title: {}\n{rest}", title.replace('\t', " \t")));
        assert_eq!(model.title(), Some("One map: “two”: | ``` three"), "{rest}");
    }
    let model =
        read("title: Queens, “best”\ndescription: |\n  “a”: b\nboard: “4”\npieces: [queen]");
    assert_eq!(
        (model.title(), model.description.as_deref()),
        (Some("Queens, “best”"), Some("“a”: b"))
    );
}

#[test]
fn a_picture_with_two_meanings_is_refused_with_both() {
    for (board, one, other) in [
        (
            "map:\n  - .. # ok\n  - .. # ok",
            "2 rows of 2 cells, `../..`",
            "2 rows of 5 cells, `..#ok/..#ok`",
        ),
        ("regions: |\n    AB  # r2\n    AB  # r1", "`AB#r2/AB#r1`", "`AB/AB`"),
        (
            "map: >\n    ..\n    .#\n\n    ..\n    ..",
            "2 rows of 4 cells",
            "2 layers of 2 rows of 2 cells",
        ),
        ("map: '..\n    .#'", "1 row of 4 cells", "2 rows of 2 cells"),
    ] {
        let error =
            try_read(&format!("pieces: [queen]\nboard:\n  {board}")).unwrap_err().to_string();
        assert!(error.contains(one) && error.contains(other), "{error}");
    }
    let cube = with("size: 2x2x2\n  map: >\n    ..\n    .#\n\n    ..\n    ..");
    assert_eq!(cube, with("map: ['..', '.#', '', '..', '..']"));
}

#[test]
fn a_matrix_that_was_printed_in_part_is_refused() {
    for text in [
        "[[1 2 ... 9]\n [1 2 ... 9]]",
        "   0  ...  9\n0  1  ...  1\n\n[1 rows x 10 columns]",
        "1.0e+03 *\n\n0.0010 2.0000",
    ] {
        assert!(
            with_block("", "regions", text).unwrap_err().to_string().contains("shortened"),
            "{text}"
        );
    }
}

#[test]
fn merged_params_stand_where_the_merge_does() {
    let params = |declared: &str| {
        let model = read(&format!("params: {declared}\nboard: 1\npieces: [queen]"));
        model.params().map(|(name, value)| format!("{name}{value}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(params("{<<: {n: 4}, m: n + 1}"), "n4 m5");
    assert_eq!(params("{k: 1, <<: [{n: k + 1}, {n: 9, j: n}], m: j + 1}"), "k1 n2 j2 m3");
    assert_eq!(params("{<<: {n: 4, m: n}, n: 6}"), "m6 n6");
}

#[test]
fn an_emoji_is_one_cell_of_however_many_code_points() {
    // With a variation selector, a keycap, a skin tone, a joiner, and a flag.
    for name in ["⬜\u{fe0f}", "1\u{fe0f}\u{20e3}", "👍🏽", "🐈\u{200d}⬛", "🇫🇷", "e\u{301}"]
    {
        let plain = name.replace('\u{fe0f}', "");
        for text in ["🟥NN\n🟥🟥N", "🟥 N N\n🟥 🟥 N", "🟥,N,N\n🟥,🟥,N", "🟥NN/🟥🟥N"]
        {
            let model = with_block("cells: square", "regions", &text.replace('N', name)).unwrap();
            assert_eq!(
                regions(&model),
                "🟥 N N/🟥 🟥 N".replace('N', &plain),
                "{text} with {name}"
            );
        }
    }
    let either = "board: {regions: ⬜\u{fe0f}⬜🟥}\npieces: [king]\nrequire: [king = 1 in region ⬜\u{fe0f}]";
    let model = read(either);
    assert_eq!(model.requirements().next().unwrap().areas[0].cells(&model.board), [0, 1]);
}

#[test]
fn a_link_is_no_picture() {
    for link in [
        "https://example.org/p?stars/4/4/1/94g1s0",
        "example.org/p?stars/4/4/94g",
        "www.example.org/7",
    ] {
        for key in ["regions", "map", "clues"] {
            let error = with_block("cells: square", key, link).unwrap_err().to_string();
            assert!(error.contains("this is a link"), "{error}");
        }
    }
    let rows = with_block("cells: square", "regions", "www.bb/wwwwbb").unwrap();
    assert_eq!(regions(&rows), "w w w . b b/w w w w b b");
}

#[test]
fn an_x_among_dashes_and_clues_is_refused_with_both_readings() {
    let map = |text: &str| with_block("cells: square", "map", text);
    for text in ["- - - -\n- 2 x -\n- - - -", "- - - 1\n- 2 x -\n- - - -", "-,-,-,-\n-,2,x,-"] {
        let error = map(text).unwrap_err().to_string();
        assert!(error.contains("`- 2 # -`") && error.contains("`. 2 x .`"), "{error}");
    }
    // Each of these shows what its `x` is, or has no clue.
    for text in [". . . .\n. 2 x .", "- - # -\n- 2 x -", "- - - -\n- - x -"] {
        assert!(map(text).unwrap().board.terrain.contains(&Terrain::Barred), "{text}");
    }
}
