"""Plays small scenes, and compares the whole board with the one written out here.

usage: scenes.py RULES    (a file of the grammar's rule names, each of which some scene must use)

A scene lists the cards in each row, some commands, and the rows afterwards. "field", "hand" and
"deck" are the first player's, and those with "e" in front are the enemy's. A row that is not
expected to hold anything is left out, and so is a leader that is still the usual one, unhurt.
"""
import re
import subprocess
import sys

from trees import (ABILITIES, aimed, base, bound, cards, chars, damage, deed, effects, exists, given, leader, minion,
                   on, rules_of, side, spell, stream, to, traits, variant)

ROWS = {prefix + zone: (whose, number, f"{zone} {whose}")
        for whose, prefix in enumerate(["", "e"]) for number, zone in enumerate(["field", "hand", "deck"])}
used, failures, played = set(), [], []


def scene(name, commands, mana=10, **rows):
    text = "".join(stream(tree, at=ROWS[row][:2], card={"name": "X"}) for row in rows for tree in rows[row])
    used.update(*(rules_of(tree) for row in rows.values() for tree in row))
    done = subprocess.run(["duel_scene", str(mana), *commands.split(", ")], input=text, text=True,
                          stdout=subprocess.PIPE, check=True)
    lines = [line.split(": ", 1) for line in done.stdout.splitlines()]
    facts = dict(lines)
    board = {row: re.sub(r"^0/30 leader(; |$)", "", facts[key]) for row, (_, _, key) in ROWS.items()}
    board["refused"] = " ".join(value for key, value in lines if key == "refused")
    board["winner"] = {"0": "us", "1": "enemy", "-1": "nobody"}.get(facts.get("winner"))

    def leaves(**expected):
        if "mana" in expected:
            board["mana"] = facts["mana 0"] + " " + facts["mana 1"]
        got = {key: value for key, value in board.items() if value}
        agree = got.keys() == expected.keys() and all(
            want.fullmatch(got[key]) if isinstance(want, re.Pattern) else want == got[key]
            for key, want in expected.items())
        played.append(name)
        if not agree:
            failures.append(f"{name}\n  expected {expected}\n       got {got}")

    return leaves


def cast(effect, condition=None):
    return spell(on("untargetedCast", effect, condition))


def cry(effect, condition=None):
    return on("untargetedBattlecry", effect, condition)


def at(action, targets=None):
    return spell(aimed(action, targets or chars("any", "Minion")))


def each(action, targets):
    return cast(base("aoe", action, targets))


def hit(amount, whose="oppo"):
    return base("leader", damage(amount), side(whose))


def times(count, state):
    return "; ".join([state] * count)


def hurt(health):
    return f"0/{health} (of 30) leader"


PAWN, IN_HAND = minion(1, 1), "1-mana 1/1 Beast"
MARTYR = minion(1, 1, on("deathrattle", hit(2)), on("onDiscard", hit(5)))

# Turns, playing and combat.
scene("a card costs mana", "h1, h1", mana=5, hand=[minion(2, 3, cost=3)] * 2)(
    field="2/3 Beast", hand="3-mana 2/3 Beast", mana="2/5 5/5", refused="h1: X costs more mana than you have.")
scene("a turn adds mana and draws the top card", "end", mana=3, edeck=[PAWN, minion(2, 2)])(
    ehand="1-mana 2/2 Beast", edeck=IN_HAND, mana="3/3 4/4")
scene("fatigue grows for each player; mana stops at 10", "end, end, end, end, end")(
    field=hurt(27), efield=hurt(24), mana="10/10 10/10")
scene("the game is drawn after 30 turns each", ", ".join(["end"] * 61), field=[leader(0, 999)], efield=[leader(0, 999)])(
    field="0/564 (of 999) leader", efield="0/534 (of 999) leader", winner="nobody", refused="end: the game is over")
