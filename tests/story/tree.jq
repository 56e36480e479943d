# A tree of $count actions for the inn, as StoryTree writes them: ten first actions, four children
# each from there down, and a precondition and an expression on every one.
def term($type; $operation; $value):
    {character: "Ida", class: "mood", type: $type, operation: $operation, value: $value};
[range($count) as $i | {
    name: "Action number \($i)",
    uid: $i,
    first: ($i < 10),
    preconditions: [term("cheer"; ">"; $i % 3)],
    expressions: [term(["cheer", "worry"][$i % 2]; ["+", "-", "+"][$i % 3]; $i % 4)],
    leadsTo: [range(4 * $i + 10; 4 * $i + 14) | select(. < $count)]
}]
