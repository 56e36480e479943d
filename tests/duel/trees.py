"""Writes cards' item trees in a few words. A tree is (symbol, rule, integers, children)."""
import json

ABILITIES = "Charge Taunt Stealth Untargetable Shield Poisonous Lifesteal".split()


def node(symbol, rule, *children, **integers):
    return symbol, rule, integers, [child for child in children if child]


def flags(names, held):
    return [node(name + "Abil", ("just" if name in held else "no") + name) for name in names]


def side(name):
    return node("AllegianceCond", name + "Allegiance")


def bound(text):
    """From "<=3" or ">=3"."""
    return node("StatCondVariant", "statGe" if text[0] == ">" else "statLe", val=int(text[2:]))


def traits(has=None, **stat):
    tests = [node("StatCond", name + "Cond", bound(text)) for name, text in stat.items()]
    return node("AbilCond", (has or "noAbil") + "Cond"), tests[0] if tests else node("StatCond", "noStatCond")


def chars(whose="any", sort="Character", **tests):
    return node("TargetCond", "charTargetCond", node(
        "CharTargetCond", "justCharTargetCond", side(whose), node("CharTypeCond", "is" + sort), *traits(**tests)))


def cards(whose="any", sort="", zone="Hand", **tests):
    return node("TargetCond", "cardTargetCond", node(
        "CardTargetCond", "justCardTargetCond", node("CardPosCond", "cardPosAt" + zone), side(whose),
        node("CardTypeCond", f"is{sort}Card"), *traits(**tests)))


def deed(name, *children, **integers):
    return node("BaseTargetedEff", name + "Eff", *children, **integers)


def damage(amount, *held):
    return deed("damage", node("DamageAbilities", "damageAbilities", *flags(ABILITIES[5:], held)), val=amount)


def base(name, *children, **integers):
    return node("BaseUntargetedEff", name + "Eff", *children, **integers)


def to(place, whose=None):
    return node("Destination", place + "Dest", whose and side(whose))


def variant(name, card=None, **integers):
    return node("NewCardVariant", name, card, **integers)


def given(name, *children):
    return node("IndeCond", name + "Cond", *children)


def exists(description):
    inner = description[3][0]
    return given("fieldExistence" if inner[0] == "CharTargetCond" else "cardExistence", inner)


def guarded(symbol, condition, *children):
    prefix = "no" if not condition else "inde" if condition[0] == "IndeCond" else "src"
    return node(symbol, f"{prefix}Cond{symbol}", *children, condition)


def aimed(action, targets, condition=None):
    return guarded("TargetedEff", condition, action, targets)


def on(trigger, effect, condition=None, whose=None):
    return node("OtherEff", trigger + "Eff", guarded("UntargetedEff", condition, effect), whose and side(whose))


def effects(listed, played="Battlecry"):
    first = [effect for effect in listed if effect[0] == "TargetedEff"]
    rest = node("OtherEffs", "noOtherEffs")
    for effect in reversed(listed[len(first):]):
        rest = node("OtherEffs", "consOtherEffs", effect, rest)
    return node("SpecialEffects", "specialEffects",
                node("TargetedPlayEff", f"targeted{played}Eff" if first else "noTargetedPlayEff", *first), rest)


def card(rule, extras, *children, played="Battlecry", **integers):
    """The extras are names of abilities, and effects."""
    return node("CardRoot", rule, *children, node("Abilities", "justAbilities", *flags(ABILITIES, extras)),
                effects([extra for extra in extras if not isinstance(extra, str)], played), **integers)


def pace(times):
    if times > 1:
        return node("AttackTimes", "multipleAttack", n=times)
    return node("AttackTimes", "singleAttack" if times else "zeroAttack")


def minion(attack, health, *extras, cost=1, tribe="beast", times=1):
    return card("minionCard", extras, pace(times), node("MinionType", tribe + "Minion"),
                cost=cost, attack=attack, health=health)


def leader(attack, health, *extras, cost=8):
    return card("leaderCard", extras, pace(1), cost=cost, attack=attack, health=health)


def spell(*extras, cost=0):
    return card("spellCard", extras, played="Cast", cost=cost)


def stream(tree, **header):
    lines = []

    def write(symbol, rule, integers, children):
        name = len(lines)
        lines.append({"node": name, "label": {"symbol": symbol, "rule": rule, **integers}})
        for index, child in enumerate(children):
            lines.append({"edge": [name, write(*child)], "label": {"type": "part", "index": index}})
        return name

    write(*tree)
    return "".join(json.dumps(line) + "\n" for line in [{"graph": {"format": 1, **header}}, *lines, {"end": True}])


def rules_of(tree):
    return {tree[1]}.union(*map(rules_of, tree[3]))
