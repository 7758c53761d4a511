# yaml-language-server: $schema=../../schemas/scenario.schema.json
about: Holding banks a turn's points, and a 1 loses them. Either passes the die.
game: pig
rolls: [4, 6, 5, 1]
steps:
  - { command: hold, outcome: nothing_to_bank }
  - { as: Red, command: roll }
  - roll
  - command: hold
    expect: players['Red'].score == 10 and player.name == 'Blue'
  - { as: Blue, command: roll }
  - scores
  - command: roll
    outcome: bust
    expect: players['Blue'].score == 0 and player.name == 'Red'
ending: none
