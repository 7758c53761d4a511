package OODCwk;

import static OODCwk.Challenge.Type.*;

import OODCwk.Champion.*;
import java.util.*;

public class Player implements Game {
    private final Map<String, Champion> champions = new HashMap<>();
    private final List<Challenge> challenges = new ArrayList<>();
    /** The living champions, in the order that they were hired. */
    private final List<Champion> army = new ArrayList<>();
    private int treasury = 1000;

    public Player(String ruler) {
        setupChampions();
        setupChallenges();
    }

    public int hireChampion(String name) {
        Champion champion = champions.get(name);
        if (champion == null) return -1;
        if (champion.state != State.FOR_HIRE) return 1;
        if (treasury < champion.fee) return 2;
        treasury -= champion.fee;
        champion.state = State.ACTIVE;
        army.add(champion);
        return 0;
    }

    public int dischargeChampion(String name) {
        Champion champion = champions.get(name);
        if (champion == null) return -1;
        if (champion.state == State.DEAD) return 1;
        if (!army.remove(champion)) return 2;
        treasury += champion.fee / 2;
        champion.state = State.FOR_HIRE;
        return 0;
    }

    public int meetChallenge(int number) {
        if (number < 1 || number > challenges.size()) return -1;
        Challenge challenge = challenges.get(number - 1);
        Champion champion = army.stream().filter(one -> one.canMeet(challenge.type)).findFirst().orElse(null);
        if (champion != null && champion.skill >= challenge.skill) {
            treasury += challenge.reward;
            return 0;
        }
        treasury -= challenge.reward;
        if (champion == null) return 2;
        champion.state = State.DEAD;
        army.remove(champion);
        return 1;
    }

    public int getMoney() {
        return treasury;
    }

    public boolean isDefeated() {
        return treasury <= 0 && army.isEmpty();
    }

    private void setupChampions() {
        champions.put("Ganfrank", new Wizard(7, true));
        champions.put("Rudolf", new Wizard(6, true));
        champions.put("Elblond", new Warrior(150));
        champions.put("Flimsi", new Warrior(200));
        champions.put("Drabina", new Dragon(false));
        champions.put("Golum", new Dragon(true));
        champions.put("Argon", new Warrior(900));
        champions.put("Neon", new Wizard(2, false));
        champions.put("Xenon", new Dragon(true));
    }

    private void setupChallenges() {
        challenges.add(new Challenge(MAGIC, 3, 100));
        challenges.add(new Challenge(FIGHT, 3, 120));
        challenges.add(new Challenge(MYSTERY, 3, 150));
        challenges.add(new Challenge(MAGIC, 9, 200));
        challenges.add(new Challenge(MYSTERY, 7, 90));
        challenges.add(new Challenge(FIGHT, 8, 45));
        challenges.add(new Challenge(MAGIC, 10, 400));
        challenges.add(new Challenge(FIGHT, 10, 170));
        challenges.add(new Challenge(MYSTERY, 9, 300));
    }
}
