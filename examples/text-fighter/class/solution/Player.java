public class Player {
    private final String name;
    private int power = 100;

    public Player(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }

    public int getPower() {
        return power;
    }

    public void setPower(int power) {
        this.power = power;
    }

    public boolean isDead() {
        return power < 0;
    }

    public void attack(Player victim) {
        System.out.println(name + " lunges at " + victim.name + "...");
        int stake = Math.max(Math.abs(power - victim.power), 1);
        Player winner = Rolls.chance(0.5) ? this : victim;
        Player loser = winner == this ? victim : this;
        winner.power += stake;
        loser.power -= stake;
        System.out.println(winner.name + " comes out on top.");
        if (loser.isDead()) System.out.println(loser.name + " has fallen!");
    }
}
