about: A power of 0 is alive, and a power below 0 is dead.
game: text-fighter
mods: [../commands.yaml]
rolls: [true, true]
steps: [powers 30 60, attack, powers 0 0, attack]
