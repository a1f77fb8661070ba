import java.io.IOException;
import java.util.*;

/** Stands in for the course's simulator: it makes the same calls, and checks and scores the replies. */
public class Simulator {
    private static final int PAIRS = 20;

    public static void main(String[] args) throws IOException {
        ContenderPlayer player = new ContenderPlayer();
        series(player, "sevens", Arrays.asList(4, 7, 7, 4, 7, 7, 4, 7, 7, 4, 7, 7, 4, 7, 7));
        series(player, "tens", Arrays.asList(3, 5, 10, 3, 5, 10, 3, 5, 10, 3, 5, 10, 3, 5, 10));
    }

    /** The opponent keeps one team, and plays it five at a time as it is listed. */
    private static void series(ContenderPlayer player, String name, List<Integer> opponent) {
        int net = 0;
        for (int pair = 0; pair < PAIRS; pair++) {
            player.init(name);
            List<Integer> team = player.getSkills();
            check(team.size() == 15 && team.stream().mapToInt(skill -> skill).sum() == 90, "the team " + team);
            net += game(player, team, opponent, pair % 2 == 0) + game(player, team, opponent, pair % 2 != 0);
        }
        System.out.println(name + ": " + net / PAIRS + " goals per pair");
    }

    private static int game(ContenderPlayer player, List<Integer> team, List<Integer> opponent, boolean home) {
        List<List<Integer>> unused = new ArrayList<>();
        List<Integer> players = new ArrayList<>();
        for (List<Integer> line : player.getDistribution(opponent, home)) {
            unused.add(sorted(line));
            players.addAll(line);
        }
        check(unused.size() == 3 && sorted(players).equals(sorted(team)), "the lines " + unused);
        int net = 0;
        List<Integer> previous = null;
        for (int round = 0; round < 3; round++) {
            List<Integer> theirs = opponent.subList(5 * round, 5 * round + 5);
            List<Integer> ours = player.playRound(home ? theirs : previous);
            check(ours.size() == 5 && unused.remove(sorted(ours)), "the line " + ours);
            for (int i = 0; i < 5; i++) net += Integer.signum((ours.get(i) - theirs.get(i)) / 3);
            previous = theirs;
        }
        player.clear();
        return net;
    }

    private static List<Integer> sorted(List<Integer> skills) {
        List<Integer> copy = new ArrayList<>(skills);
        Collections.sort(copy);
        return copy;
    }

    private static void check(boolean legal, String what) {
        if (!legal) throw new IllegalStateException(what + " is not legal");
    }
}
