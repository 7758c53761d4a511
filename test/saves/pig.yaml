# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: pig
seed: 1
opponent: hold_at_20
steps:
  - { command: roll, outcome: scored }
  - { command: roll, outcome: scored }
  - { command: hold, outcome: done }
  - { command: roll, outcome: scored, by: hold_at_20 }
  - { command: roll, outcome: bust, by: hold_at_20 }
  - { command: scores, outcome: done }
  - { command: roll, outcome: scored }
snapshot:
  format: 1
  title: Pig
  about: Roll to build up points, and hold to bank them before a 1 takes them away. The first to 100 wins.
  kinds:
    Player:
      table: players
      fields:
        score: { type: int, default: 0, min: 0 }
  state:
    player:
      type: Player
      start: Red
    points: 0
    target: 100
  rules:
    enough: points >= 20 or player.score + points >= target
  opening:
    say: Pig, to {target}. {player} to roll.
  routines:
    pass_the_die:
      do:
        - points = 0
        - if: player.score < target
          do:
            - player = first(p for p in players if p != player)
          say: "{player} to roll."
  actions:
    roll:
      help: Roll the die; a 1 ends your turn with nothing
      let:
        die: randint(1, 6)
      outcomes:
        bust:
          if: die == 1
          do:
            - say: "{player} rolls 1, and loses this turn's {points}."
            - pass_the_die()
        scored:
          do:
            - points += die
          say: "{player} rolls {die}. This turn: {points}."
    hold:
      help: Bank this turn's points, and pass the die
      refuse:
        nothing_to_bank:
          if: points == 0
          say: Roll first.
      do:
        - player.score += points
        - say: "{player} banks {points}. Score: {player.score}."
        - pass_the_die()
  views:
    scores:
      help: Show the scores
      do:
        - for: p in players
          say: "{p:<5}{p.score:>4}{f'  + {points} this turn' if p == player else ''}"
  endings:
    won:
      if: player.score >= target
      winner: player
      say: "{player} wins!"
  bots:
    hold_at_20:
      - action: hold
        if: player == players['Blue'] and enough
      - action: roll
        if: player == players['Blue']
    both_hold_at_20:
      - action: hold
        if: enough
      - action: roll
  invariants:
    only_the_winner_is_home: all(p.score < target or p == player for p in players)
  data:
    players:
      Red: {}
      Blue: {}
transcript: |
  Pig, to 100. Red to roll.
  > roll
  Red rolls 2. This turn: 2.
  > roll
  Red rolls 5. This turn: 7.
  > hold
  Red banks 7. Score: 7.
  Blue to roll.
  > roll
  Blue rolls 6. This turn: 6.
  > roll
  Blue rolls 1, and loses this turn's 6.
  Red to roll.
  > scores
  Red     7  + 0 this turn
  Blue    0
  > roll
  Red rolls 6. This turn: 6.
