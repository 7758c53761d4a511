# yaml-language-server: $schema=../../schemas/pig.schema.json
format: 1
title: Pig
about: Roll to build up points, and hold to bank them before a 1 takes them away. The first to 100 wins.

kinds:
  Player:
    table: players
    fields:
      score: { type: int, default: 0, min: 0 }

data:
  players:
    Red: {}
    Blue: {}

state:
  player: { type: Player, start: Red } # whose turn it is
  points: 0 # this turn's, not yet banked
  target: 100

turn: player # the seats are Red and Blue

rules:
  enough: points >= 20 or player.score + points >= target

opening:
  say: "Pig, to {target}. {player} to roll."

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
      nothing_to_bank: { if: points == 0, say: Roll first. }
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
  hold_at_20: # plays Blue, so that a person can play Red
    - action: hold
      if: player == players['Blue'] and enough
    - action: roll
      if: player == players['Blue']
  both_hold_at_20: # plays both, for simulations
    - action: hold
      if: enough
    - action: roll

invariants:
  only_the_winner_is_home: all(p.score < target or p == player for p in players)

layout:
  stake:
    text: "🎲 {player} has {points} at stake this turn"
  players:
    title: First to {target}
    cards: players
    face:
      title: "{card}"
      icon: 🐷
      text: "{card.score} banked"
      colour: "{'lightcoral' if card.name == 'Red' else 'lightskyblue'}"
      marked: card == player
  how_to_play:
    title: How to play
    folded: true
    text: |
      Roll the die as often as you dare. Each roll adds to this turn's points, but a 1 loses them all and ends your turn.

      Hold to bank the points and pass the die. The first to bank {target} wins.
