import java.io.InputStream;
import java.io.PrintStream;
import java.util.Scanner;

/** Turns each command into calls of a student's Player class, and prints the fighters as commands.yaml says them. */
public class Driver {
    public static void main(String[] args) {
        // What a student's class prints goes to standard error, which is not marked.
        PrintStream out = System.out;
        System.setOut(System.err);
        // The commands are for the driver alone.
        Scanner input = new Scanner(System.in);
        System.setIn(InputStream.nullInputStream());

        Player first = new Player("Ho Yin");
        Player second = new Player("Justin");
        show(out, first, second);
        while (input.hasNext()) {
            if (input.next().equals("attack")) {
                second.attack(first);
            } else {
                int firstPower = input.nextInt();
                int secondPower = input.nextInt();
                if (Math.min(firstPower, secondPower) < -1 || Math.max(firstPower, secondPower) > 100) {
                    out.println("A power must be from -1 to 100.");
                    continue;
                }
                first.setPower(firstPower);
                second.setPower(secondPower);
            }
            show(out, first, second);
        }
    }

    private static void show(PrintStream out, Player... players) {
        for (Player player : players) {
            out.println(player.getName() + ": " + player.getPower() + (player.isDead() ? " (dead)" : ""));
        }
    }
}
