"""Checks a stream of cards against the rules of Chaos Cards, knowing nothing of grammars/cards.gg.

usage: validate.py [--shares] [--distinct FRACTION] [--every-rule]

Prints each broken constraint, and then the count of cards and the shares that it measured.
"""
import json
import re
import sys
from collections import Counter

from shape import RULES, Node, read_cards

TRIBES = {"beast", "dragon", "demon"}
SORTS = TRIBES | {"leader", "spell"}
SIDES = {"anyAllegiance": {"ally", "enemy"}, "allyAllegiance": {"ally"}, "oppoAllegiance": {"enemy"}}
ZONES = {"cardPosAtHandOrDeck": {"hand", "deck"}, "cardPosAtHand": {"hand"}, "cardPosAtDeck": {"deck"}}
TRIGGERS = {
    "targetedBattlecryEff": "battlecry", "untargetedBattlecryEff": "battlecry", "targetedCastEff": "cast",
    "untargetedCastEff": "cast", "deathrattleEff": "deathrattle", "onDiscardEff": "discard",
    "turnStartEff": "turn start", "turnEndEff": "turn end",
}
ABLE = {"battlecry": SORTS - {"spell"}, "cast": {"spell"}, "deathrattle": TRIBES}
SHARES = {
    "kind": {"minion": 60.03, "spell": 29.94, "leader": 10.03},
    "effects of minion": {0: 6.7, 1: 83.9, 2: 8.4, 3: 1.0},
    "effects of leader": {0: 6.7, 1: 83.9, 2: 8.4, 3: 1.0},
    "effects of spell": {0: 0, 1: 89.9, 2: 9.1, 3: 1.0},
    "trigger": {"battlecry": 51.7, "cast": 31.2, "deathrattle": 9.9, "discard": 2.4, "turn start": 2.4, "turn end": 2.5},
    "depth": {0: 97.21, 1: 2.74, 2: 0.05},
}
BAD_TEXT = re.compile(
    r"undefined|null|NaN|\[object|\S  |\s[.,:]|[.,:]{2}|\b[Aa] [aeiou8]|\b[Aa]n [^aeiouAEIOU8]|\b1 (cards|\w+ times|spent attacks|attacks)"
    r"|\b[2-9] (card|\w+ time|spent attack)\b|If [^,]*, [A-Z]|: [a-z]|[^.:]$| $", re.M)


class Broken(Exception):
    pass


def need(truth, what):
    if not truth:
        raise Broken(what)


def sorts_of(rule):
    word = rule[2:].removesuffix("Card").lower()
    return SORTS if word in ("", "character") else TRIBES if word == "minion" else {word}


def places(zones, sides, sorts):
    return {(z, side, s) for z in zones for side in sides for s in sorts if (z, s) != ("field", "spell")}


class Condition:
    """A CharTargetCond or CardTargetCond: the places that it covers, and what else it asks."""

    def __init__(self, node):
        *zone, side, sort, self.ability, self.stat = node.kids
        self.covers = places(ZONES[zone[0].rule] if zone else {"field"}, SIDES[side.rule], sorts_of(sort.rule))


def check_tests(sorts, ability, stat):
    need(ability.rule != "stealthCond" or sorts & TRIBES, "only minions have Stealth")
    need(ability.rule not in ("chargeCond", "tauntCond", "shieldCond") or sorts != {"spell"}, "a spell lacks that ability")
    if stat.rule != "noStatCond":
        need(stat.rule == "costCond" or "spell" not in sorts, "a spell has no such stat")
        least = 1 if stat.rule == "hpCond" else 0
        most = {"atkTimesCond": 5, "hpCond": 10 if sorts <= TRIBES else 40}.get(stat.rule, 10)
        check_bound(stat.kids[0], least, most)


def check_bound(bound, least, most):
    val = bound.label["val"]
    need(least < val <= most if bound.rule == "statGe" else least <= val < most, "a bound always or never holds")


def tests_something(ability, stat):
    return ability.rule != "noAbilCond" or stat.rule != "noStatCond"


