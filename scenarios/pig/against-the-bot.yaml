# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: The bot plays only Blue. It holds at 20, or sooner if that wins.
game: pig
given:
  data:
    players:
      Blue: { score: 75 }
steps:
  - bot: hold_at_20
    expect: points == 0 and player.name == 'Red'
  - { command: roll, rolls: [1] }
  - bot: hold_at_20
    rolls: [6, 6, 5, 2, 3]
    expect: players['Blue'].score == 97
  - { command: roll, rolls: [1] }
  - bot: hold_at_20
    rolls: [3]
ending: won
winner: Blue