scene("resigning loses", "resign")(winner="enemy")
scene("a minion strikes back as it dies", "m1 e1", field=[minion(3, 5)], efield=[minion(2, 3)])(field="3/3 (of 5) Beast")
scene("a leader never strikes back", "m1 e0", field=[PAWN], efield=[leader(5, 10)])(
    field="1/1 Beast", efield="5/9 (of 10) leader")
scene("a leader attacks, and is struck", "m0 e1", field=[leader(2, 10)], efield=[minion(3, 2)])(field="2/7 (of 10) leader")
scene("a new minion waits a turn", "h1, m1 e0, end, end, m1 e0", hand=[minion(5, 1)])(
    field=hurt(29) + "; 5/1 Beast", efield=hurt(24), refused="m1 e0: X has only just arrived.")
scene("attacks per turn", "m1, m1, m1, m2", field=[minion(2, 1, times=2), minion(9, 1, times=0)])(
    field="2/1 Beast, 2 attacks; 9/1 Beast, 0 attacks", efield=hurt(26),
    refused="m1: X has no attack left this turn. m2: X has no attack left this turn.")
scene("a leader card replaces the leader", "h1, m0", field=[leader(1, 40, "Taunt")], hand=[leader(3, 12)])(
    field="3/12 leader", refused="m0: X has only just arrived.")
scene("killing the leader wins", "m1 e0", field=[minion(10, 1)], efield=[leader(0, 10)])(
    field="10/1 Beast", efield="0/0 (of 10) leader", winner="us")
scene("both leaders dying draws", "h1", hand=[cast(hit(30, "any"))])(field=hurt(0), efield=hurt(0), winner="nobody")
scene("a full field takes no minion", "h1", field=[PAWN] * 7, hand=[PAWN])(
    field=times(7, "1/1 Beast"), hand=IN_HAND, refused="h1: X has no room on the field.")
scene("a full hand discards what is drawn", "end", ehand=[PAWN] * 10, edeck=[MARTYR])(field=hurt(25), ehand=times(10, IN_HAND))
scene("a full field discards what arrives", "h1", field=[PAWN] * 7,
      hand=[cast(base("new", to("field", "ally"), variant("fixedMinion", MARTYR), val=1))])(
    field=times(7, "1/1 Beast"), efield=hurt(25))
scene("a spell needs a target, and a battlecry does not", "h1, h2",
      hand=[at(damage(1), chars("oppo", "Minion")), minion(1, 1, aimed(damage(1), chars("any", "Minion")), cry(hit(2)))])(
    field="1/1 Beast", efield=hurt(28), hand="0-mana spell", refused="h1: X has no legal target.")

# Abilities.
scene("Charge", "h1, m1 e0", hand=[minion(3, 1, "Charge")])(field="3/1 Beast, Charge", efield=hurt(27))
scene("Taunt", "m1 e0, m1 e2", field=[minion(2, 5)], efield=[PAWN, minion(0, 3, "Taunt"), PAWN])(
    field="2/5 Beast", efield="1/1 Beast; 0/1 (of 3) Beast, Taunt; 1/1 Beast",
    refused="m1 e0: X needs one of these targets: e2.")
scene("Stealth hides, and silences Taunt", "m1 e1, h1, m1 e0", field=[PAWN], hand=[at(damage(1), chars("oppo", "Minion"))],
      efield=[minion(1, 1, "Taunt", "Stealth")])(
    field="1/1 Beast", hand="0-mana spell", efield=hurt(29) + "; 1/1 Beast, Taunt, Stealth",
    refused="m1 e1: X needs one of these targets: e0. h1: X has no legal target.")
scene("Stealth hides from its own side until it attacks", "h1, m1 e0, h1", field=[minion(1, 3, "Stealth")], hand=[at(damage(1))])(
    field="1/2 (of 3) Beast", efield=hurt(29), refused="h1: X has no legal target.")
scene("Untargetable stops choice alone", "h1, h2, h2, m1 e1", field=[minion(1, 1, "Stealth")], efield=[minion(0, 9, "Untargetable")],
      hand=[at(damage(1)), each(damage(2), chars("oppo", "Minion")), cast(base("rand", damage(3), chars("oppo", "Minion")))])(
    field="1/1 Beast", hand="0-mana spell", efield="0/3 (of 9) Beast, Untargetable", refused="h1: X has no legal target.")
