"""The symbols and rules of Chaos Cards, with their children and integers, and a reader of trees."""
import json
from functools import lru_cache

ABILITIES = ["Charge", "Taunt", "Stealth", "Untargetable", "Shield", "Poisonous", "Lifesteal"]

# Each line is: symbol, its rules that are alike | their children, and integers as name=low..high.
TABLE = """
CardRoot leaderCard | cost=8..10 attack=0..10 health=10..40 AttackTimes Abilities SpecialEffects
CardRoot minionCard | cost=0..7 attack=0..10 health=1..10 AttackTimes MinionType Abilities SpecialEffects
CardRoot spellCard | cost=0..7 Abilities SpecialEffects
AttackTimes zeroAttack singleAttack |
AttackTimes multipleAttack | n=2..5
MinionType beastMinion dragonMinion demonMinion |
Abilities justAbilities | ChargeAbil TauntAbil StealthAbil UntargetableAbil ShieldAbil PoisonousAbil LifestealAbil
DamageAbilities damageAbilities | PoisonousAbil LifestealAbil
SpecialEffects specialEffects | TargetedPlayEff OtherEffs
TargetedPlayEff noTargetedPlayEff |
TargetedPlayEff targetedBattlecryEff targetedCastEff | TargetedEff
OtherEffs noOtherEffs |
OtherEffs consOtherEffs | OtherEff OtherEffs
OtherEff untargetedBattlecryEff untargetedCastEff deathrattleEff onDiscardEff | UntargetedEff
OtherEff turnStartEff turnEndEff | UntargetedEff AllegianceCond
TargetedEff noCondTargetedEff | BaseTargetedEff TargetCond
TargetedEff indeCondTargetedEff | BaseTargetedEff TargetCond IndeCond
TargetedEff srcCondTargetedEff | BaseTargetedEff TargetCond TargetCond
UntargetedEff noCondUntargetedEff | BaseUntargetedEff
UntargetedEff indeCondUntargetedEff | BaseUntargetedEff IndeCond
UntargetedEff srcCondUntargetedEff | BaseUntargetedEff TargetCond
TargetCond charTargetCond | CharTargetCond
TargetCond cardTargetCond | CardTargetCond
CharTargetCond justCharTargetCond | AllegianceCond CharTypeCond AbilCond StatCond
CharTypeCond isCharacter isMinion isBeast isDragon isDemon |
CardTargetCond justCardTargetCond | CardPosCond AllegianceCond CardTypeCond AbilCond StatCond
CardTypeCond isCard isLeaderCard isMinionCard isSpellCard isBeastCard isDragonCard isDemonCard |
CardPosCond cardPosAtHandOrDeck cardPosAtHand cardPosAtDeck |
AllegianceCond anyAllegiance allyAllegiance oppoAllegiance |
AbilCond noAbilCond chargeCond tauntCond stealthCond untargetableCond shieldCond poisonousCond lifestealCond |
StatCond noStatCond |
StatCond costCond atkCond hpCond atkTimesCond | StatCondVariant
StatCondVariant statGe statLe | val=0..40
IndeCond fieldExistenceCond | CharTargetCond
IndeCond cardExistenceCond | CardTargetCond
IndeCond leaderCond | AllegianceCond AbilCond StatCond
IndeCond mpCond maxMpCond | AllegianceCond StatCondVariant
BaseTargetedEff damageEff | val=1..10 DamageAbilities
BaseTargetedEff healEff | val=1..10
BaseTargetedEff resAtkTimesEff | val=1..5
BaseTargetedEff costModEff | val=-10..10
BaseTargetedEff atkHpModEff | atk=-10..10 hp=0..10
BaseTargetedEff atkTimesModEff | val=-3..3
BaseTargetedEff moveEff copyEff | Destination
BaseTargetedEff transformEff | NewCardVariant
BaseTargetedEff destroyEff discardEff changeToBeastEff changeToDragonEff changeToDemonEff |
BaseTargetedEff rmAbilitiesEff setOverheatEff resetStateEff |
BaseTargetedEff decOhThresholdEff | val=3..10
BaseTargetedEff giveEffectsEff | SpecialEffects
BaseUntargetedEff aoeEff randEff | BaseTargetedEff TargetCond
BaseUntargetedEff leaderEff | BaseTargetedEff AllegianceCond
BaseUntargetedEff selfEff | BaseTargetedEff
BaseUntargetedEff drawCardEff | val=1..3 AllegianceCond
BaseUntargetedEff mpEff maxMpEff | val=-10..10 AllegianceCond
BaseUntargetedEff newEff | val=1..7 Destination NewCardVariant
BaseUntargetedEff winGameEff | AllegianceCond
Destination fieldDest handDest deckDest | AllegianceCond
Destination ownerFieldDest ownerHandDest ownerDeckDest |
NewCardVariant plainMinionCard plainMinion fixedCard fixedMinion | CardRoot
NewCardVariant randomCard | cost=0..10
NewCardVariant randomMinion | cost=0..7
""" + "".join(f"{name}Abil no{name} just{name} |\nBaseTargetedEff give{name}Eff |\n" for name in ABILITIES)

RULES = {}
for row in TABLE.strip().splitlines():
    (symbol, *rules), parts = (half.split() for half in row.split("|"))
    bounds = {part.split("=")[0]: [int(n) for n in part.split("=")[1].split("..")] for part in parts if "=" in part}
    RULES.update({rule: (symbol, [part for part in parts if "=" not in part], bounds) for rule in rules})
assert len(RULES) == 132 and len({symbol for symbol, _, _ in RULES.values()}) == 33


class Node:
    __slots__ = ("label", "symbol", "rule", "kids")

    def __init__(self, label):
        self.label, self.symbol, self.rule, self.kids = label, label["symbol"], label["rule"], []

    def is_well_formed(self):
        symbol, children, bounds = RULES[self.rule]
        return (symbol == self.symbol and children == [kid.symbol for kid in self.kids] and len(self.label) == 2 + len(bounds)
                and (not bounds or all(low <= self.label[name] <= high for name, (low, high) in bounds.items())))


parse = lru_cache(maxsize=1 << 16)(json.loads)


def read_cards(lines):
    """Yields each graph's header and nodes, the root first."""
    for record in map(parse, lines):
        if "node" in record:
            nodes[record["node"]] = Node(record["label"])
        elif "edge" in record:
            parent, child = record["edge"]
            assert record["label"]["type"] == "part"
            kids, index = nodes[parent].kids, record["label"]["index"]
            kids += [None] * (index + 1 - len(kids))
            kids[index] = nodes[child]
        elif "graph" in record:
            header, nodes = record["graph"], {}
        else:
            yield header, list(nodes.values())
