# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: text-fighter
seed: 1
steps: []
snapshot:
  format: 1
  title: Simple Text Fighter
  about: Two fighters attack each other until one of them is dead.
  kinds:
    Fighter:
      table: fighters
      fields:
        power: { type: int, default: 100 }
      rules:
        dead: power < 0
  state:
    round: 0
  routines:
    show_power:
      do:
        - for: f in fighters
          say: Player {f}'s power = {f.power}
    begin_round:
      do:
        - round += 1
        - say: == Round {round} ==
        - show_power()
    clash:
      takes: { attacker: Fighter, victim: Fighter }
      let:
        stake: max(abs(attacker.power - victim.power), 1)
      say: "{attacker} attacks {victim}!"
      outcomes:
        wins:
          if: chance(1 / 2)
          do:
            - attacker.power += stake
            - victim.power -= stake
          say: "{attacker} wins"
        loses:
          do:
            - attacker.power -= stake
            - victim.power += stake
          say: "{attacker} loses"
  triggers:
    announce_kill:
      after: clash
      do:
        - for: f in [attacker, victim]
          if: f.dead
          say: "{f} is killed!"
  actions:
    duel:
      auto: true
      do:
        - begin_round()
        - clash(fighters['Justin'], fighters['Ho Yin'])
  opening:
    say: Simple Text Fighter!
  endings:
    knockout:
      if: any(f.dead for f in fighters)
      winner: first(f for f in fighters if not f.dead)
      do:
        - say: == Game over ==
        - show_power()
  data:
    fighters:
      Ho Yin: {}
      Justin: {}
transcript: |
  Simple Text Fighter!
  == Round 1 ==
  Player Ho Yin's power = 100
  Player Justin's power = 100
  Justin attacks Ho Yin!
  Justin wins
  == Round 2 ==
  Player Ho Yin's power = 99
  Player Justin's power = 101
  Justin attacks Ho Yin!
  Justin loses
  == Round 3 ==
  Player Ho Yin's power = 101
  Player Justin's power = 99
  Justin attacks Ho Yin!
  Justin loses
  == Round 4 ==
  Player Ho Yin's power = 103
  Player Justin's power = 97
  Justin attacks Ho Yin!
  Justin wins
  == Round 5 ==
  Player Ho Yin's power = 97
  Player Justin's power = 103
  Justin attacks Ho Yin!
  Justin loses
  == Round 6 ==
  Player Ho Yin's power = 103
  Player Justin's power = 97
  Justin attacks Ho Yin!
  Justin loses
  == Round 7 ==
  Player Ho Yin's power = 109
  Player Justin's power = 91
  Justin attacks Ho Yin!
  Justin wins
  == Round 8 ==
  Player Ho Yin's power = 91
  Player Justin's power = 109
  Justin attacks Ho Yin!
  Justin loses
  == Round 9 ==
  Player Ho Yin's power = 109
  Player Justin's power = 91
  Justin attacks Ho Yin!
  Justin wins
  == Round 10 ==
  Player Ho Yin's power = 91
  Player Justin's power = 109
  Justin attacks Ho Yin!
  Justin loses
  == Round 11 ==
  Player Ho Yin's power = 109
  Player Justin's power = 91
  Justin attacks Ho Yin!
  Justin wins
  == Round 12 ==
  Player Ho Yin's power = 91
  Player Justin's power = 109
  Justin attacks Ho Yin!
  Justin wins
  == Round 13 ==
  Player Ho Yin's power = 73
  Player Justin's power = 127
  Justin attacks Ho Yin!
  Justin loses
  == Round 14 ==
  Player Ho Yin's power = 127
  Player Justin's power = 73
  Justin attacks Ho Yin!
  Justin wins
  == Round 15 ==
  Player Ho Yin's power = 73
  Player Justin's power = 127
  Justin attacks Ho Yin!
  Justin wins
  == Round 16 ==
  Player Ho Yin's power = 19
  Player Justin's power = 181
  Justin attacks Ho Yin!
  Justin wins
  Ho Yin is killed!
  == Game over ==
  Player Ho Yin's power = -143
  Player Justin's power = 343