scene("Shield absorbs one hit that would hurt", "m0 e1, m1 e1, m2 e1", field=[minion(9, 1), PAWN], efield=[minion(0, 3, "Shield")])(
    field="9/1 Beast; 1/1 Beast", efield="0/2 (of 3) Beast")
scene("Poisonous kills minions even for 0, but not through Shield", "m1 e1, m1 e1, m1 e0", field=[minion(0, 5, "Poisonous", times=3)],
      efield=[minion(0, 9), minion(0, 9, "Shield")])(field="0/5 Beast, Poisonous, 3 attacks", efield="0/9 Beast")
scene("Poisonous strikes back", "m1 e1", field=[minion(1, 9)], efield=[minion(1, 1, "Poisonous")])()
scene("Lifesteal heals by what is not absorbed", "h1, m1 e1, m1 e1", hand=[cast(hit(10, "ally"))],
      field=[minion(4, 1, "Lifesteal", times=2)], efield=[minion(0, 1, "Shield")])(
    field=hurt(24) + "; 4/1 Beast, Lifesteal, 2 attacks")
scene("damage brings its abilities", "h1, h1", efield=[minion(1, 9)],
      hand=[cast(hit(10, "ally")), at(damage(2, "Poisonous", "Lifesteal"))])(field=hurt(22))
scene("those go to the whole card", "h1", hand=[minion(1, 1, on("deathrattle", base("rand", damage(1, "Poisonous"), chars())))])(
    field="1/1 Beast, Poisonous")

# Triggers.
scene("a battlecry has a target", "h1 e1", hand=[minion(1, 1, aimed(damage(2), chars("oppo")))], efield=[minion(1, 5)])(
    field="1/1 Beast", efield="1/3 (of 5) Beast")
scene("a summoned minion has no battlecry", "h1",
      hand=[each(deed("move", to("ownerField")), cards("ally", "Minion")), minion(1, 1, cry(hit(2)))])(field="1/1 Beast")
scene("destroying fires a deathrattle", "h1", hand=[at(deed("destroy"))], efield=[MARTYR])(field=hurt(28))
scene("discarding fires a discard effect", "h1", hand=[at(deed("discard"))], efield=[MARTYR])(field=hurt(25))
scene("transforming fires neither", "h1", efield=[MARTYR],
      hand=[at(deed("transform", variant("plainMinion", minion(4, 5, "Taunt", tribe="demon"))))])(efield="4/5 Demon, Taunt")
scene("deaths wait until the effect has finished", "h1", hand=[each(damage(1), chars("oppo", "Minion"))],
      efield=[minion(1, 1, on("deathrattle", base("aoe", deed("atkHpMod", atk=0, hp=5), chars("ally", "Minion")))),
              PAWN, minion(1, 2)])(efield="1/6 (of 7) Beast")
for trigger, whose, health in [("turnStart", "ally", 28), ("turnStart", "oppo", 26), ("turnStart", "any", 24),
                               ("turnEnd", "ally", 26), ("turnEnd", "oppo", 28), ("turnEnd", "any", 24)]:
    scene(f"{trigger} of {whose}", "end, end, end", field=[minion(1, 1, on(trigger, hit(2), chars(), whose))],
          deck=[PAWN], edeck=[PAWN] * 2)(field="1/1 Beast", efield=hurt(health), hand=IN_HAND, ehand=times(2, IN_HAND))
FROM_HAND = minion(1, 1, on("turnEnd", hit(3), cards(), "ally"))
scene("a turn trigger works from its own zone only", "end", field=[FROM_HAND], hand=[FROM_HAND], deck=[FROM_HAND], edeck=[PAWN])(
    field="1/1 Beast", hand=IN_HAND, deck=IN_HAND, ehand=IN_HAND, efield=hurt(27))
