# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: text-fighter
mods: [arena]
seed: 1
steps:
  - { command: attack Mei, outcome: done }
  - { command: power, outcome: done }
  - { command: attack Ho Yin, outcome: done }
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
    attack:
      help: Attack a rival; then each rival attacks someone
      takes: { victim: Fighter }
      refuse:
        yourself:
          if: victim == you
          say: You cannot attack yourself.
        dead:
          if: victim.dead
          say: "{victim} is already dead."
      do:
        - begin_round()
        - clash(you, victim)
        - for: rival in rivals
          if: not rival.dead and not you.dead
          do:
            - clash(rival, choice(f for f in fighters if f != rival and not f.dead))
  opening:
    say: Simple Text Fighter!
  endings:
    defeat:
      if: you.dead
      do:
        - say: == Game over ==
        - show_power()
      say: You lose.
    victory:
      if: len(rivals) == 0
      winner: you
      do:
        - say: == Game over ==
        - show_power()
      say: You win!
  rules:
    you: fighters['Hero']
    rivals: "[f for f in fighters if f != you and not f.dead]"
  views:
    power:
      help: Show every fighter's power
      do:
        - show_power()
  data:
    fighters:
      Ho Yin: {}
      Justin: {}
      Mei: {}
      Hero: {}
transcript: |
  Simple Text Fighter!
  > attack Mei
  == Round 1 ==
  Player Ho Yin's power = 100
  Player Justin's power = 100
  Player Mei's power = 100
  Player Hero's power = 100
  Hero attacks Mei!
  Hero wins
  Ho Yin attacks Hero!
  Ho Yin loses
  Justin attacks Ho Yin!
  Justin loses
  Mei attacks Hero!
  Mei wins
  > power
  Player Ho Yin's power = 100
  Player Justin's power = 99
  Player Mei's power = 102
  Player Hero's power = 99
  > attack Ho Yin
  == Round 2 ==
  Player Ho Yin's power = 100
  Player Justin's power = 99
  Player Mei's power = 102
  Player Hero's power = 99
  Hero attacks Ho Yin!
  Hero loses
  Ho Yin attacks Mei!
  Ho Yin loses
  Justin attacks Mei!
  Justin wins
  Mei attacks Justin!
  Mei wins