def destination_of(node):
    zone = re.search("field|hand|deck", node.rule.lower())[0]
    return zone, SIDES[node.kids[0].rule] if node.kids else SIDES["anyAllegiance"]


def allows(action, place):
    zone, side, sort = place
    rule, minion = action.rule, sort in TRIBES
    movable = (zone, sort) != ("field", "leader")
    if rule in ("moveEff", "copyEff"):
        to_zone, to_sides = destination_of(action.kids[0])
        return movable and (minion or to_zone != "field") and (rule == "copyEff" or zone != to_zone or side not in to_sides)
    if rule == "transformEff":
        return zone != "field" if action.kids[0].rule.endswith("Card") else zone == "field" and minion
    if rule == "giveEffectsEff":
        trigger = TRIGGERS[effects_of(action.kids[0])[0].rule]
        return sort in ABLE.get(trigger, SORTS) and (trigger != "battlecry" or zone != "field") and (trigger != "discard" or movable)
    return {
        "damageEff": zone == "field", "healEff": zone == "field", "resAtkTimesEff": zone == "field",
        "costModEff": zone != "field", "destroyEff": zone == "field" and minion, "discardEff": movable,
        "giveStealthEff": minion, "changeToBeastEff": minion, "changeToDragonEff": minion, "changeToDemonEff": minion,
    }.get(rule, sort != "spell" or rule not in ("atkHpModEff", "atkTimesModEff", "giveChargeEff", "giveShieldEff", "giveTauntEff"))


def check_aim(action, covers, condition=None):
    need(covers and all(allows(action, place) for place in covers), f"{action.rule} has an illegal target")
    if action.rule.startswith("changeTo"):
        need({sort for _, _, sort in covers} != {action.rule[8:-3].lower()}, "a tribe change demands that tribe")
    if not condition:
        return
    need(action.rule.lower() != f"give{condition.ability.rule[:-4]}eff".lower(), "give X demands X")
    stat, name = {"costModEff": ("costCond", "val"), "atkHpModEff": ("atkCond", "atk"),
                  "atkTimesModEff": ("atkTimesCond", "val")}.get(action.rule, (None, None))
    if condition.stat.rule == stat and condition.stat.kids[0].rule == "statLe":
        need(condition.stat.kids[0].label["val"] >= -action.label[name], "a reduction demands less than it takes")


def check_action(action, level, attached, at_leaders):
    """Returns how deep the card nests within this action."""
    if action.rule == "damageEff":
        poisonous, lifesteal = (kid.rule.startswith("just") for kid in action.kids[0].kids)
        need(not (attached and (poisonous or lifesteal)), "attached damage has an ability")
        need(not (at_leaders and poisonous), "Poisonous is aimed at leaders")
    need(action.rule != "atkHpModEff" or action.label["atk"] or action.label["hp"], "+0/+0")
    need(action.rule != "moveEff" or not action.kids[0].kids or action.kids[0].kids[0].rule != "anyAllegiance", "a move to both sides")
    if action.rule in ("transformEff", "giveEffectsEff"):
        need(level < 2, "nested too deep")
    if action.rule == "transformEff":
        return check_variant(action.kids[0], level)
    if action.rule == "giveEffectsEff":
        effects = effects_of(action.kids[0])
        need(len(effects) == 1 and effects[0].symbol == "OtherEff", "attach exactly one untargeted effect")
        return check_effect(effects[0], None, set(), level + 1)
    return level


def check_variant(variant, level):
    if variant.rule.startswith("random"):
        return level
    card = variant.kids[0]
    need(variant.rule == "fixedCard" or card.rule == "minionCard", "that variant needs a minion")
    if variant.rule.startswith("plain"):
        need(not effects_of(card.kids[-1]) and card.kids[0].rule == "singleAttack", "a plain card is not plain")
        check_card(card, level)
        return level
    need(len(effects_of(card.kids[-1])) == 1, "a fixed card has one effect")
    return check_card(card, level + 1)