WINNER = on("turnEnd", base("winGame", side("ally")), chars(), "any")
scene("the enemy's minions come before its leader, and after ours", "end", field=[minion(1, 1, on("turnEnd", hit(1), chars(), "any"))],
      efield=[leader(0, 10, on("turnEnd", hit(1), chars(), "any")), minion(1, 1, WINNER)])(
    field="1/1 Beast", efield="0/9 (of 10) leader; 1/1 Beast", winner="enemy")

# Effects on cards.
scene("healing stops at the maximum", "h1, h1 m0, h1 e0",
      hand=[cast(hit(5, "any")), at(deed("heal", val=2), chars()), at(deed("heal", val=9), chars())])(field=hurt(27))
scene("refunding attacks", "m1, h1, m1, m1", field=[minion(2, 1)], hand=[at(deed("resAtkTimes", val=5))])(
    field="2/1 Beast", efield=hurt(26), refused="m1: X has no attack left this turn.")
scene("costs change, but not below 0", "h1, h1", ehand=[PAWN],
      hand=[each(deed("costMod", val=2), cards("oppo")), at(deed("costMod", val=-3), cards("ally")), minion(1, 1, cost=2)])(
    hand="0-mana 1/1 Beast", ehand="3-mana 1/1 Beast")
scene("attack and health change", "h1", hand=[each(deed("atkHpMod", atk=-2, hp=3), chars("ally", "Minion"))],
      field=[PAWN, minion(5, 2)])(field="0/4 Beast; 3/5 Beast")
scene("attacks per turn change", "h1 m1, h1 m2", field=[PAWN, PAWN],
      hand=[at(deed("atkTimesMod", val=2)), at(deed("atkTimesMod", val=-3))])(field="1/1 Beast, 3 attacks; 1/1 Beast, 0 attacks")
for tribe in "Beast", "Dragon", "Demon":
    scene(f"change to {tribe}", "h1", hand=[at(deed("changeTo" + tribe))],
          field=[minion(1, 1, tribe="demon" if tribe == "Beast" else "beast")])(field="1/1 " + tribe)
for ability in ABILITIES:
    scene(f"give {ability}", "h1", hand=[at(deed("give" + ability))], field=[PAWN])(field="1/1 Beast, " + ability)
    scene(f"test for {ability}", "h1", hand=[each(deed("destroy"), chars("any", "Minion", has=ability.lower()))],
          field=[minion(1, 1, ability), minion(2, 2, *set(ABILITIES) - {ability})])(
        field=", ".join(["2/2 Beast"] + [other for other in ABILITIES if other != ability]))
scene("removing abilities", "h1", hand=[each(deed("rmAbilities"), chars())], field=[minion(1, 1, *ABILITIES)])(field="1/1 Beast")
ATTACH = at(deed("giveEffects", effects([on("deathrattle", hit(4))])))
scene("an attached effect fires for its holder", "h1, h1", hand=[ATTACH, at(deed("destroy"))], efield=[PAWN])(field=hurt(26))
scene("resetting", "h1, h1, h1, h1, h1, h1", field=[minion(2, 4, "Taunt")],
      hand=[ATTACH, at(damage(1)), at(deed("atkHpMod", atk=1, hp=1)), at(deed("rmAbilities")), at(deed("changeToDemon")),
            at(deed("resetState"))])(field="2/4 Beast, Taunt")
scene("an effect on itself", "h1", field=[PAWN], hand=[minion(1, 1, cry(base("self", deed("atkHpMod", atk=2, hp=2))))])(
    field="1/1 Beast; 3/3 Beast")
scene("a random effect takes one", "h1", efield=[PAWN] * 3, hand=[cast(base("rand", deed("destroy"), chars("oppo", "Minion")))])(
    efield=times(2, "1/1 Beast"))

