import java.util.*;
import java.util.regex.*;

/**
 * Random draws that `rulebook mark` can decide. Under `mark`, each call takes the next result from RULEBOOK_ROLLS.
 * Anywhere else, it is random.
 */
public class Rolls {
    private static final String JSON = System.getenv("RULEBOOK_ROLLS");
    private static final Random RANDOM = new Random();
    /** Finds each text, number, true or false in the array. */
    private static final Matcher RESULTS =
        Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"|[^\\[\\], ]+").matcher(JSON == null ? "" : JSON);

    /** Returns true with this probability. */
    public static boolean chance(double probability) {
        if (JSON == null) return RANDOM.nextDouble() < probability;
        if (probability <= 0 || probability >= 1) return choice(List.of(probability >= 1));
        return choice(List.of(true, false));
    }

    /** Returns a whole number from low to high. Both are included. */
    public static int randint(int low, int high) {
        if (JSON == null) return low + RANDOM.nextInt(high - low + 1);
        String result = next();
        boolean isPossible = result.matches("-?\\d+") && low <= Long.parseLong(result) && Long.parseLong(result) <= high;
        if (!isPossible) throw mismatch(result, low + " to " + high);
        return Integer.parseInt(result);
    }

    /** Returns one of the items. An item's toString() must be its name in the game. */
    public static <T> T choice(List<T> items) {
        if (JSON == null) return items.get(RANDOM.nextInt(items.size()));
        String result = next();
        for (T item : items) {
            String name = String.valueOf(item);
            // The game writes 2.0 as 2.
            if (name.equals(result) || name.equals(result + ".0")) return item;
        }
        throw mismatch(result, items);
    }

    /** Returns a new list of the items, in a random order. They are named as for `choice`. */
    public static <T> List<T> shuffled(List<T> items) {
        List<T> left = new ArrayList<>(items);
        List<T> drawn = new ArrayList<>();
        while (!left.isEmpty()) {
            T item = choice(left);
            left.remove(item);
            drawn.add(item);
        }
        return drawn;
    }

    private static String next() {
        if (!RESULTS.find()) throw new IllegalStateException("this program makes more random draws than the game does");
        return RESULTS.group(1) == null ? RESULTS.group() : RESULTS.group(1).replaceAll("\\\\(.)", "$1");
    }

    private static RuntimeException mismatch(String result, Object possible) {
        return new IllegalStateException("the game draws " + result + " here, but this program draws from " + possible);
    }
}
