"""Champions of Disc Earth as a console game, with a prompt and its own words."""

from dataclasses import dataclass

ANYTHING = {"Magic", "Fight", "Mystery"}


@dataclass
class Champion:
    name: str
    skill: int
    fee: int
    meets: set
    is_dead: bool = False


CHAMPIONS = [
    Champion("Ganfrank", 7, 400, ANYTHING),
    Champion("Rudolf", 6, 400, ANYTHING),
    Champion("Elblond", 1, 150, {"Fight"}),
    Champion("Flimsi", 2, 200, {"Fight"}),
    Champion("Drabina", 7, 500, {"Fight"}),
    Champion("Golum", 7, 500, {"Fight", "Mystery"}),
    Champion("Argon", 9, 900, {"Fight"}),
    Champion("Neon", 2, 300, ANYTHING),
    Champion("Xenon", 7, 500, {"Fight", "Mystery"}),
]

# Each challenge has a type, the skill that it needs, and a reward.
CHALLENGES = {
    "1": ("Magic", 3, 100),
    "2": ("Fight", 3, 120),
    "3": ("Mystery", 3, 150),
    "4": ("Magic", 9, 200),
    "5": ("Mystery", 7, 90),
    "6": ("Fight", 8, 45),
    "7": ("Magic", 10, 400),
    "8": ("Fight", 10, 170),
    "9": ("Mystery", 9, 300),
}


class Kingdom:
    def __init__(self):
        self.gold = 1000
        self.army = []

    def hire(self, champion):
        if champion.is_dead or champion in self.army:
            return "That one cannot be hired."
        if self.gold < champion.fee:
            return f"You need {champion.fee} gold, and you have only {self.gold}."
        self.gold -= champion.fee
        self.army.append(champion)
        return f"Hired for {champion.fee} gold, which leaves {self.gold:,}."

    def discharge(self, champion):
        if champion not in self.army:
            return "That one does not work for you."
        self.gold += champion.fee // 2
        self.army.remove(champion)
        return f"You get {champion.fee // 2} gold back, and now have {self.gold:,}."

    def meet(self, kind, skill, reward):
        champion = next((one for one in self.army if kind in one.meets), None)
        if champion and champion.skill >= skill:
            self.gold += reward
            return f"Hurrah for {champion.name}! You have {self.gold:,} gold."
        self.gold -= reward
        if champion:
            champion.is_dead = True
            self.army.remove(champion)
        return f"Alas! You have {self.gold:,} gold."

    def obey(self, line):
        verb, _, name = line.partition(" ")
        champion = next((one for one in CHAMPIONS if one.name == name), None)
        if verb == "hire" and champion:
            return self.hire(champion)
        if verb == "discharge" and champion:
            return self.discharge(champion)
        if verb == "meet" and name in CHALLENGES:
            return self.meet(*CHALLENGES[name])
        return "I do not understand."


kingdom = Kingdom()
print(f"Hail! You have {kingdom.gold:,} gold.")
while (line := input("> ")) != "quit":
    print(kingdom.obey(line))
    if kingdom.gold <= 0 and not kingdom.army:
        print("Your kingdom has fallen.")
print("Thank you for playing version 2.")