# Destinations. A card keeps its wounds.
WOUNDED, HELD = "2/2 (of 3) Beast", "1-mana 2/2 (of 3) Beast"
for name, place, whose, rows in [
    ("move", "field", "ally", dict(field=WOUNDED)),
    ("move", "hand", "ally", dict(hand=HELD)),
    ("move", "deck", "ally", dict(deck=HELD)),
    ("move", "hand", "oppo", dict(ehand=HELD)),
    ("move", "ownerHand", None, dict(ehand=HELD)),
    ("move", "ownerDeck", None, dict(edeck=HELD)),
    ("copy", "ownerField", None, dict(efield=times(2, WOUNDED))),
    ("copy", "field", "ally", dict(field=WOUNDED, efield=WOUNDED)),
    ("copy", "hand", "any", dict(hand=HELD, ehand=HELD, efield=WOUNDED)),
    ("copy", "deck", "oppo", dict(edeck=HELD, efield=WOUNDED)),
]:
    scene(f"{name} to {place} of {whose}", "h1, h1", hand=[at(damage(1)), at(deed(name, to(place, whose)))],
          efield=[minion(2, 3)])(**rows)
scene("a stolen minion has just arrived", "h1, m1", hand=[at(deed("move", to("field", "ally")))], efield=[PAWN])(
    field="1/1 Beast", refused="m1: X has only just arrived.")

# Effects on players.
scene("drawing", "h1", hand=[cast(base("drawCard", side("any"), val=2))], deck=[PAWN] * 3)(
    hand=times(2, IN_HAND), deck=IN_HAND, efield=hurt(27))
scene("mana", "h1, h1", mana=3, hand=[cast(base("mp", side("ally"), val=2)), cast(base("mp", side("oppo"), val=-5))])(mana="5/3 0/3")
scene("maximum mana", "h1, h1", mana=3, hand=[cast(base("maxMp", side("ally"), val=9)), cast(base("maxMp", side("oppo"), val=-1))])(
    mana="3/10 3/2")
scene("winning", "h1", hand=[cast(base("winGame", side("ally")))])(winner="us")
scene("making the enemy win", "h1", hand=[cast(base("winGame", side("oppo")))])(winner="enemy")
scene("new minions", "h1", hand=[cast(base("new", to("field", "any"), variant("plainMinion", minion(2, 2)), val=2))])(
    field=times(2, "2/2 Beast"), efield=times(2, "2/2 Beast"))
scene("a new card in a deck", "h1", hand=[cast(base("new", to("deck", "oppo"), variant("plainMinionCard", PAWN), val=1))])(edeck=IN_HAND)
scene("a new spell can be cast", "h1, h1", hand=[cast(base("new", to("hand", "ally"), variant("fixedCard", cast(hit(3))), val=1))])(
    efield=hurt(27))
scene("random cards have the cost asked for", "h1, h1, h1",
      hand=[cast(base("new", to("hand", "oppo"), variant("randomCard", cost=9), val=1)),
            cast(base("new", to("field", "ally"), variant("randomMinion", cost=4), val=3)),
            each(deed("move", to("ownerHand")), chars("ally", "Minion"))])(
    ehand=re.compile(r"9-mana \d+/\d+ leader[^;]*"), hand=re.compile(r"(4-mana \d+/\d+ (Beast|Dragon|Demon)[^;]*(; |$)){3}"))

# Overheating.
PHOENIX = minion(1, 1, cry(hit(1)), cry(base("self", deed("copy", to("hand", "ally")))), cry(base("self", deed("discard"))), cost=0)
scene("copies share a counter, which stops at ten", ", ".join(["h1"] * 11), hand=[PHOENIX])(field="1/1 Beast", efield=hurt(20))
scene("a lower limit passes to copies", ", ".join(["h1"] * 5), hand=[at(deed("decOhThreshold", val=7), cards("ally")), PHOENIX])(
    field="1/1 Beast, overheats at 3", efield=hurt(27))
for commands, rows in [("h1, end", dict(ehand=IN_HAND, edeck=IN_HAND)),
                       ("h1, end, end, end", dict(ehand=times(2, IN_HAND), hand=IN_HAND, efield=hurt(28)))]:
    scene("overheating lasts until the owner's turn has ended", commands, hand=[at(deed("setOverheat"))], edeck=[PAWN] * 2,
          deck=[PAWN] * ("hand" in rows), field=[minion(1, 1, on("turnEnd", hit(2), chars(), "ally"))])(field="1/1 Beast", **rows)

