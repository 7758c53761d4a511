about: A duel whose draws come from a seed.
game: text-fighter
seed: 3
