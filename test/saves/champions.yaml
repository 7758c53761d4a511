# A saved game. Play on with: rulebook play --resume FILE
format: 1
game: champions
mods: [campaign, resting]
given:
  state:
    ruler: Jean
seed: 1
steps:
  - { command: hire Ganfrank, outcome: done }
  - { command: hire Argon, outcome: too_poor }
  - { command: meet 3, outcome: won }
  - { command: restore Ganfrank, outcome: done }
  - { command: fly, outcome: unknown_command }
  - { command: army, outcome: done }
  - { command: meet 7, outcome: lost }
snapshot:
  format: 1
  title: Champions of Disc Earth
  about: Hire an army of champions, meet your enemies' challenges and keep the treasury full.
  state:
    ruler:
      type: text
      start: Jean
      ask: "What is your name?"
    treasury: 1000
    army:
      type: list of Champion
  rules:
    defeated: treasury <= 0 and len(army) == 0
    champion_for:
      takes: { challenge: Challenge }
      value: first(c for c in army if c.eligible(challenge))
  opening:
    say: Welcome, {ruler}. Your treasury holds {treasury} gulden.
  endings:
    defeat:
      if: defeated
      say: You have no money and no champions left. You have lost the game.
    victory:
      if: treasury > 0 and all(c.met for c in challenges)
      say: You have met every challenge, with {treasury} gulden left. You have won the game!
  invariants:
    army_is_the_active: all((c in army) == (c.status in ['active', 'resting']) for c in champions)
  actions:
    hire:
      help: Pay a champion's fee and add them to your army
      takes: { champion: Champion }
      refuse:
        not_for_hire:
          if: champion.status != 'for hire'
          say: "{champion} is {champion.status}, and not for hire."
        too_poor:
          if: treasury < champion.fee
          say: "{champion} costs {champion.fee} gulden, and your treasury holds {treasury}."
      do:
        - treasury -= champion.fee
        - champion.status = 'active'
        - army.append(champion)
      say: "{champion} joins your army for {champion.fee} gulden. Treasury: {treasury}."
    discharge:
      help: Let a champion go, for half of their fee back
      takes: { champion: Champion }
      refuse:
        dead:
          if: champion.status == 'dead'
          say: "{champion} is dead, and cannot be discharged."
        not_in_army:
          if: champion not in army
          say: "{champion} is not in your army."
      do:
        - treasury += champion.refund
        - champion.status = 'for hire'
        - army.remove(champion)
      say: "{champion} leaves and pays back {champion.refund} gulden. Treasury: {treasury}."
    meet:
      help: Send the first suitable champion in your army to meet a challenge
      takes: { challenge: Challenge }
      let:
        champion: champion_for(challenge)
      outcomes:
        no_champion:
          if: champion == none
          do:
            - treasury -= challenge.reward
          say: "Challenge lost as no suitable champion available. Treasury: {treasury}."
        lost:
          if: champion.skill < challenge.skill
          do:
            - treasury -= challenge.reward
            - champion.status = 'dead'
            - army.remove(champion)
          say: "Challenge lost on skill level. {champion} is dead. Treasury: {treasury}."
        won:
          do:
            - treasury += challenge.reward
          say: "Challenge won by {champion}. Treasury: {treasury}."
    restore:
      help: Pay 50 gulden to make a resting champion active
      takes: { champion: Champion }
      refuse:
        not_resting:
          if: champion.status != 'resting'
          say: "{champion} is not resting."
        too_poor:
          if: treasury < 50
          say: Restoring costs 50 gulden, and your treasury holds {treasury}.
      do:
        - treasury -= 50
        - champion.status = 'active'
      say: "{champion} is ready again. Treasury: {treasury}."
  bots:
    careful:
      - action: meet
        if: champion_for(challenge) != none and champion_for(challenge).skill >= challenge.skill
        best: challenge.reward
      - action: hire
        best: champion.skill
  enums:
    ChallengeType: [ Magic, Fight, Mystery ]
    Status: [ for hire, active, dead, resting ]
  kinds:
    Challenge:
      table: challenges
      numbered: true
      fields:
        type: ChallengeType
        enemy: text
        skill: { type: int, min: 1, max: 10 }
        reward: { type: int, min: 0 }
        met: { type: bool, default: false }
      rules:
        summary: f'{number:>2}  {type:<8} {enemy:<12} skill {skill:>2}  reward {reward:>4}'
    Champion:
      table: champions
      abstract: true
      fields:
        skill: { type: int, min: 1, max: 10 }
        fee: { type: int, min: 0 }
        status: { type: Status, default: for hire }
      rules:
        can_meet:
          takes: { challenge: Challenge }
          type: bool
        eligible:
          takes: { challenge: Challenge }
          value: status == 'active' and can_meet(challenge)
        refund: fee // 2
        traits: str(kind)
        summary: f'{name:<9} skill {skill:>2}  fee {fee:>4}  {status:<8}  {traits}'
    Wizard:
      extends: Champion
      fields:
        necromancer: bool
        speciality: text
      sets:
        fee: 400 if necromancer else 300
      rules:
        can_meet: true
        traits: f'{"necromancer" if necromancer else "wizard"} of {speciality}'
    Warrior:
      extends: Champion
      fields:
        weapon: text
      sets:
        skill: fee // 100
      rules:
        can_meet: challenge.type == 'Fight'
        traits: f'warrior with a {weapon}'
    Dragon:
      extends: Champion
      fields:
        talks: bool
      sets:
        fee: 500
        skill: 7
      rules:
        can_meet: challenge.type == 'Fight' or (challenge.type == 'Mystery' and talks)
        traits: f'{"talking" if talks else "silent"} dragon'
  views:
    status:
      help: Show the state of the game
      do:
        - say: "Ruler: {ruler}{' (defeated)' if defeated else ''}"
        - say: "Treasury: {treasury} gulden"
        - say: "Army: {str(army) if len(army) > 0 else 'no champions'}"
    treasury:
      help: Show your treasury
      say: "Treasury: {treasury} gulden"
    for_hire:
      help: List the champions for hire
      do:
        - for: c in champions
          if: c.status == 'for hire'
          say: "{c.summary}"
          empty:
            - say: No champions are for hire.
    army:
      help: List the champions in your army
      do:
        - for: c in army
          say: "{c.summary}"
          empty:
            - say: No champions hired.
    challenges:
      help: List the challenges
      do:
        - for: c in challenges
          say: "{c.summary}"
    champion:
      help: Show one champion
      takes: { champion: Champion }
      say: "{champion.summary}"
    challenge:
      help: Show one challenge
      takes: { challenge: Challenge }
      say: "{challenge.summary}"
  triggers:
    mark_met:
      after: meet
      do:
        - challenge.met = true
    rest_after_winning:
      after: meet.won
      do:
        - champion.status = 'resting'
  data:
    challenges:
      1: { type: Magic, enemy: Borg, skill: 3, reward: 100 }
      2: { type: Fight, enemy: Huns, skill: 3, reward: 120 }
      3: { type: Mystery, enemy: Ferengi, skill: 3, reward: 150 }
      4: { type: Magic, enemy: Vandals, skill: 9, reward: 200 }
      5: { type: Mystery, enemy: Borg, skill: 7, reward: 90 }
      6: { type: Fight, enemy: Goths, skill: 8, reward: 45 }
      7: { type: Magic, enemy: Franks, skill: 10, reward: 400 }
      8: { type: Fight, enemy: Sith, skill: 10, reward: 170 }
      9: { type: Mystery, enemy: Cardashians, skill: 9, reward: 300 }
    champions:
      Ganfrank: { kind: Wizard, skill: 7, necromancer: true, speciality: transmutation }
      Rudolf: { kind: Wizard, skill: 6, necromancer: true, speciality: invisibility }
      Elblond: { kind: Warrior, fee: 150, weapon: sword }
      Flimsi: { kind: Warrior, fee: 200, weapon: bow }
      Drabina: { kind: Dragon, talks: false }
      Golum: { kind: Dragon, talks: true }
      Argon: { kind: Warrior, fee: 900, weapon: mace }
      Neon: { kind: Wizard, skill: 2, necromancer: false, speciality: translocation }
      Xenon: { kind: Dragon, talks: true }
transcript: |
  Welcome, Jean. Your treasury holds 1000 gulden.
  > hire Ganfrank
  Ganfrank joins your army for 400 gulden. Treasury: 600.
  > hire Argon
  Argon costs 900 gulden, and your treasury holds 600.
  > meet 3
  Challenge won by Ganfrank. Treasury: 750.
  > restore Ganfrank
  Ganfrank is ready again. Treasury: 700.
  > fly
  No such command.
  > army
  Ganfrank  skill  7  fee  400  active    necromancer of transmutation
  > meet 7
  Challenge lost on skill level. Ganfrank is dead. Treasury: 300.