# Descriptions: which of a row are picked out.
ZOO = [minion(1, 4, cost=2), minion(2, 5, cost=3, tribe="dragon", times=2), minion(3, 6, cost=1, tribe="demon")]
BEAST, DRAGON, DEMON = "1/4 Beast", "2/5 Dragon, 2 attacks", "3/6 Demon"
for sort, tests, left in [
    ("Beast", {}, [DRAGON, DEMON]), ("Dragon", {}, [BEAST, DEMON]), ("Demon", {}, [BEAST, DRAGON]),
    ("Minion", dict(cost=">=2"), [DEMON]), ("Minion", dict(atk="<=2"), [DEMON]), ("Minion", dict(hp=">=5"), [BEAST]),
    ("Minion", dict(atkTimes="<=1"), [DRAGON]),
]:
    scene(f"each enemy {sort} {tests}", "h1", hand=[each(deed("destroy"), chars("oppo", sort, **tests))], efield=ZOO, field=[PAWN])(
        field="1/1 Beast", efield="; ".join(left))
SHELF = {"Beast": "2-mana " + BEAST, "Dragon": "3-mana " + DRAGON, "Demon": "1-mana " + DEMON,
         "Leader": "8-mana 1/10 leader", "Spell": "0-mana spell"}
for sort in [*SHELF, "Minion"]:
    gone = ["Beast", "Dragon", "Demon"] if sort == "Minion" else [sort]
    scene(f"each {sort} card", "h1", hand=[each(deed("discard"), cards("oppo", sort))], ehand=[*ZOO, leader(1, 10), cast(hit(1))])(
        ehand="; ".join(state for name, state in SHELF.items() if name not in gone))
for zone, rows in [("Hand", dict(deck=IN_HAND)), ("Deck", dict(hand=IN_HAND)), ("HandOrDeck", {})]:
    scene(f"cards in {zone}", "h1", hand=[each(deed("discard"), cards("ally", zone=zone)), PAWN], deck=[PAWN], field=[PAWN],
          ehand=[PAWN])(field="1/1 Beast", ehand=IN_HAND, **rows)

# Conditions: the first battlecry must fire, and the second must not.
for name, holds, fails in [
    ("another minion", exists(chars("oppo", "Dragon")), exists(chars("ally", "Beast"))),
    ("a card held", exists(cards("ally", "Demon")), exists(cards("ally", "Beast"))),
    ("leaders", given("leader", side("oppo"), *traits(hp="<=20")), given("leader", side("any"), *traits(hp="<=20"))),
    ("mana", given("mp", side("ally"), bound("<=4")), given("mp", side("any"), bound("<=4"))),
    ("maximum mana", given("maxMp", side("any"), bound(">=5")), given("maxMp", side("ally"), bound("<=4"))),
    ("itself", chars(atk="<=1"), chars(has="taunt")),
]:
    scene("a condition on " + name, "h1", mana=5, efield=[leader(0, 20), ZOO[1]],
          hand=[minion(1, 1, cry(hit(1, "ally"), holds), cry(hit(2, "ally"), fails)), ZOO[2]])(
        field=hurt(29) + "; 1/1 Beast", efield="0/20 leader; " + DRAGON, hand="1-mana " + DEMON)
scene("a failed condition skips only its own effect", "h1 e0, h1 e0",
      hand=[spell(aimed(damage(9), chars(), exists(chars("any", "Minion"))), on("untargetedCast", hit(1))),
            minion(4, 1, aimed(damage(2), chars(), chars(atk=">=4")))])(field="4/1 Beast", efield=hurt(27))

with open(sys.argv[1], encoding="utf-8") as names:
    rules = set(names.read().split())
failures += [f"no scene uses {rule}" for rule in sorted(rules - used)]
print("\n".join(failures) or f"{len(played)} scenes use all {len(rules)} rules")
sys.exit(bool(failures))
