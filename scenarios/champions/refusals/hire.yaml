# yaml-language-server: $schema=../../../schemas/scenario.schema.json
about: Hiring is refused for an unknown name, then for one not for hire, then for want of money.
game: champions
given:
  state: { treasury: 600 }
steps:
  - command: hire Merlin
    outcome: bad_argument
  - hire Flimsi
  - command: hire Golum
    outcome: too_poor
    expect: treasury == 400
  - hire Neon
  - command: hire Neon
    outcome: not_for_hire
  - command: meet 2
    outcome: lost
  - command: hire Flimsi
    outcome: not_for_hire
    expect: champions['Flimsi'].status == 'dead'
