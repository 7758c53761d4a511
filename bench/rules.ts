/** Both games written directly in TypeScript, as plain data and functions. Both yardsticks play these. */

export interface Duel {
  hoYin: number;
  justin: number;
  round: number;
}

export function newDuel(): Duel {
  return { hoYin: 100, justin: 100, round: 0 };
}

export function clash(duel: Duel, justinWins: boolean): void {
  const stake = Math.max(Math.abs(duel.justin - duel.hoYin), 1) * (justinWins ? 1 : -1);
  duel.round++;
  duel.justin += stake;
  duel.hoYin -= stake;
}

export function isKnockout(duel: Duel): boolean {
  return duel.hoYin < 0 || duel.justin < 0;
}

const [MAGIC, FIGHT, MYSTERY] = [1, 2, 4];
const ANY = MAGIC | FIGHT | MYSTERY;

const CHAMPIONS = [
  [7, 400, ANY],
  [6, 400, ANY],
  [1, 150, FIGHT],
  [2, 200, FIGHT],
  [7, 500, FIGHT],
  [7, 500, FIGHT | MYSTERY],
  [9, 900, FIGHT],
  [2, 300, ANY],
  [7, 500, FIGHT | MYSTERY],
].map(([skill, fee, meets]) => ({ skill, fee, meets }));

const CHALLENGES = [
  [MAGIC, 3, 100],
  [FIGHT, 3, 120],
  [MYSTERY, 3, 150],
  [MAGIC, 9, 200],
  [MYSTERY, 7, 90],
  [FIGHT, 8, 45],
  [MAGIC, 10, 400],
  [FIGHT, 10, 170],
  [MYSTERY, 9, 300],
].map(([type, skill, reward]) => ({ type, skill, reward }));

const [FOR_HIRE, ACTIVE, DEAD] = [0, 1, 2];

export interface Realm {
  treasury: number;
  army: number[];
  status: number[];
}

export function newRealm(): Realm {
  return { treasury: 1000, army: [], status: CHAMPIONS.map(() => FOR_HIRE) };
}

/** Moves 0 to 8 hire, 9 to 17 discharge, and 18 to 26 meet. */
export function legalMoves({ treasury, status }: Realm): number[] {
  const moves: number[] = [];
  for (let i = 0; i < 9; i++) if (status[i] === FOR_HIRE && treasury >= CHAMPIONS[i].fee) moves.push(i);
  for (let i = 0; i < 9; i++) if (status[i] === ACTIVE) moves.push(9 + i);
  for (let i = 0; i < 9; i++) moves.push(18 + i);
  return moves;
}

function leave(realm: Realm, champion: number, status: number): void {
  realm.status[champion] = status;
  realm.army.splice(realm.army.indexOf(champion), 1);
}

export function makeMove(realm: Realm, move: number): void {
  if (move < 9) {
    realm.treasury -= CHAMPIONS[move].fee;
    realm.status[move] = ACTIVE;
    realm.army.push(move);
  } else if (move < 18) {
    realm.treasury += Math.floor(CHAMPIONS[move - 9].fee / 2);
    leave(realm, move - 9, FOR_HIRE);
  } else {
    const { type, skill, reward } = CHALLENGES[move - 18];
    const champion = realm.army.find((one) => (CHAMPIONS[one].meets & type) !== 0);
    const wins = champion !== undefined && CHAMPIONS[champion].skill >= skill;
    realm.treasury += wins ? reward : -reward;
    if (champion !== undefined && !wins) leave(realm, champion, DEAD);
  }
}

export function isDefeated({ treasury, army }: Realm): boolean {
  return treasury <= 0 && army.length === 0;
}