def check_independent(cond, trigger, targets):
    if cond.rule in ("fieldExistenceCond", "cardExistenceCond"):
        c = Condition(cond.kids[0])
        legal = places({"field"}, {"ally", "enemy"}, TRIBES) if cond.rule[0] == "f" else places({"hand"}, {"ally"}, SORTS)
        need(c.covers <= legal, "existence concerns minions, or your hand")
        need(not targets or not targets <= c.covers or tests_something(c.ability, c.stat), "any target meets the condition")
        check_tests({sort for _, _, sort in c.covers}, c.ability, c.stat)
    elif cond.rule == "leaderCond":
        need(tests_something(*cond.kids[1:]), "a leader test that always holds")
        check_tests({"leader"}, *cond.kids[1:])
    else:
        need(cond.rule != "mpCond" or trigger not in ("battlecry", "cast"), "a play effect tests mana")
        check_bound(cond.kids[1], 0, 10)


def check_source(node, trigger, sorts, held):
    """Returns the condition, which covers the places where the card may be when it holds."""
    c = Condition(node.kids[0])
    c.covers = {place for place in c.covers if place[1] == "ally" and place[2] in sorts}
    zones = {zone for zone, _, _ in c.covers}
    need(c.covers, "the card can never meet its own condition")
    need(trigger not in ("battlecry", "deathrattle") or zones == {"field"}, "the card is in play then")
    need(trigger.startswith("turn") or tests_something(c.ability, c.stat), "a source condition that always holds")
    need(c.ability.rule[:-4] not in held, "the card asks for an ability that it has")
    check_tests(sorts, c.ability, c.stat)
    return c


def check_self(base, trigger, sorts, held, source):
    action = base.kids[0]
    need(trigger == "battlecry" or trigger.startswith("turn"), "selfEff on a card that is gone")
    need(trigger != "battlecry" or action.rule != "healEff", "healing on play")
    need(action.rule[4:-3].lower() not in held, "granting an ability already held")
    need(action.rule not in ("moveEff", "copyEff") or action.kids[0].kids, "selfEff with an owner destination")
    check_aim(action, source.covers if source else places({"field"}, {"ally"}, sorts), source)


def check_target(action, node, chosen):
    c = Condition(node.kids[0])
    check_aim(action, c.covers, c)
    check_tests({sort for _, _, sort in c.covers}, c.ability, c.stat)
    if chosen:
        need(all(zone == "field" or (zone, side) == ("hand", "ally") for zone, side, _ in c.covers), "a player cannot choose that")
        need(c.ability.rule != "untargetableCond", "choosing what is untargetable")
        need(c.ability.rule != "stealthCond" or node.rule == "cardTargetCond", "choosing what has Stealth")


def check_effect(effect, sorts, held, level):
    """An attached effect has no sorts, and is tried with each that could hold it."""
    if sorts is not None:
        return check_effect_on(effect, sorts, held, level, False)
    for holder in (TRIBES, {"leader"}, {"spell"}):
        try:
            return check_effect_on(effect, holder, held, level, True)
        except Broken as fault:
            last = fault
    raise last


def check_effect_on(effect, sorts, held, level, attached):
    trigger, body = TRIGGERS[effect.rule], effect.kids[0]
    need(sorts <= ABLE.get(trigger, SORTS), f"{trigger} on the wrong kind of card")
    need(not trigger.startswith("turn") or body.rule == "srcCondUntargetedEff", "a turn trigger names no zone")
    source, base = None, body if body.symbol == "TargetedEff" else body.kids[0]
    has_target = base is body or base.rule in ("aoeEff", "randEff")
    if body.rule.startswith("indeCond"):
        check_independent(body.kids[-1], trigger, has_target and Condition(base.kids[1].kids[0]).covers)
    if body.rule.startswith("srcCond"):
        need(trigger not in ("battlecry", "cast") or sorts <= TRIBES, "a spell or leader tests itself on play")
        source = check_source(body.kids[-1], trigger, sorts, held)

    if has_target:
        check_target(base.kids[0], base.kids[1], base is body)
    elif base.rule == "leaderEff":
        check_aim(base.kids[0], places({"field"}, SIDES[base.kids[1].rule], {"leader"}))
    elif base.rule == "selfEff":
        check_self(base, trigger, sorts, held, source)
    elif base.rule == "newEff":
        destination, variant = base.kids
        need(level < 2 and destination.kids, "newEff too deep, or with an owner destination")
        need((destination.rule == "fieldDest") != variant.rule.endswith("Card"), "that variant belongs elsewhere")
        return check_variant(variant, level)
    else:
        need(base.rule != "mpEff" or not trigger.startswith("turn"), "mana on a turn trigger")
        need(base.rule != "winGameEff" or base.kids[0].rule != "anyAllegiance", "both players win")
        return level
    return check_action(base.kids[0], level, attached, base.rule == "leaderEff")


