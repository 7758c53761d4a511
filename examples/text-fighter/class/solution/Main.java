public class Main {
    public static void main(String[] args) {
        System.out.println("Java Simple Text Fighter! v1.0");
        Player first = new Player("Ho Yin");
        Player second = new Player("Justin");
        int round = 0;
        do {
            System.out.println("--- Bout " + ++round + " ---");
            show(first, second);
            second.attack(first);
        } while (!first.isDead() && !second.isDead());
        System.out.println("That is the end.");
        show(first, second);
    }

    private static void show(Player first, Player second) {
        System.out.printf("%s has %d, and %s has %d.%n", first.getName(), first.getPower(), second.getName(), second.getPower());
    }
}
