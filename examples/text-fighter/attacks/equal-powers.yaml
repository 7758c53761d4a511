about: Between equal powers the stake is 1.
game: text-fighter
mods: [../commands.yaml]
rolls: [false]
steps: [attack]
