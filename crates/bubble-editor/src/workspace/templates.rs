//! Levels to start from.

pub const BLANK: &str = "format = 1\n\n[board]\ncolumns = 9\n";

/// Each template's name and text.
pub const TEMPLATES: [(&str, &str); 6] = [
    ("Empty shooter", BLANK),
    ("Classic shooter", "format = 1\n\n[board]\nrandom_rows = 8\n"),
    (
        "Puzzle shooter with a shot limit",
        "format = 1\n\n[board]\nshort_rows = true\nrandom_rows = 3\n\n[rules]\nmoves = 20\npressure = \"none\"\n",
    ),
    (
        "Tall shooter",
        "format = 1\n\n[board]\nincoming = '''\n? ? ? ? ? ? ? ? ?\n ? ? ? ? ? ? ? ? ?\n? ? ? ? ? ? ? ? ?\n ? ? ? ? ? ? ? ? ?\n'''\n\
         random_rows = 6\n\n[rules]\nmoves = 45\npressure = \"scroll\"\n",
    ),
    ("Match-3", "format = 1\nkind = \"match3\"\ncolours = 6\n\n[board]\nrandom_rows = 9\n"),
    (
        "Match-3 with jelly",
        "format = 1\nkind = \"match3\"\ncolours = 5\n\n[board]\ncolumns = 7\nrandom_rows = 7\njelly = '''\n. . . . . . .\n. . . . . . .\n\
         . . 1 1 1 . .\n. . 1 2 1 . .\n. . 1 1 1 . .\n. . . . . . .\n. . . . . . .\n'''\n\n[goal]\njelly = true\n",
    ),
];
