about: The sample game in the handout, which the attacker loses.
game: text-fighter
rolls: [true, true, false, true, false, false, true, false, false, false, false]
