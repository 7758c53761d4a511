about: A champion who is unknown, already hired or too costly is not hired, and only the army can be discharged.
game: champions
steps:
  - { command: hire Nobody, outcome: bad_argument }
  - hire Argon
  - hire Argon
  - hire Neon
  - discharge Neon
  - { command: discharge Nobody, outcome: bad_argument }
  - { command: meet 0, outcome: bad_argument }
  - { command: meet 10, outcome: bad_argument }
