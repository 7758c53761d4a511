about: The winner takes the difference, whether it is the stronger or the weaker.
game: text-fighter
mods: [../commands.yaml]
rolls: [true, true]
steps: [powers 40 60, attack, powers 60 40, attack]
