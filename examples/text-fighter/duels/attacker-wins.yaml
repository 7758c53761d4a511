about: The attacker wins every round, until the victim is dead.
game: text-fighter
rolls: [true, true, true, true, true, true]
