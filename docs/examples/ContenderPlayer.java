import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;

/** Passes a simulator's calls to "contender coach hockey", which must be on the PATH. */
public class ContenderPlayer {
    private final BufferedReader replies;
    private final PrintStream commands;
    private String opponent, team;
    private boolean home;

    public ContenderPlayer() throws IOException {
        Process coach = new ProcessBuilder("contender", "coach", "hockey", "--quiet")
            .redirectError(ProcessBuilder.Redirect.INHERIT).start();
        replies = new BufferedReader(new InputStreamReader(coach.getInputStream(), StandardCharsets.UTF_8));
        commands = new PrintStream(coach.getOutputStream(), true, "UTF-8");
    }

    /** Comes before every pair, so only a new name starts a new series. */
    public void init(String opponent) {
        if (!Objects.equals(opponent, this.opponent)) ask("series", Collections.emptyList());
        this.opponent = opponent;
        team = ask("team", Collections.emptyList());
    }

    public List<Integer> getSkills() { return numbers(team); }

    public List<List<Integer>> getDistribution(List<Integer> opponentSkills, boolean isHome) {
        home = isHome;
        String lines = ask(home ? "home" : "away", opponentSkills);
        return Arrays.stream(lines.split(" / ")).map(ContenderPlayer::numbers).collect(Collectors.toList());
    }

    /** Away, opponentLine is null at first, and then home's previous line. */
    public List<Integer> playRound(List<Integer> opponentLine) {
        if (home) return numbers(ask("answer", opponentLine));
        if (opponentLine != null) ask("saw", opponentLine);
        return numbers(ask("send", Collections.emptyList()));
    }

    public void clear() {} // the coach knows when a game is over

    private String ask(String command, List<Integer> skills) {
        for (int skill : skills) command += " " + skill;
        commands.println(command);
        try {
            String reply = replies.readLine();
            if (reply == null || reply.startsWith("error:")) throw new IOException(command + " got " + reply);
            return reply;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Integer> numbers(String words) {
        return Arrays.stream(words.split(" ")).map(Integer::valueOf).collect(Collectors.toList());
    }
}