def effects_of(special):
    first, rest = special.kids
    effects = [first] if first.kids else []
    while rest.kids:
        effects.append(rest.kids[0])
        rest = rest.kids[1]
    return effects


def check_card(card, level):
    kind = card.rule[:-4]
    sorts = {card.kids[1].rule[:-6]} if kind == "minion" else {kind}
    held = {kid.rule[4:].lower() for kid in card.kids[-2].kids if kid.rule.startswith("just")}
    effects = effects_of(card.kids[-1])
    need(kind != "leader" or "stealth" not in held, "a leader with Stealth")
    need(kind != "spell" or held <= {"untargetable"}, "a spell with an ability of characters")
    need(len(effects) <= 3 and (effects or kind != "spell"), "the wrong number of effects")
    return max([level] + [check_effect(effect, sorts, held, level) for effect in effects])


def check_summary(card, root, nodes, depth):
    need(card["kind"] + "Card" == root.rule and card["depth"] == depth and card["name"], "the header disagrees")
    need(all(card[stat] == root.label.get(stat) for stat in ("cost", "attack", "health")), "the header's stats disagree")
    need(not (bad := BAD_TEXT.search(card["text"])), f"bad English: {bad and bad[0]!r}")
    labels = re.findall(r"^ *(?:Battlecry|Cast|Deathrattle|Discard|At the [^:]*): ", card["text"], re.M)
    need(len(labels) == sum(node.rule in TRIGGERS for node in nodes), "the text lacks a line for an effect")


def main(options):
    tallies = {name: Counter() for name in SHARES}
    texts, seen, faults, count = set(), set(), [], 0
    for header, nodes in read_cards(sys.stdin):
        count += 1
        try:
            need(all(map(Node.is_well_formed, nodes)), "a node has the wrong children or integers")
            card, effects = header["card"], effects_of(nodes[0].kids[-1])
            check_summary(card, nodes[0], nodes, check_card(nodes[0], 0))
        except Broken as fault:
            faults.append(f"seed {header['seed']}: {fault}: {json.dumps(header['card']['text'])}")
            continue
        texts.add(card["text"])
        seen.update(node.rule for node in nodes)
        tallies["kind"][card["kind"]] += 1
        tallies["depth"][card["depth"]] += 1
        tallies["effects of " + card["kind"]][len(effects)] += 1
        tallies["trigger"].update(TRIGGERS[effect.rule] for effect in effects)

    print(f"{count} cards, {len(texts)} texts, {len(seen)} of {len(RULES)} rules")
    for name, wanted in SHARES.items() if "--shares" in options else ():
        shares = {key: 100 * tallies[name][key] / tallies[name].total() for key in wanted}
        print(f"{name}:", ", ".join(f"{key} {share:.2f}%" for key, share in shares.items()))
        faults += [f"{name}: {key} is off by over 2 points" for key in wanted if abs(shares[key] - wanted[key]) > 2]
    if "--distinct" in options and len(texts) < count * float(options[options.index("--distinct") + 1]):
        faults.append("too few distinct texts")
    if "--every-rule" in options:
        faults += [f"{rule} never occurs" for rule in RULES if rule not in seen]
    for fault in faults[:20]:
        print(fault)
    return 1 if faults or not count else 0


sys.exit(main(sys.argv[1:]))
